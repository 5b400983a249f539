// What stands by or over a road, and where.
#include "level/track/ribbon.h"
#include "view/decor.h"
#include "view/race/setting.h"

// ---- Furniture
// Things that stand by or over a road. Each is built in the frame of the builder's pose, whose
// origin is the middle of the road and whose -z is the way that craft drive. Lengths are in metres.

#define MARKING_LIFT 0.05F // m above the road
#define MAST_HEIGHT 7.5F   // m
#define ARCH_HEIGHT 11.5F  // m
#define BOARD_HEIGHT 4.4F  // m

// The outline of one half of a frame over the road, from its foot to the middle of its top.
typedef struct FrameShape {
    float half_width; // At the road.
    float bulge;      // How much wider it is at its waist,
    float waist;      // which is this high.
    float height;
    float thickness;
} FrameShape;

enum { FRAME_CORNERS = 6 };

static const Colour BOARD_COLOUR = {0.05F, 0.055F, 0.09F, 1};

Transform section_pose(const TrackSection *section) {
    return (Transform){vec3_lerp(section->left_edge, section->right_edge, 0.5F),
                       quat_facing(section->forward, section->up)};
}

// Seen from the front, from the left foot over the top to the right; `inset` moves it inward.
static void frame_outline(FrameShape shape, float inset, float z, Vec3 corners[FRAME_CORNERS]) {
    const Vec2 half[] = {{shape.half_width - inset, -1},
                         {shape.half_width + shape.bulge - 1.1F * inset, shape.waist},
                         {shape.half_width - shape.bulge / 2 - 0.6F * inset, shape.height - inset}};
    for (int i = 0; i < COUNT_OF(half); i++) {
        corners[i] = (Vec3){-half[i].x, half[i].y, z};
        corners[FRAME_CORNERS - 1 - i] = (Vec3){half[i].x, half[i].y, z};
    }
}

// A frame over the road, with a strip of light on the side that drivers see.
static void add_frame(MeshBuilder *builder, FrameShape shape, Colour metal, Colour light) {
    // Round a cut through the frame, as (inset, z) in thicknesses. Its inner corners are lit.
    static const Vec2 CUT[] = {{-0.5F, -0.5F}, {-0.5F, 0.5F},  {0.2F, 0.5F},
                               {0.5F, 0.25F},  {0.5F, -0.25F}, {0.2F, -0.5F}};
    for (int i = 0; i < COUNT_OF(CUT); i++) {
        Vec2 from = vec2_scale(CUT[i], shape.thickness);
        Vec2 to = vec2_scale(CUT[(i + 1) % COUNT_OF(CUT)], shape.thickness);
        Vec3 a[FRAME_CORNERS];
        Vec3 b[FRAME_CORNERS];
        frame_outline(shape, from.x, from.y, a);
        frame_outline(shape, to.x, to.y, b);
        builder->paint = i == 2 || i == 4 ? paint_light(light) : paint_matt(metal);
        for (int k = 0; k + 1 < FRAME_CORNERS; k++) {
            builder_quad(builder, a[k], b[k], b[k + 1], a[k + 1]);
        }
    }
}

// A dark board with a lit rim and a word on both faces, in the xy plane.
static void add_sign(MeshBuilder *builder, Vec2 size, const char *word, Colour light) {
    const float depth = 0.5F;
    const float rim = 0.18F;
    builder->paint = paint_light(colour_add_scaled(BOARD_COLOUR, light, 0.1F));
    builder_box(builder, VEC3_ZERO, (Vec3){size.x, size.y, depth});
    builder->paint = paint_light(light);
    builder_box(builder, (Vec3){0, size.y / 2, 0}, (Vec3){size.x + rim, rim, depth + rim});
    builder_box(builder, (Vec3){0, -size.y / 2, 0}, (Vec3){size.x + rim, rim, depth + rim});

    Transform board = builder->pose;
    builder->paint = paint_light(colour_scale(colour_lerp(light, WHITE, 0.5F), 0.85F));
    for (int back = 0; back < 2; back++) {
        Transform face = {{0, 0, back ? -depth : depth},
                          quat_from_axis_angle(VEC3_UP, back ? PI : 0)};
        builder->pose = transform_compose(board, face);
        lettering_add(builder, word, (Vec2){0.88F * size.x, 0.56F * size.y});
    }
    builder->pose = board;
}

