#include "level/track/figures.h"

#include "io/track_file.h"

static TrackDescription empty(TrackShape shape) {
    return (TrackDescription){.name = "figure", .shape = shape, .route_count = 1};
}

static TrackPoint *add_point(TrackDescription *description, Vec2 plan, float width) {
    TrackPoints *points = &description->routes[TRACK_MAIN_ROUTE];
    ARRAY_PUSH(points, (TrackPoint){vec3_from_plan(plan, 0), width / 2, width / 2, .grip = 1});
    return &ARRAY_LAST(points);
}

static Vec2 on_circle(float radius, int index, int count) {
    float angle = 2 * PI * (float)index / (float)count;
    return (Vec2){radius * cosf(angle), -radius * sinf(angle)};
}

TrackDescription figure_circle(TrackShape shape, float radius, float width, int point_count) {
    TrackDescription description = empty(shape);
    for (int i = 0; i < point_count; i++) {
        add_point(&description, on_circle(radius, i, point_count), width);
    }
    return description;
}

TrackDescription figure_polygon(const Vec2 *corners, int count, float width) {
    TrackDescription description = empty(TRACK_SURVEYED);
    for (int i = 0; i < count; i++) {
        add_point(&description, corners[i], width);
    }
    return description;
}

TrackDescription figure_eight(TrackShape shape, float start) {
    const int count = 200;
    TrackDescription description = empty(shape);
    for (int i = 0; i < count; i++) {
        float angle = start + 2 * PI * (float)i / (float)count;
        add_point(&description, (Vec2){300 * sinf(angle), 150 * sinf(2 * angle)}, 12);
    }
    return description;
}

TrackDescription figure_random(uint64_t seed) {
    const int count = 12;
    Random random = random_seeded(seed);
    TrackDescription description = empty(TRACK_DRAWN);
    for (int i = 0; i < count; i++) {
        float radius = random_between(&random, 120, 260);
        float width = random_between(&random, 10, 24);
        TrackPoint *point = add_point(&description, on_circle(radius, i, count), width);
        point->position.y = random_between(&random, 0, 12);
        point->bank_degrees = random_between(&random, -15, 15);
    }
    return description;
}

// ---- Stadiums with stunts

#define STRAIGHT 900.0F // m

// Lays points along one half of a stadium: a straight, and then a bend to the left.
typedef struct StuntLayer {
    TrackDescription description;
    Transform start; // Its x runs along the straight, and its z to the right.
    float width;     // m
    Random random;
} StuntLayer;

static TrackPoint *lay(StuntLayer *layer, float along, float height, float right) {
    TrackPoint *point = add_point(&layer->description, (Vec2){0, 0}, layer->width);
    point->position = transform_to_world(layer->start, (Vec3){along, height, right});
    return point;
}

static float pick(StuntLayer *layer, float low, float high) {
    return random_between(&layer->random, low, high);
}

static void lay_loop(StuntLayer *layer, float radius, float aside) {
    const int steps = 12;
    lay(layer, 340, 0, 0);
    for (int i = 0; i <= steps; i++) {
        float t = (float)i / (float)steps;
        Vec3 up = {-sinf(2 * PI * t), cosf(2 * PI * t), 0};
        lay(layer, 400 - radius * up.x, radius * (1 - up.y), -aside * ease(t))->up =
            quat_rotate(layer->start.rotation, up);
    }
    lay(layer, 460, 0, -aside);
}

static void lay_corkscrew(StuntLayer *layer) {
    float step = pick(layer, 35, 130);
    float way = sign_of(pick(layer, -1, 1));
    float radius = pick(layer, 0, 12); // Of the helix that the centre line follows.
    for (int i = 0; i <= 4; i++) {
        float angle = way * PI / 2 * (float)i;
        lay(layer, 270 + step * (float)i, radius * (1 - cosf(angle)), -radius * sinf(angle))
            ->bank_degrees = way * 90 * (float)(i % 4);
    }
}

