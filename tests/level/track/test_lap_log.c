#include "level/track/lap_log.h"
#include "level/track/track_build.h"
#include "support/test.h"

#include <assert.h>

// A stadium: two straights, joined by half circles.
typedef struct Drive {
    float straight, radius;          // m
    float laps, step;                // m between fixes
    float noise, height_noise, hill; // m
} Drive;

static float lap_length(Drive drive) {
    return 2 * (drive.straight + PI * drive.radius);
}

static Vec3 position_at(Drive drive, float distance) {
    float half = lap_length(drive) / 2;
    float along = wrap_float(distance, half);
    float side = (int)floorf(distance / half) % 2 == 0 ? 1 : -1;
    float angle = max_float(along - drive.straight, 0) / drive.radius;
    float x = min_float(along, drive.straight) - drive.straight / 2 + drive.radius * sinf(angle);
    return (Vec3){side * x, drive.hill * side * x / drive.straight,
                  side * drive.radius * cosf(angle)};
}

static float distance_from_road(Drive drive, Vec3 point) {
    Vec3 end = {drive.straight / 2, 0, 0};
    return fabsf(plan_distance_to_segment(point, vec3_negate(end), end) - drive.radius);
}

// The sum of twelve even draws has a variance of one.
static float normal(Random *random) {
    float sum = 0;
    for (int i = 0; i < 12; i++) {
        sum += random_between(random, -0.5F, 0.5F);
    }
    return sum;
}

static void add_fix(TrackPoints *points, Vec3 position, Drive drive, Random *random) {
    position.x += drive.noise * normal(random);
    position.y += drive.height_noise * normal(random);
    position.z += drive.noise * normal(random);
    TrackPoint point = {position, 7, 7, .grip = 1, .line = points->count + 1};
    ARRAY_PUSH(points, point);
}

static void add_laps(TrackPoints *points, Drive drive, Random *random) {
    for (int i = 0; (float)i * drive.step < drive.laps * lap_length(drive) - 1; i++) {
        add_fix(points, position_at(drive, (float)i * drive.step), drive, random);
    }
}

// Frees the points.
static LapLog clean(TrackPoints *points) {
    assert(points->items != NULL);
    LapLog log = lap_log_create(points, false);
    lap_log_condense(&log);
    lap_log_cut(&log);
    lap_log_smooth(&log);
    lap_log_start_near(&log, points->items[0].position);
    ARRAY_FREE(points);
    return log;
}

static LapLog clean_drive(Drive drive, int seed) {
    Random random = random_seeded((uint64_t)seed);
    TrackPoints points = {0};
    add_laps(&points, drive, &random);
    return clean(&points);
}

static float worst_distance(const LapLog *log, Drive drive) {
    float worst = 0;
    for (int i = 0; i < log->fixes.count; i++) {
        worst = max_float(worst, distance_from_road(drive, log_position(log, i)));
    }
    return worst;
}

PROPERTY(a_clean_lap_keeps_every_point_of_its_hairpins, 6) {
    Drive drive = {400, 6 + (float)SEED, 1, 1.5F + 2 * (float)SEED, .hill = 20};
    LapLog log = clean_drive(drive, SEED);
    ck_assert_int_eq(log.fixes.count, (int)ceilf((lap_length(drive) - 1) / drive.step));
    for (int i = 0; i < log.fixes.count; i++) {
        ASSERT_VEC3_NEAR(log_position(&log, i), position_at(drive, (float)i * drive.step), 1e-6F);
    }
    lap_log_free(&log);
}

PROPERTY(a_noisy_circle_of_five_kilometres_measures_five, 4) {
    Drive drive = {
        1e-3F, 5000 / (2 * PI), 1, 2, .noise = 0.5F * (float)(SEED + 1), .height_noise = 3};
    LapLog log = clean_drive(drive, SEED);
    ASSERT_NEAR(log_measure(&log), 5000, 5);
    ASSERT_NEAR(log.repairs.position_noise, drive.noise, 0.15F * drive.noise);
    ck_assert(log.repairs.is_levelled);
    ck_assert(worst_distance(&log, drive) < 1.5F * drive.noise);
    lap_log_free(&log);
}

PROPERTY(smoothing_keeps_hairpins_and_hills, 8) {
    Drive drive = {500, 12, 1, 2, .noise = 1, .height_noise = 3, .hill = 30};
    LapLog log = clean_drive(drive, SEED);
    ASSERT_NEAR(log_measure(&log), lap_length(drive), 0.01F * lap_length(drive));
    ck_assert(worst_distance(&log, drive) < 2.5F * drive.noise);
    for (int i = 0; i < log.fixes.count; i++) {
        Vec3 point = log_position(&log, i);
        ASSERT_NEAR(point.y, drive.hill * point.x / drive.straight, 2 * drive.height_noise);
    }
    lap_log_free(&log);
}