// A rectangle painted on the road; `centre` and `size` are (x, z).
static void add_marking(MeshBuilder *builder, Vec2 centre, Vec2 size) {
    Vec2 low = vec2_add_scaled(centre, size, -0.5F);
    Vec2 high = vec2_add_scaled(centre, size, 0.5F);
    builder_quad(builder, (Vec3){low.x, MARKING_LIFT, high.y}, (Vec3){high.x, MARKING_LIFT, high.y},
                 (Vec3){high.x, MARKING_LIFT, low.y}, (Vec3){low.x, MARKING_LIFT, low.y});
}

// ---- The start

enum { START_LAMPS = 3, MARKED_SLOTS = 12, CHEQUER_ROWS = 3 };

#define GATE_HEIGHT 12.0F // m
#define LAMP_HEIGHT 8.6F  // m
#define LAMP_SPACING 3.0F // m
#define CHEQUER_SIZE 1.2F // m, about
#define GREEN_TIME 3.0F   // s after the start signal

static Vec3 lamp_position(int lamp) {
    return (Vec3){LAMP_SPACING * (float)(lamp - 1), LAMP_HEIGHT, 1.6F};
}

// Each column lies on the surface, which in a half-pipe is curved.
static void add_chequers(MeshBuilder *builder, const TrackSection *line) {
    float width = line->curl >= MIN_CURL ? section_width(line) : 2 * section_half_span(line);
    float left = width * line->left_width / section_width(line);
    int columns = max_int((int)(width / CHEQUER_SIZE), 1);
    float size = width / (float)columns;
    float sagitta =
        square(width / STUNT_STRIPS) * line->curl / 8; // A flat strip lies above its arc.
    for (int column = 0; column < columns; column++) {
        SectionPoint middle = section_point(line, size * ((float)column + 0.5F) - left);
        Vec3 position = vec3_add_scaled(middle.position, middle.up, sagitta);
        builder->pose = (Transform){position, quat_facing(line->forward, middle.up)};
        for (int row = 0; row < CHEQUER_ROWS; row++) {
            builder->paint =
                paint_light(colour_scale(WHITE, (row + column) % 2 == 0 ? 0.62F : 0.05F));
            add_marking(builder, (Vec2){0, size * (float)(row - 1)}, (Vec2){size, size});
        }
    }
}

static void add_gate(RoadChunk *chunk, float half_width) {
    MeshBuilder *builder = &chunk->furniture;
    const TrackPalette *palette = chunk->palette;
    const char *name = chunk->track->description.name;
    Transform line = builder->pose;
    builder->paint = paint_matt(colour_scale(palette->wall, 0.3F));
    builder_box(builder, (Vec3){0, LAMP_HEIGHT + 0.4F, 0.6F},
                (Vec3){START_LAMPS * LAMP_SPACING, 3, 1});
    for (int i = 0; i < 3; i++) {
        FrameShape shape = {half_width + 2, 3.5F, 6, GATE_HEIGHT, i == 0 ? 2 : 1.2F};
        builder->pose.position = transform_to_world(line, (Vec3){0, 0, -7 * (float)i});
        add_frame(builder, shape, palette->wall, i == 0 ? palette->edge : palette->accent);
    }
    builder->pose.position = transform_to_world(line, (Vec3){0, GATE_HEIGHT + 0.6F, 1.6F});
    add_sign(builder, (Vec2){2 * half_width + 2, BOARD_HEIGHT},
             lettering_can_spell(name) ? name : "START", palette->accent);
}

// A bracket in front of each craft.
static void add_grid_marks(MeshBuilder *builder, const Track *track) {
    builder->paint = paint_light(colour_scale(WHITE, 0.5F));
    for (int slot = 0; slot < MARKED_SLOTS; slot++) {
        builder->pose = track->grid[slot];
        add_marking(builder, (Vec2){0, -2.6F}, (Vec2){3.4F, 0.22F});
        add_marking(builder, (Vec2){-1.62F, -1.9F}, (Vec2){0.16F, 1.2F});
        add_marking(builder, (Vec2){1.62F, -1.9F}, (Vec2){0.16F, 1.2F});
    }
}

