#include "game/ground.h"

#include "game/clock.h"
#include "io/tuning_file.h"
#include "support/test.h"

#define SLAB_EDGE 20000.0F  // m
#define SLAB_THICKNESS 2.0F // m

const Tuning *test_tuning(void) {
    static Tuning tuning;
    Error error;
    ASSERT_THAT(tuning.craft_count > 0 || tuning_load(&tuning, NULL, &error), "%s", error.message);
    return &tuning;
}

Transform on_ground(float x, float z) {
    return (Transform){{x, 0, z}, QUAT_IDENTITY};
}

Ground ground_create(int variant) {
    Ground ground = {.engine = engine_create(test_tuning(), 1),
                     .slab =
                         collider_create_box((Vec3){SLAB_EDGE, SLAB_THICKNESS, SLAB_EDGE}, NULL)};
    scenery_add(ground.engine, ground.slab, pose_above(on_ground(0, 0), -SLAB_THICKNESS / 2),
                LAYER_GROUND);
    ground.craft = craft_add(ground.engine, variant, on_ground(0, 0));
    return ground;
}

void ground_free(Ground *ground) {
    engine_destroy(ground->engine);
    collider_destroy(ground->slab);
}

void ground_add_wall(Ground *ground, float x) {
    Transform on_edge = {{x + SLAB_THICKNESS / 2, 0, 0},
                         quat_from_axis_angle(VEC3_FORWARD, PI / 2)};
    scenery_add(ground->engine, ground->slab, on_edge, LAYER_WALL);
}

void ground_set_velocity(Ground *ground, Craft *craft, Vec3 velocity) {
    physics_body_set_velocity(ground->engine->world, craft->body, velocity);
    craft_read_motion(ground->engine, craft);
}

int ground_run_counting(Ground *ground, float seconds, GameEventKind kind) {
    int count = 0;
    for (long tick = lroundf(seconds * TICKS_PER_SECOND); tick > 0; tick--) {
        engine_step(ground->engine, NULL);
        for (int i = 0; i < ground->engine->events.count; i++) {
            count += ground->engine->events.items[i].kind == kind;
        }
    }
    return count;
}

void ground_run(Ground *ground, float seconds) {
    ground_run_counting(ground, seconds, EVENT_COUNTDOWN);
}
