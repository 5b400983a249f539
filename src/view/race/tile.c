// Builds a tile: keeps the clear zone clear, lays the ground, and asks the setting for its props.
#include "view/race/tile.h"

#include "render/noise.h"
#include "view/race/props.h"
#include "view/race/setting.h"

// ---- The clear zone

enum { SECTIONS_PER_CYLINDER = 2, SECTIONS_PER_LEVEL = 16, MAX_LEVELS = 512 };

#define SIDE_ROOM 3.0F    // m beyond each edge, for walls, masts and a tunnel's lining
#define HEAD_ROOM 10.0F   // m above the road
#define JUMP_ROOM 30.0F   // m above it, where craft fly
#define KEEL_ROOM 2.2F    // m below it
#define CHASM_DEPTH 45.0F // m below a gap

// Holds the road and its room from one section to the next that has a cylinder.
static ClearCylinder cylinder_of_road(const TrackRoute *route, int index) {
    Vec3 middle = section_pose(route_section(route, index + SECTIONS_PER_CYLINDER / 2)).position;
    ClearCylinder cylinder = {vec3_to_plan(middle), 0, middle.y, middle.y};
    for (int step = 0; step <= SECTIONS_PER_CYLINDER; step++) {
        const TrackSection *section = route_section(route, index + step);
        float above = (section->flags & SECTION_FLIGHT) != 0 ? JUMP_ROOM : HEAD_ROOM;
        float below = (section->flags & SECTION_GAP) != 0 ? CHASM_DEPTH : KEEL_ROOM;
        const Vec3 across[] = {section->left_edge, section->centre, section->right_edge};
        for (int i = 0; i < 2 * COUNT_OF(across); i++) {
            Vec3 point = vec3_add_scaled(across[i / 2], section->up, i % 2 == 0 ? above : 0);
            float reach = vec2_distance(vec3_to_plan(point), cylinder.centre) + SIDE_ROOM;
            cylinder.radius = max_float(cylinder.radius, reach);
            cylinder.bottom = min_float(cylinder.bottom, point.y - below);
            cylinder.top = max_float(cylinder.top, point.y + KEEL_ROOM);
        }
    }
    return cylinder;
}

static ClearCylinder cylinder_round(Vec3 centre, float radius) {
    return (ClearCylinder){vec3_to_plan(centre), radius, centre.y - radius / 2, centre.y + radius};
}

static void add_route_cylinders(ClearZone *zone, const TrackRoute *route) {
    for (int i = 0; i < route->sections.count; i++) {
        Vec3 board;
        if (i % SECTIONS_PER_CYLINDER == 0) {
            ARRAY_PUSH(&zone->cylinders, cylinder_of_road(route, i));
        }
        if (route_board_at(route, i, &board)) {
            ARRAY_PUSH(&zone->cylinders, cylinder_round(board, BOARD_WIDTH / 2 + SIDE_ROOM));
        }
    }
}

ClearZone clear_zone_create(const Track *track) {
    ClearZone zone = {track};
    for (int route = 0; route < track->route_count; route++) {
        add_route_cylinders(&zone, &track->routes[route]);
    }
    for (int i = 0; i < track->landmarks.count; i++) {
        const Landmark *landmark = &track->landmarks.items[i];
        ClearCylinder cylinder = cylinder_round(landmark->pose.position, landmark->size);
        ARRAY_PUSH(&zone.cylinders, cylinder);
    }
    const TrackRoute *road = &track->routes[TRACK_MAIN_ROUTE];
    int stride = max_int(SECTIONS_PER_LEVEL, road->sections.count / MAX_LEVELS);
    for (int i = 0; i < road->sections.count; i += stride) {
        if (i == 0 || section_is_upright(&road->sections.items[i])) {
            ARRAY_PUSH(&zone.levels, road->sections.items[i].centre);
        }
    }
    return zone;
}

void clear_zone_free(ClearZone *zone) {
    ARRAY_FREE(&zone->cylinders);
    ARRAY_FREE(&zone->levels);
}

// ---- The ground

#define LEVEL_SMOOTHING 30.0F              // m
#define CELL_DIAGONAL (1.415F * CELL_SIZE) // m
#define MAX_RISE 4.0F                      // m for each metre beyond the clear zone's own cells
#define SHADED_DEPTH 45.0F                 // m above a floor within which rock is darker

