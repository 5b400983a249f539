// Columns and arches of stone, girders, buildings and piers.
#include "view/race/props.h"

#include "view/race/setting.h"

// ---- Places by the road

#define MIN_UPRIGHT 0.85F // The cosine of the greatest tilt.

bool section_is_upright(const TrackSection *section) {
    return section->up.y > MIN_UPRIGHT;
}

Transform section_level_pose(const TrackSection *section) {
    Vec3 forward = vec3_unit_or(vec3_on_plane(section->forward, VEC3_UP), VEC3_FORWARD);
    return (Transform){section_pose(section).position, quat_facing(forward, VEC3_UP)};
}

Vec2 section_beside(const TrackSection *section, float side, float beyond) {
    Vec3 local = {side * (section_half_span(section) + beyond), 0, 0};
    return vec3_to_plan(transform_to_world(section_level_pose(section), local));
}

Transform prop_random_pose(Tile *tile, Vec3 position) {
    return (Transform){position, quat_from_axis_angle(VEC3_UP, tile_between(tile, 0, 2 * PI))};
}

// ---- Stone

enum { MAX_SIDES = 8, ARCH_SIDES = 5, ARCH_STEPS = 10 };

typedef struct StoneRing {
    Vec3 corners[MAX_SIDES];
} StoneRing;

static void join_rings(Tile *tile, const Rock *rock, const StoneRing pair[2], int sides,
                       float floor) {
    for (int i = 0; i < sides; i++) {
        int next = (i + 1) % sides;
        const Vec3 *low = pair[0].corners, *high = pair[1].corners;
        tile_add_facet(tile, rock, (Vec3[]){low[i], low[next], high[next]}, floor);
        if (vec3_distance(high[i], high[next]) > 0) {
            tile_add_facet(tile, rock, (Vec3[]){low[i], high[next], high[i]}, floor);
        }
    }
}

// A corner is drawn in by much the same amount all the way up, which makes ribs and gullies.
void prop_column(Tile *tile, const Rock *rock, const StoneColumn *column, float radius,
                 float height) {
    float ribs[MAX_SIDES];
    for (int i = 0; i < column->sides; i++) {
        ribs[i] = 1 - tile_between(tile, 0, column->roughness);
    }
    StoneRing pair[2] = {0};
    for (int ring = 0; ring < column->ring_count; ring++) {
        Vec2 outline = column->profile[ring];
        pair[0] = pair[1];
        for (int i = 0; i < column->sides; i++) {
            float angle = 2 * PI * (float)i / (float)column->sides;
            float out = radius * outline.x * ribs[i];
            out *= 1 - tile_between(tile, 0, column->roughness / 2);
            float sag = tile_between(tile, 0, column->roughness / 5) * min_float(out, height);
            pair[1].corners[i] =
                (Vec3){out * sinf(angle), height * outline.y - sag, out * cosf(angle)};
        }
        if (ring > 0) {
            join_rings(tile, rock, pair, column->sides, tile->layers[TILE_ROCK].pose.position.y);
        }
    }
}

// Its middle line is half a superellipse, which is squarer than an ellipse and so clears the road.
bool prop_arch(Tile *tile, const Rock *rock, const TrackSection *section, float thickness) {
    const float squareness = 0.7F, sunk = 6; // m
    Transform pose = section_level_pose(section);
    float foot = pose.position.y - tile_ground_at(tile, vec3_to_plan(pose.position)).y + sunk;
    float half_span = section_half_span(section) + 2 * thickness + 7;
    float rise = foot + tile_between(tile, 19, 26) + thickness;
    tile_set_pose(tile, pose);
    StoneRing pair[2] = {0};
    for (int step = 0; step <= ARCH_STEPS; step++) {
        float turn = PI * (float)step / ARCH_STEPS;
        Vec3 outward = {cosf(turn), fabsf(sinf(turn)), 0};
        Vec3 middle = {half_span * sign_of(outward.x) * powf(fabsf(outward.x), squareness),
                       rise * powf(outward.y, squareness) - foot, 0};
        float radius = thickness * lerp(1.8F, 0.85F, outward.y);
        pair[0] = pair[1];
        for (int i = 0; i < ARCH_SIDES; i++) {
            float angle = 2 * PI * (float)i / ARCH_SIDES;
            Vec3 spoke = vec3_add_scaled((Vec3){0, 0, 1.4F * cosf(angle)}, outward, sinf(angle));
            pair[1].corners[i] =
                vec3_add_scaled(middle, spoke, radius * tile_between(tile, 0.72F, 1));
        }
        if (step > 0) {
            join_rings(tile, rock, pair, ARCH_SIDES, pose.position.y - foot);
        }
    }
    return tile_end_prop(tile);
}