PROPERTY(any_length_of_log_gives_one_lap_from_its_first_point, 24) {
    const float laps[] = {1.004F, 1.02F, 1.3F, 2, 2.7F, 9};
    const float steps[] = {1.2F, 5, 11, 4};
    Drive drive = {300, 60, laps[SEED % 6], steps[SEED / 6], .noise = SEED / 6 == 3 ? 1 : 0};
    LapLog log = clean_drive(drive, SEED);
    ASSERT_NEAR(log_measure(&log), lap_length(drive), 1 + 5 * drive.noise);
    ASSERT_VEC3_NEAR(log_position(&log, 0), position_at(drive, 0), 1e-3F + 5 * drive.noise);
    lap_log_free(&log);
}

PROPERTY(a_stand_still_and_the_way_out_of_the_pits_are_removed, 12) {
    const float laps[] = {1, 1.5F, 3};
    Drive drive = {300, 60, laps[SEED % 3], 4, .noise = SEED % 2 == 0 ? 0 : 0.7F};
    Random random = random_seeded((uint64_t)SEED);
    TrackPoints points = {0};
    Vec3 garage = vec3_add(position_at(drive, 0), (Vec3){-160, 0, 40});
    for (int i = 0; i < 60; i++) {
        add_fix(&points, garage, (Drive){.noise = 1}, &random);
    }
    for (int i = 0; i < 40; i++) {
        add_fix(&points, vec3_lerp(garage, position_at(drive, 0), (float)i / 40), drive, &random);
    }
    add_laps(&points, drive, &random);
    LapLog log = clean(&points);
    ASSERT_NEAR(log_measure(&log), lap_length(drive), 0.01F * lap_length(drive));
    ck_assert(worst_distance(&log, drive) < 1.5F + 2 * drive.noise);
    ck_assert(log.repairs.stand_stills >= 1 && log.repairs.lead_in > 130);
    lap_log_free(&log);
}

TEST(a_stray_fix_is_dropped_and_its_line_is_kept) {
    Drive drive = {300, 60, 1, 4, .noise = 1};
    Random random = random_seeded(1);
    TrackPoints points = {0};
    add_laps(&points, drive, &random);
    points.items[40].position.z += 25;
    LapLog log = clean(&points);
    ck_assert(log.repairs.strays == 1 && log.repairs.stray_line == 41);
    ck_assert(worst_distance(&log, drive) < 2);
    lap_log_free(&log);
}

PROPERTY(a_few_strays_in_a_row_are_dropped, 2) {
    Drive drive = {300, 60, 1, 4, .noise = 1};
    Random random = random_seeded((uint64_t)SEED);
    TrackPoints points = {0};
    add_laps(&points, drive, &random);
    for (int i = 0; i < 2 + (int)SEED; i++) {
        points.items[40 + i].position.z += 40;
    }
    LapLog log = clean(&points);
    ck_assert_int_eq(log.repairs.strays, 2 + SEED);
    ck_assert(worst_distance(&log, drive) < 2);
    lap_log_free(&log);
}

// The driver goes back for 80 m along the road, or up a side road and down it again.
PROPERTY(a_stretch_driven_there_and_back_is_removed, 12) {
    Drive drive = {300, 60, 1, SEED % 3 == 0 ? 10 : 4, .noise = 1};
    Random random = random_seeded((uint64_t)SEED);
    Vec3 away = SEED % 2 == 0 ? (Vec3){-1, 0, 0} : (Vec3){0, 0, 1};
    TrackPoints points = {0};
    for (int i = 0; (float)i * drive.step < lap_length(drive) - 1; i++) {
        Vec3 here = position_at(drive, (float)i * drive.step);
        for (int k = 0; (float)i * drive.step == 200 && (float)k * drive.step < 160; k++) {
            float out = 80 - fabsf((float)k * drive.step - 80);
            add_fix(&points, vec3_add_scaled(here, away, out), drive, &random);
        }
        add_fix(&points, here, drive, &random);
    }
    LapLog log = clean(&points);
    ck_assert_int_eq(log.repairs.spurs, 1);
    ASSERT_NEAR(log_measure(&log), lap_length(drive), 0.01F * lap_length(drive));
    ck_assert(worst_distance(&log, drive) < 3);
    lap_log_free(&log);
}