static void lay_jump(StuntLayer *layer) {
    float lip = pick(layer, 330, 740);
    float height = pick(layer, 2, 12);
    lay(layer, lip - 60, 0, 0);
    lay(layer, lip, height, 0)->span = pick(layer, 0, 3) < 2 ? SPAN_GAP : SPAN_JUMP;
    lay(layer, lip + pick(layer, 12, 45), height - pick(layer, 0, 8), 0);
}

static void lay_straight(StuntLayer *layer) {
    lay(layer, 0, 0, 0);
    lay(layer, 200, 0, 0);
    switch ((int)pick(layer, 0, 4)) {
    case 0:
        lay_loop(layer, pick(layer, 20, 80),
                 sign_of(pick(layer, -1, 1)) * (layer->width + pick(layer, 2, 25)));
        break;
    case 1:
        lay_corkscrew(layer);
        break;
    case 2:
        lay_jump(layer);
        break;
    default:
        lay(layer, 350, 0, 0)->walls = (TrackWalls)pick(layer, WALLS_LEFT, WALLS_KIND_COUNT);
        lay(layer, 500, 0, pick(layer, -40, 40))->walls = WALLS_NONE;
        lay(layer, 650, 0, 0);
    }
}

static void lay_bend(StuntLayer *layer, float radius, TrackPoint style) {
    lay(layer, STRAIGHT, 0, 0);
    for (int i = 1; i < 4; i++) {
        float angle = PI / 4 * (float)i;
        TrackPoint *point =
            lay(layer, STRAIGHT + radius * sinf(angle), 0, radius * (cosf(angle) - 1));
        point->bank_degrees = style.bank_degrees * (i == 2 ? 1 : 0.7F);
        point->pipe_degrees = style.pipe_degrees;
        point->walls = style.walls;
    }
    layer->start = transform_compose(
        layer->start, (Transform){{STRAIGHT, 0, -2 * radius}, quat_from_axis_angle(VEC3_UP, PI)});
}

TrackDescription figure_loop(float radius, float aside) {
    StuntLayer layer = {empty(TRACK_DRAWN), TRANSFORM_IDENTITY, 20};
    for (int half = 0; half < 2; half++) {
        lay(&layer, 0, 0, 0);
        lay(&layer, 200, 0, 0);
        if (half == 0) {
            lay_loop(&layer, radius, aside);
        }
        lay(&layer, 750, 0, 0);
        lay_bend(&layer, 130, (TrackPoint){0});
    }
    return layer.description;
}

TrackDescription figure_stunts(uint64_t seed) {
    StuntLayer layer = {empty(TRACK_DRAWN), TRANSFORM_IDENTITY, .random = random_seeded(seed)};
    layer.width = pick(&layer, 12, 26);
    float radius = pick(&layer, 60, 150);
    for (int half = 0; half < 2; half++) {
        lay_straight(&layer);
        const TrackPoint styles[] = {{.bank_degrees = -pick(&layer, 65, 120)},
                                     {.pipe_degrees = pick(&layer, 20, 90)},
                                     {.walls = WALLS_NONE},
                                     {.bank_degrees = -20}};
        lay_bend(&layer, radius, styles[(int)pick(&layer, 0, 4) % 4]);
    }
    return layer.description;
}

Track *figure_build(TrackDescription description) {
    Error error;
    Track *track = track_build(&description, "figure", &error);
    ASSERT_THAT(track != NULL, "%s", error.message);
    track_description_free(&description);
    return track;
}

Track *figure_load(const char *name) {
    Error error;
    Track *track = track_load(name, 1, &error);
    ASSERT_THAT(track != NULL, "%s", error.message);
    return track;
}

int figure_defect_count(const Track *track, DefectKind kind) {
    int count = 0;
    for (int i = 0; i < track->defects.count; i++) {
        count += track->defects.items[i].kind == kind;
    }
    return count;
}