// ---- Building work

// The corners of a triangle round a line, a distance from it.
static void triangle_round(Vec3 from, Vec3 to, float distance, Vec3 spokes[3]) {
    Quat along = quat_facing(vec3_unit_or(vec3_sub(to, from), VEC3_FORWARD), VEC3_UP);
    for (int i = 0; i < 3; i++) {
        float angle = 2 * PI * (float)i / 3;
        spokes[i] = quat_rotate(along, (Vec3){distance * sinf(angle), distance * cosf(angle), 0});
    }
}

void prop_bar(MeshBuilder *builder, Vec3 from, Vec3 to, float thickness) {
    Vec3 spokes[3];
    triangle_round(from, to, 0.6F * thickness, spokes);
    int first = builder->vertices.count;
    for (int i = 0; i < 3; i++) {
        builder_vertex(builder, vec3_add(from, spokes[i]), vec3_unit(spokes[i]), (Vec2){0});
        builder_vertex(builder, vec3_add(to, spokes[i]), vec3_unit(spokes[i]), (Vec2){0});
    }
    for (int i = 0; i < 3; i++) {
        int a = first + 2 * i, b = first + 2 * ((i + 1) % 3);
        builder_join_quad(builder, a, b, b + 1, a + 1);
    }
}

void prop_truss(Tile *tile, Colour colour, Vec3 from, Vec3 to, float depth) {
    MeshBuilder *chords = &tile->layers[TILE_PLAIN], *braces = &tile->layers[TILE_DETAIL];
    chords->paint = braces->paint = paint_matt(colour);
    Vec3 spokes[3];
    triangle_round(from, to, 0.6F * depth, spokes);
    int bays = max_int((int)(vec3_distance(from, to) / (1.5F * depth)), 1);
    for (int i = 0; i < 3; i++) {
        prop_bar(chords, vec3_add(from, spokes[i]), vec3_add(to, spokes[i]), 0.2F * depth);
        for (int bay = 0; bay < bays; bay++) {
            Vec3 near = vec3_lerp(from, to, (float)bay / (float)bays);
            Vec3 far = vec3_lerp(from, to, (float)(bay + 1) / (float)bays);
            prop_bar(braces, vec3_add(near, spokes[(i + bay % 2) % 3]),
                     vec3_add(far, spokes[(i + 1 - bay % 2) % 3]), 0.12F * depth);
        }
    }
}

// shaders/facade.frag says what the vertices carry. A whole number of windows fits each way.
static void add_facade(Tile *tile, const Facade *facade, Vec3 left, Vec3 right, float height) {
    MeshBuilder *builder = &tile->layers[TILE_FACADES];
    Vec3 up = {0, height, 0};
    builder_quad(builder, left, right, vec3_add(right, up), vec3_add(left, up));
    MeshVertex *vertices = &ARRAY_LAST(&builder->vertices) - 3;
    Vec2 windows = {ceilf(vec3_distance(left, right) / facade->window.x),
                    ceilf(height / facade->window.y)};
    float first = (float)random_below(&tile->random, 200);
    for (int i = 0; i < 4; i++) {
        bool is_high = i >= 2, is_right = i == 1 || i == 2;
        const float pattern[4] = {facade->light.r, facade->light.g, facade->light.b,
                                  facade->lit_fraction};
        vertices[i].uv = (Vec2){first + (is_right ? windows.x : 0), is_high ? windows.y : 0};
        vertices[i].paint = (Paint){is_high ? facade->wall : facade->foot, .glow = facade->glow};
        memcpy(vertices[i].pattern, pattern, sizeof pattern);
    }
}

