#include "render/mesh/shapes.h"
#include "view/decor/lettering.h"
#include "view/track/road/furniture.h"
#include "view/track/road/stretch.h"

enum { START_LAMPS = 3, MARKED_SLOTS = 12, CHEQUER_ROWS = 3 };

#define GATE_HEIGHT 12.0F // m
#define LAMP_HEIGHT 8.6F  // m
#define LAMP_SPACING 3.0F // m
#define CHEQUER_SIZE 1.2F // m, about
#define GREEN_TIME 3.0F   // s after the start signal

static Vec3 lamp_position(int lamp) {
    return (Vec3){LAMP_SPACING * (float)(lamp - 1), LAMP_HEIGHT, 1.6F};
}

static void add_chequers(MeshBuilder *builder, float half_width) {
    int columns = max_int((int)(2 * half_width / CHEQUER_SIZE), 1);
    float size = 2 * half_width / (float)columns;
    for (int row = 0; row < CHEQUER_ROWS; row++) {
        for (int column = 0; column < columns; column++) {
            builder->paint =
                paint_light(colour_scale(WHITE, (row + column) % 2 == 0 ? 0.62F : 0.05F));
            Vec2 centre = {size * ((float)column + 0.5F) - half_width, size * (float)(row - 1)};
            furniture_marking(builder, centre, (Vec2){size, size});
        }
    }
}

static void add_gate(Stretch *stretch, float half_width) {
    MeshBuilder *builder = &stretch->fittings;
    const TrackPalette *palette = stretch->palette;
    const char *name = stretch->track->description.name;
    Transform line = builder->pose;
    builder->paint = paint_matt(colour_scale(palette->wall, 0.3F));
    builder_box(builder, (Vec3){0, LAMP_HEIGHT + 0.4F, 0.6F},
                (Vec3){START_LAMPS * LAMP_SPACING, 3, 1});
    for (int i = 0; i < 3; i++) {
        FrameShape shape = {half_width + 2, 3.5F, 6, GATE_HEIGHT, i == 0 ? 2 : 1.2F};
        builder->pose.position = transform_to_world(line, (Vec3){0, 0, -7 * (float)i});
        furniture_frame(builder, shape, colour_scale(palette->wall, 1.4F),
                        i == 0 ? palette->edge : palette->accent);
    }
    builder->pose.position = transform_to_world(line, (Vec3){0, GATE_HEIGHT + 0.6F, 1.6F});
    furniture_board(builder, (Vec2){2 * half_width + 2, BOARD_HEIGHT},
                    lettering_can_spell(name) ? name : "START", palette->accent);
}

// A bracket in front of each craft.
static void add_grid_marks(MeshBuilder *builder, const Track *track) {
    builder->paint = paint_light(colour_scale(WHITE, 0.5F));
    for (int slot = 0; slot < MARKED_SLOTS; slot++) {
        builder->pose = track->grid[slot];
        furniture_marking(builder, (Vec2){0, -2.6F}, (Vec2){3.4F, 0.22F});
        furniture_marking(builder, (Vec2){-1.62F, -1.9F}, (Vec2){0.16F, 1.2F});
        furniture_marking(builder, (Vec2){1.62F, -1.9F}, (Vec2){0.16F, 1.2F});
    }
}

void stretch_add_start(Stretch *stretch) {
    const TrackSection *line = route_section(stretch->route, 0);
    stretch->fittings.pose = section_pose(line);
    add_chequers(&stretch->fittings, section_width(line) / 2);
    add_gate(stretch, section_width(line) / 2);
    add_grid_marks(&stretch->fittings, stretch->track);
    stretch->fittings.pose = TRANSFORM_IDENTITY;
}

// One more red lamp lights each second, and then all three turn green.
void start_lamps_draw(const Track *track, Renderer *renderer, float time) {
    const Colour red = {1, 0.15F, 0.1F, 1};
    const Colour green = {0.2F, 1, 0.35F, 1};
    Transform line = section_pose(route_section(&track->routes[TRACK_MAIN_ROUTE], 0));
    for (int lamp = 0; lamp < START_LAMPS; lamp++) {
        bool lit = time >= (float)(lamp - START_LAMPS) && time < GREEN_TIME;
        Colour colour = lit ? (time < 0 ? red : green) : colour_scale(WHITE, 0.15F);
        Vec3 position = transform_to_world(line, lamp_position(lamp));
        renderer_sprite(renderer, position, 1, (Glow){colour, .hardness = 0.8F});
        renderer_sprite(renderer, position, 3, (Glow){colour_with_alpha(colour, lit ? 0.8F : 0)});
    }
}