float ground_noise(Vec2 plan, float size) {
    return noise_at((Vec3){plan.x / size, size, plan.y / size});
}

// Inverse distance weighting, with the weights 1 / (d^2 + s^2)^2. Shepard, "A Two-Dimensional
// Interpolation Function for Irregularly-Spaced Data", 1968.
static float level_at(const ClearZone *zone, Vec2 plan) {
    float sum = 0;
    float weights = 0;
    for (int i = 0; i < zone->levels.count; i++) {
        Vec3 level = zone->levels.items[i];
        Vec2 apart = vec2_sub(vec3_to_plan(level), plan);
        float weight = 1 / square(vec2_dot(apart, apart) + square(LEVEL_SMOOTHING));
        sum += weight * level.y;
        weights += weight;
    }
    return sum / weights;
}

static float distance_to_cylinder(ClearCylinder cylinder, Vec2 plan) {
    return vec2_distance(cylinder.centre, plan) - cylinder.radius;
}

GroundPoint tile_ground_point(const Tile *tile, Vec2 plan) {
    GroundPoint point = {plan, FAR_FROM_ROAD, level_at(tile->zone, plan)};
    for (int i = 0; i < tile->nearby.count; i++) {
        point.to_road = min_float(point.to_road, distance_to_cylinder(tile->nearby.items[i], plan));
    }
    return point;
}

// A node within a cell's diagonal of a cylinder stays under it. Then so does every triangle that
// reaches it, since all three of its corners are such nodes.
static float ground_ceiling(const Tile *tile, Vec2 plan) {
    float ceiling = INFINITY;
    for (int i = 0; i < tile->nearby.count; i++) {
        ClearCylinder cylinder = tile->nearby.items[i];
        float distance = distance_to_cylinder(cylinder, plan);
        if (distance < FAR_FROM_ROAD) {
            float rise = MAX_RISE * max_float(distance - CELL_DIAGONAL, 0);
            ceiling = min_float(ceiling, cylinder.bottom + rise);
        }
    }
    return ceiling;
}

static float node_height(const Tile *tile, Vec2 plan) {
    GroundPoint point = tile_ground_point(tile, plan);
    return min_float(point.level + tile->style->ground_height(point), ground_ceiling(tile, plan));
}

static Vec3 ground_node(Tile *tile, int x, int z) {
    Vec2 plan = vec2_add_scaled(tile->corner, (Vec2){(float)x, (float)z}, CELL_SIZE);
    if (x < 0 || x > TILE_CELLS || z < 0 || z > TILE_CELLS) {
        return vec3_from_plan(plan, node_height(tile, plan));
    }
    if (isnan(tile->heights[x][z])) {
        tile->heights[x][z] = node_height(tile, plan);
    }
    return vec3_from_plan(plan, tile->heights[x][z]);
}

// Each cell is two triangles, which meet along the diagonal from its lowest corner in plan.
Vec3 tile_ground_at(Tile *tile, Vec2 plan) {
    Vec2 cells = vec2_scale(vec2_sub(plan, tile->corner), 1 / CELL_SIZE);
    int x = (int)floorf(cells.x), z = (int)floorf(cells.y);
    float u = cells.x - (float)x, v = cells.y - (float)z;
    float first = ground_node(tile, x, z).y;
    float side = u > v ? ground_node(tile, x + 1, z).y : ground_node(tile, x, z + 1).y;
    float last = ground_node(tile, x + 1, z + 1).y;
    return vec3_from_plan(plan, first + max_float(u, v) * (side - first) +
                                    min_float(u, v) * (last - side));
}

// shaders/strata.frag says what the vertices carry.
void tile_add_facet(Tile *tile, const Rock *rock, const Vec3 corners[3], float floor) {
    MeshBuilder *builder = &tile->layers[rock->is_detail ? TILE_DETAIL : TILE_ROCK];
    builder_triangle(builder, corners[0], corners[1], corners[2]);
    MeshVertex *vertices = &ARRAY_LAST(&builder->vertices) - 2;
    float steepness = smooth_ramp(vertices[0].normal.y, 0.86F, 0.62F);
    Colour colour = colour_scale(colour_lerp(rock->flat, rock->steep, steepness),
                                 tile_between(tile, 0.96F, 1.04F));
    for (int i = 0; i < 3; i++) {
        Vec3 at = vertices[i].position;
        float openness = lerp(1, lerp(0.7F, 1.1F, ramp(at.y - floor, 0, SHADED_DEPTH)), steepness);
        vertices[i].paint = (Paint){colour_scale(colour, openness), .glow = rock->glow * steepness};
        vertices[i].pattern[0] = at.y + 9 * ground_noise(vec3_to_plan(at), 70);
        vertices[i].pattern[1] = rock->strata * lerp(0.15F, 1, steepness);
    }
}