// Counter-clockwise from above.
static Vec3 block_corner(Vec3 base, Vec3 size, int corner, float height) {
    static const Vec2 SQUARE[] = {{-0.5F, 0.5F}, {0.5F, 0.5F}, {0.5F, -0.5F}, {-0.5F, -0.5F}};
    Vec2 side = SQUARE[corner % 4];
    return vec3_add(base, (Vec3){size.x * side.x, height, size.z * side.y});
}

void prop_walls(Tile *tile, const Facade *facade, Vec3 base, Vec3 size) {
    for (int i = 0; i < 4; i++) {
        add_facade(tile, facade, block_corner(base, size, i, 0), block_corner(base, size, i + 1, 0),
                   size.y);
    }
}

void prop_block(Tile *tile, const Facade *facade, Vec3 base, Vec3 size) {
    Vec3 floor[4], roof[4];
    for (int i = 0; i < 4; i++) {
        floor[i] = block_corner(base, size, i, 0);
        roof[i] = block_corner(base, size, i, size.y);
    }
    prop_walls(tile, facade, base, size);
    MeshBuilder *builder = &tile->layers[TILE_FACADES];
    builder->paint = paint_matt(facade->wall);
    builder_quad(builder, roof[0], roof[1], roof[2], roof[3]);
    builder_quad(builder, floor[3], floor[2], floor[1], floor[0]);
}

// Its head must reach into its own road's clear zone, so that is tried against the roads
// themselves.
void prop_pier(Tile *tile, const TrackSection *section) {
    const float min_height = 4, head = 9, radius = 2.2F; // m
    Transform pose = section_level_pose(section);
    pose.position = section->centre;
    float height = pose.position.y - tile_ground_at(tile, vec3_to_plan(pose.position)).y;
    if (height < min_height || !section_is_upright(section) ||
        (section->flags & SECTION_GAP) != 0) {
        return;
    }
    MeshBuilder *builder = &tile->layers[TILE_PLAIN];
    builder->paint = paint_matt(tile->palette.wall);
    const Vec2 shaft[] = {{1.3F * radius, -max_float(height, head) - 2}, {radius, -head}};
    const Vec2 capital[] = {{radius, -head}, {radius, -4.5F}, {1.8F * radius, -2}, {0, -1}};
    tile_set_pose(tile, pose);
    builder_lathe(builder, shaft, COUNT_OF(shaft), 4);
    Vec3 middle = vec3_add(pose.position, (Vec3){0, -0.6F * head, 0});
    if (tile_end_prop(tile) && track_has_room(tile->zone->track, middle, 0.45F * head)) {
        builder->pose = pose;
        builder_lathe(builder, capital, COUNT_OF(capital), 4);
        tile_keep_prop(tile);
    }
}

void prop_pedestal(Tile *tile, const Landmark *landmark) {
    static const Vec2 PROFILE[] = {{1, 0}, {0.75F, 0.45F}, {0.7F, 1}, {0, 1}};
    static const StoneColumn PEDESTAL = {PROFILE, COUNT_OF(PROFILE), 7, 0.2F};
    const float sunk = 15; // m
    Vec3 foot = tile_ground_at(tile, vec3_to_plan(landmark->pose.position));
    float height = landmark->pose.position.y - 0.51F * landmark->size - foot.y;
    if (height > 1 && landmark->kind != LANDMARK_RING && landmark->kind != LANDMARK_STATION) {
        tile_set_pose(tile, prop_random_pose(tile, vec3_add(foot, (Vec3){0, -sunk, 0})));
        prop_column(tile, &tile->style->ground, &PEDESTAL, 0.8F * landmark->size, height + sunk);
        tile_end_prop(tile);
    }
}