// The signal is lost for the whole of the first bend.
PROPERTY(a_lap_with_a_drop_out_is_kept_only_if_there_is_no_other, 3) {
    Drive drive = {300, 60, 1 + 0.7F * (float)SEED, 4, .noise = 1};
    Random random = random_seeded((uint64_t)SEED);
    TrackPoints points = {0};
    for (int i = 0; (float)i * drive.step < drive.laps * lap_length(drive) - 1; i++) {
        if (i <= 75 || i >= 122) {
            add_fix(&points, position_at(drive, (float)i * drive.step), drive, &random);
        }
    }
    LapLog log = clean(&points);
    ASSERT_NEAR(log.repairs.drop_out, SEED == 0 ? 2 * drive.radius : 0, 5);
    ck_assert(SEED == 0 || worst_distance(&log, drive) < 3);
    lap_log_free(&log);
}

// The stadium stands on its side, as one great loop with the road on its inside.
PROPERTY(noise_is_removed_from_a_lap_that_gives_normals, 4) {
    Drive drive = {300, 60, 1, 4, .noise = SEED == 0 ? 0 : 0.3F * (float)SEED};
    drive.height_noise = drive.noise;
    Random random = random_seeded((uint64_t)SEED);
    TrackPoints points = {0};
    add_laps(&points, drive, &random);
    for (int i = 0; i < points.count; i++) {
        TrackPoint *point = &points.items[i];
        Vec3 exact = position_at(drive, (float)i * drive.step);
        float axis = clamp_float(exact.x, -drive.straight / 2, drive.straight / 2);
        point->position = (Vec3){point->position.x, point->position.z, point->position.y};
        point->up = vec3_unit((Vec3){axis - exact.x, -exact.z, 0});
    }
    LapLog log = clean(&points);
    ASSERT_NEAR(log.repairs.position_noise, drive.noise, 0.3F * drive.noise + 1e-6F);
    ASSERT_NEAR(log_measure(&log), lap_length(drive), 0.004F * lap_length(drive));
    lap_log_free(&log);
}

TEST(a_second_turn_above_the_first_is_no_second_lap) {
    Drive drive = {300, 60, 2, 5};
    Random random = random_seeded(1);
    TrackPoints points = {0};
    add_laps(&points, drive, &random);
    int count = points.count;
    for (int i = 0; i < count; i++) {
        points.items[i].position.y = 20 * sinf(2 * PI * ((float)i / (float)count + 0.1F));
    }
    LapLog log = clean(&points);
    ck_assert_int_eq(log.fixes.count, count);
    lap_log_free(&log);
}

static Track *build(const TrackPoints *points) {
    TrackDescription description = {.shape = TRACK_SURVEYED, .routes = {*points}, .route_count = 1};
    Error error;
    Track *track = track_build(&description, "log", &error);
    ASSERT_THAT(track != NULL && track_check_raceable(track, "log", &error), "%s", error.message);
    return track;
}

PROPERTY(a_crossing_that_noisy_heights_leave_level_gets_a_bridge, 3) {
    Random random = random_seeded((uint64_t)SEED);
    TrackPoints points = {0};
    for (int i = 0; i < 600; i++) {
        float t = 2 * PI * (float)(i + 50) / 600;
        add_fix(&points, (Vec3){400 * sinf(t), 20 * sinf(t), 150 * sinf(2 * t)},
                (Drive){.noise = 1, .height_noise = 2}, &random);
    }
    LapLog log = clean(&points);
    ck_assert_int_eq(log.repairs.bridges, 1);
    lap_log_points(&log, &points);
    track_free(build(&points));
    ARRAY_FREE(&points);
    lap_log_free(&log);
}

// The star {n/2} has n crossings, here about 50 m apart: too close for a level deck at each.
PROPERTY(a_flat_star_is_woven_with_headroom_at_every_crossing, 4) {
    int arms = 5 + 2 * (SEED % 2);
    float radius = 110 + 20 * (float)SEED;
    TrackPoints points = {0};
    for (int i = 0; i < arms; i++) {
        float angle = 4 * PI * (float)i / (float)arms;
        ARRAY_PUSH(&points,
                   (TrackPoint){{radius * cosf(angle), 0, radius * sinf(angle)}, 6, 6, .grip = 1});
    }
    Track *track = build(&points);
    ck_assert_int_eq(track->crossings, arms);
    track_free(track);
    ARRAY_FREE(&points);
}