static void add_ground(Tile *tile) {
    for (int x = 0; x < TILE_CELLS; x++) {
        for (int z = 0; z < TILE_CELLS; z++) {
            Vec3 first = ground_node(tile, x, z);
            Vec3 last = ground_node(tile, x + 1, z + 1);
            float floor = level_at(tile->zone, vec3_to_plan(first));
            tile_add_facet(tile, &tile->style->ground,
                           (Vec3[]){first, ground_node(tile, x, z + 1), last}, floor);
            tile_add_facet(tile, &tile->style->ground,
                           (Vec3[]){first, last, ground_node(tile, x + 1, z)}, floor);
        }
    }
}

// ---- Props

void tile_set_pose(Tile *tile, Transform pose) {
    for (TileLayer layer = 0; layer < TILE_LAYERS; layer++) {
        tile->layers[layer].pose = pose;
    }
}

void tile_add_lamp(Tile *tile, Lamp lamp) {
    lamp.position = transform_to_world(tile->layers[TILE_PLAIN].pose, lamp.position);
    ARRAY_PUSH(&tile->lamps, lamp);
}

// Whether a triangle has heights in common with the cylinder, and touches its circle in plan.
static bool triangle_touches(const Vec3 corners[3], ClearCylinder cylinder) {
    if (min_float(corners[0].y, min_float(corners[1].y, corners[2].y)) >= cylinder.top ||
        max_float(corners[0].y, max_float(corners[1].y, corners[2].y)) <= cylinder.bottom) {
        return false;
    }
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        Vec2 from = vec2_sub(vec3_to_plan(corners[i]), cylinder.centre);
        Vec2 edge = vec3_to_plan(vec3_sub(corners[(i + 1) % 3], corners[i]));
        float t = clamp_float(-vec2_dot(from, edge) / max_float(vec2_dot(edge, edge), 1e-6F), 0, 1);
        if (vec2_length(vec2_add_scaled(from, edge, t)) < cylinder.radius) {
            return true;
        }
        float turn = vec2_cross(from, edge);
        turns += (turn > 1) - (turn < -1); // An upright face has no inside in plan.
    }
    return abs(turns) == 3;
}

static bool shapes_touch(const MeshBuilder *builder, int first_index, ClearCylinder cylinder) {
    for (int i = first_index; i < builder->indices.count; i += 3) {
        Vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = builder->vertices.items[builder->indices.items[i + k]].position;
        }
        if (triangle_touches(corners, cylinder)) {
            return true;
        }
    }
    return false;
}

// Metres by which a point lies outside the tile along x or z; negative within it.
static float beyond_tile(const Tile *tile, Vec2 plan) {
    Vec2 apart = vec2_sub(plan, vec2_add(tile->corner, (Vec2){TILE_SIZE / 2, TILE_SIZE / 2}));
    return max_float(fabsf(apart.x), fabsf(apart.y)) - TILE_SIZE / 2;
}

static bool layer_is_clear(const Tile *tile, TileLayer layer) {
    const MeshBuilder *builder = &tile->layers[layer];
    if (builder->vertices.count == tile->kept.vertices[layer]) {
        return true;
    }
    Aabb bounds = AABB_EMPTY;
    for (int i = tile->kept.vertices[layer]; i < builder->vertices.count; i++) {
        bounds = aabb_include(bounds, builder->vertices.items[i].position);
    }
    if (beyond_tile(tile, vec3_to_plan(bounds.min)) > MAX_OVERHANG ||
        beyond_tile(tile, vec3_to_plan(bounds.max)) > MAX_OVERHANG) {
        return false;
    }
    for (int i = 0; i < tile->nearby.count; i++) {
        ClearCylinder cylinder = tile->nearby.items[i];
        Vec3 centre = vec3_from_plan(cylinder.centre, bounds.min.y);
        if (aabb_contains(aabb_grow(bounds, cylinder.radius), centre) &&
            shapes_touch(builder, tile->kept.indices[layer], cylinder)) {
            return false;
        }
    }
    return true;
}