void chunk_add_start(RoadChunk *chunk) {
    const TrackSection *line = route_section(chunk->route, 0);
    add_chequers(&chunk->furniture, line);
    chunk->furniture.pose = section_pose(line);
    add_gate(chunk, section_half_span(line));
    add_grid_marks(&chunk->furniture, chunk->track);
    chunk->furniture.pose = TRANSFORM_IDENTITY;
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

// ---- Placement
// Decides what stands where along a road. Whatever would stand in another road is left out.

// Sections from one to the next.
enum { RIB_EVERY = 5, BEACON_EVERY = 3, MAST_EVERY = 16, BOARD_EVERY = 64, PYLON_EVERY = 48 };
enum {
    ARCHES_EVERY = 192,
    ARCH_EVERY = 8,
    ARCHES_IN_A_ROW = 4,
    LIP_SECTIONS = 6,
    GATE_SECTIONS = 12
};

#define ROADSIDE 1.5F     // m from an edge to the foot of what stands beside it
#define PYLON_DEPTH 34.0F // m

static const char *const SPONSORS[] = {"HOVER", "TORQUE", "ION",  "VECTOR", "IMPULSE",
                                       "FLUX",  "EULER",  "APEX", "NEWTON"};

// The place being fitted out. The furniture's pose is at its middle.
typedef struct FurnitureSite {
    RoadChunk *chunk;
    MeshBuilder *builder;
    int index;
    float half_width; // m
    Colour metal;
} FurnitureSite;

static bool has_flag(const FurnitureSite *site, int step, unsigned flag) {
    return (route_section(site->chunk->route, site->index + step)->flags & flag) != 0;
}

static bool has_room(const FurnitureSite *site, Vec3 local, float radius) {
    return track_has_room(site->chunk->track, transform_to_world(site->builder->pose, local),
                          radius);
}

// The lamp's position is in the frame of the site.
static void add_lamp(const FurnitureSite *site, Lamp lamp) {
    if (site->chunk->fine && lamp.radius > 0) {
        lamp.position = transform_to_world(site->builder->pose, lamp.position);
        ARRAY_PUSH(site->chunk->lamps, lamp);
    }
}

static void add_rib(const FurnitureSite *site) {
    const TrackPalette *palette = site->chunk->palette;
    bool portal = !has_flag(site, -1, SECTION_TUNNEL) || !has_flag(site, 1, SECTION_TUNNEL);
    if (portal || (site->chunk->fine && site->index % RIB_EVERY == 0)) {
        float thickness = portal ? 2.2F : 0.7F;
        FrameShape shape = {site->half_width + thickness / 2 + 0.2F, TUNNEL_BULGE - 0.6F,
                            TUNNEL_WAIST, TUNNEL_ROOF + thickness / 2 - 0.5F, thickness};
        add_frame(site->builder, shape, site->metal, portal ? palette->accent : palette->edge);
    }
}

// Bars across the road warn of a jump, closer to solid as the lip nears.
static void add_lip_marks(const FurnitureSite *site) {
    for (int step = 1; step <= LIP_SECTIONS && !has_flag(site, 0, SECTION_FLIGHT); step++) {
        if (has_flag(site, step, SECTION_FLIGHT)) {
            site->builder->paint = paint_light(site->chunk->palette->accent);
            add_marking(site->builder, (Vec2){0, 0.6F},
                        (Vec2){2 * site->half_width - 3, 1.8F / (float)step});
            return;
        }
    }
}

// Beacons carry the edges across a gap, and each broken end is closed with a lit bar.
static void add_gap_marks(const FurnitureSite *site) {
    const TrackPalette *palette = site->chunk->palette;
    if (has_flag(site, 0, SECTION_GAP) != has_flag(site, -1, SECTION_GAP)) {
        float width = 2 * site->half_width + 2;
        site->builder->paint = paint_matt(site->metal);
        builder_box(site->builder, (Vec3){0, -1, 0}, (Vec3){width, 1.4F, 0.5F});
        site->builder->paint = paint_light(palette->accent);
        builder_box(site->builder, (Vec3){0, -0.15F, 0}, (Vec3){width, 0.4F, 0.7F});
    }
    for (int side = -1;
         side <= 1 && has_flag(site, 0, SECTION_GAP) && site->index % BEACON_EVERY == 0;
         side += 2) {
        Vec3 beacon = {(float)side * (site->half_width + 0.5F), 0.5F, 0};
        site->builder->paint = paint_light(colour_lerp(palette->edge, WHITE, 0.5F));
        builder_box(site->builder, beacon, (Vec3){0.4F, 0.4F, 1.6F});
        add_lamp(site, (Lamp){beacon, 1.8F, palette->edge});
    }
}

static void add_masts(const FurnitureSite *site) {
    for (int side = -1; side <= 1; side += 2) {
        float offset = (float)side * (site->half_width + 0.9F);
        if (has_room(site, (Vec3){offset + 1.5F * (float)side, MAST_HEIGHT / 2, 0}, 2)) {
            add_lamp(site,
                     site->chunk->style->add_mast(site->builder, offset, site->chunk->palette));
        }
    }
}

static void add_arch(const FurnitureSite *site) {
    FrameShape shape = {site->half_width + ROADSIDE, 2.8F, 5.5F, ARCH_HEIGHT, 1.1F};
    float waist = shape.half_width + shape.bulge;
    if (has_room(site, (Vec3){0, ARCH_HEIGHT, 0}, 4) &&
        has_room(site, (Vec3){-waist, shape.waist, 0}, 3.5F) &&
        has_room(site, (Vec3){waist, shape.waist, 0}, 3.5F)) {
        add_frame(site->builder, shape, site->metal, site->chunk->palette->accent);
    }
}

// On the outside of a corner a board points the way; elsewhere it names a sponsor.
typedef struct RoadsideBoard {
    int number;
    float bend;
    bool warns;
    Vec3 centre; // In the frame of its section.
} RoadsideBoard;

static bool has_board(int index) {
    return index % BOARD_EVERY == BOARD_EVERY / 2 - 1;
}

static RoadsideBoard board_beside(const TrackRoute *route, int index) {
    RoadsideBoard board = {index / BOARD_EVERY + route->sections.count, bend_ahead(route, index)};
    board.warns = fabsf(board.bend) > 0.4F;
    float side = board.warns ? -sign_of(board.bend) : (float)(board.number % 2 * 2 - 1);
    float half_width = section_half_span(route_section(route, index));
    board.centre = (Vec3){side * (half_width + ROADSIDE + BOARD_WIDTH / 2 + 1), 6, 0};
    return board;
}

bool route_board_at(const TrackRoute *route, int index, Vec3 *centre) {
    if (has_board(index)) {
        *centre = transform_to_world(section_pose(route_section(route, index)),
                                     board_beside(route, index).centre);
    }
    return has_board(index);
}

static void add_board(const FurnitureSite *site) {
    const TrackPalette *palette = site->chunk->palette;
    RoadsideBoard board = board_beside(site->chunk->route, site->index);
    Vec3 centre = board.centre;
    float side = sign_of(centre.x);
    if (!has_room(site, centre, BOARD_WIDTH / 2)) {
        return;
    }
    site->builder->paint = paint_matt(site->metal);
    builder_beam(site->builder, (Vec3){side * (site->half_width + 0.6F), -0.6F, -0.8F},
                 (Vec3){centre.x, centre.y - BOARD_HEIGHT / 2, 0}, 0.7F);
    Transform facing_road = {centre, quat_from_axis_angle(VEC3_UP, -0.3F * side)};
    site->builder->pose = transform_compose(site->builder->pose, facing_road);
    const char *arrows = board.bend > 0 ? ">>>>" : "<<<<";
    add_sign(site->builder, (Vec2){BOARD_WIDTH, BOARD_HEIGHT},
             board.warns ? arrows : SPONSORS[board.number % COUNT_OF(SPONSORS)],
             board.warns || board.number % 3 == 0 ? palette->accent : palette->edge);
}

// A thruster under the road, which holds it up in space.
static void add_pylon(const FurnitureSite *site) {
    if (!has_room(site, (Vec3){0, -PYLON_DEPTH / 2, 0}, PYLON_DEPTH / 2 - 2)) {
        return;
    }
    const Vec2 stalk[] = {
        {1.6F, -0.7F * PYLON_DEPTH}, {2.4F, -8}, {0.7F * site->half_width, -1.4F}};
    const Vec2 flame[] = {{0, -PYLON_DEPTH}, {1.6F, -0.7F * PYLON_DEPTH}};
    site->builder->paint = paint_matt(site->metal);
    builder_lathe(site->builder, stalk, COUNT_OF(stalk), 4);
    site->builder->paint = paint_light(site->chunk->palette->edge);
    builder_lathe(site->builder, flame, COUNT_OF(flame), 4);
}

// Over a short cut, just after it has left the main road.
static void add_short_cut_sign(const FurnitureSite *site) {
    const TrackPalette *palette = site->chunk->palette;
    FrameShape shape = {site->half_width + 0.6F, 0.8F, 5.5F, ARCH_HEIGHT - 2, 0.9F};
    add_frame(site->builder, shape, site->metal, palette->accent);
    site->builder->pose.position =
        transform_to_world(site->builder->pose, (Vec3){0, ARCH_HEIGHT - 1, 0.8F});
    add_sign(site->builder, (Vec2){BOARD_WIDTH, 0.7F * BOARD_HEIGHT}, "SHORT CUT", palette->accent);
}

// A ring stands round the road, where an arch or a board would run into it.
static bool is_by_landmark(const FurnitureSite *site) {
    const Track *track = site->chunk->track;
    for (int i = 0; i < track->landmarks.count; i++) {
        const Landmark *landmark = &track->landmarks.items[i];
        if (vec3_distance(landmark->pose.position, site->builder->pose.position) <
            landmark->size + ROADSIDE) {
            return true;
        }
    }
    return false;
}

static void add_roadside(const FurnitureSite *site) {
    const SettingStyle *style = site->chunk->style;
    int in_row = site->index % ARCHES_EVERY - ARCHES_EVERY / 2;
    bool among_arches =
        style->has_lit_arches && in_row >= 0 && in_row < ARCHES_IN_A_ROW * ARCH_EVERY;
    if (among_arches && in_row % ARCH_EVERY == 0 && !has_flag(site, 0, SECTION_FLIGHT)) {
        add_arch(site);
    } else if (!among_arches && site->index % MAST_EVERY == 0 && site->chunk->fine) {
        add_masts(site);
    } else if (style->ground_height == NULL && site->index % PYLON_EVERY == PYLON_EVERY / 2 + 1) {
        add_pylon(site);
    } else if (!among_arches && has_board(site->index)) {
        add_board(site);
    }
}

static bool is_by_gate(const TrackRoute *route, int index) {
    return min_int(index, route->sections.count - index) < GATE_SECTIONS;
}

void chunk_add_furniture(RoadChunk *chunk, int index) {
    const TrackSection *section = route_section(chunk->route, index);
    FurnitureSite site = {chunk, &chunk->furniture, index, section_half_span(section),
                          .metal = chunk->palette->wall};
    chunk->furniture.pose = section_pose(section);
    add_lip_marks(&site);
    add_gap_marks(&site);
    if (has_flag(&site, 0, SECTION_TUNNEL)) {
        add_rib(&site);
    } else if (!chunk->route->closed && has_flag(&site, -1, SECTION_SHARED) &&
               !has_flag(&site, 0, SECTION_SHARED)) {
        add_short_cut_sign(&site);
    } else if (!is_by_gate(chunk->route, index) && !is_by_landmark(&site) &&
               !has_flag(&site, 0, SECTION_GAP | SECTION_SHARED)) {
        add_roadside(&site);
    }
    chunk->furniture.pose = TRANSFORM_IDENTITY;
}
