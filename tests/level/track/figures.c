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