void tile_keep_prop(Tile *tile) {
    for (TileLayer layer = 0; layer < TILE_LAYERS; layer++) {
        tile->kept.vertices[layer] = tile->layers[layer].vertices.count;
        tile->kept.indices[layer] = tile->layers[layer].indices.count;
    }
    tile->kept.lamps = tile->lamps.count;
    tile_set_pose(tile, TRANSFORM_IDENTITY);
}

static void discard_prop(Tile *tile) {
    for (TileLayer layer = 0; layer < TILE_LAYERS; layer++) {
        tile->layers[layer].vertices.count = tile->kept.vertices[layer];
        tile->layers[layer].indices.count = tile->kept.indices[layer];
    }
    tile->lamps.count = tile->kept.lamps;
}

bool tile_end_prop(Tile *tile) {
    bool is_clear = true;
    for (TileLayer layer = 0; is_clear && layer < TILE_LAYERS; layer++) {
        is_clear = layer_is_clear(tile, layer);
    }
    if (!is_clear) {
        discard_prop(tile);
    }
    tile_keep_prop(tile);
    return is_clear;
}

// ---- The whole tile

enum { PIER_EVERY = 12 }; // sections

static bool tile_holds(const Tile *tile, Vec3 point) {
    Vec2 within = vec2_sub(vec3_to_plan(point), tile->corner);
    return within.x >= 0 && within.x < TILE_SIZE && within.y >= 0 && within.y < TILE_SIZE;
}

// Each section has its own seed, so that an edit elsewhere leaves its props as they were.
static void add_roadsides(Tile *tile, const TrackRoute *route) {
    Vec3 middle = vec3_from_plan(vec2_add(tile->corner, (Vec2){TILE_SIZE / 2, TILE_SIZE / 2}), 0);
    for (int i = route_next_within(route, middle, TILE_SIZE, 0); i < route->sections.count;
         i = route_next_within(route, middle, TILE_SIZE, i + 1)) {
        const TrackSection *section = &route->sections.items[i];
        if (tile_holds(tile, section->centre)) {
            tile->random = random_seeded((uint64_t)i);
            tile->style->add_roadside(tile, section, i);
            if (tile->style->ground_height != NULL && i % PIER_EVERY == 0) {
                prop_pier(tile, section);
            }
        }
    }
}

static void gather_nearby(Tile *tile) {
    const ClearCylinders *all = &tile->zone->cylinders;
    for (int i = 0; i < all->count; i++) {
        float beyond = beyond_tile(tile, all->items[i].centre);
        if (beyond < all->items[i].radius + max_float(FAR_FROM_ROAD, MAX_OVERHANG)) {
            ARRAY_PUSH(&tile->nearby, all->items[i]);
        }
    }
}

// The nearest things come first, so that the depth test saves shading what they hide.
Tile tile_build(const ClearZone *zone, TileIndex index) {
    const Track *track = zone->track;
    Tile tile = {zone, setting_style(track), setting_palette(track),
                 .corner = {(float)index.x * TILE_SIZE, (float)index.z * TILE_SIZE}};
    for (int i = 0; i < TILE_NODES * TILE_NODES; i++) {
        tile.heights[i / TILE_NODES][i % TILE_NODES] = NAN;
    }
    for (TileLayer layer = 0; layer < TILE_LAYERS; layer++) {
        tile.layers[layer] = builder_start();
    }
    gather_nearby(&tile);
    for (int route = 0; route < track->route_count; route++) {
        add_roadsides(&tile, &track->routes[route]);
    }
    tile.random = random_seeded((uint64_t)(uint32_t)index.x << 32 | (uint32_t)index.z);
    tile.style->add_scatter(&tile);
    if (tile.style->ground_height != NULL) {
        for (int i = 0; i < track->landmarks.count; i++) {
            if (tile_holds(&tile, track->landmarks.items[i].pose.position)) {
                prop_pedestal(&tile, &track->landmarks.items[i]);
            }
        }
        add_ground(&tile);
    }
    return tile;
}

void tile_free(Tile *tile) {
    for (TileLayer layer = 0; layer < TILE_LAYERS; layer++) {
        builder_free(&tile->layers[layer]);
    }
    ARRAY_FREE(&tile->nearby);
    ARRAY_FREE(&tile->lamps);
}
