// Scenes and their formulas, from the file to the first ticks of the world.
#include "fuzz/fuzz.h"
#include "game/scene/gauges.h"
#include "io/scene_file.h"
#include "io/tuning_file.h"

// A few lines can ask for a great many bodies, and running those would teach the fuzzer nothing.
enum { TICKS = 3, MAX_BODIES_TO_RUN = 100 };

static const Tuning *built_in_tuning(void) {
    static Tuning tuning;
    Error error = {0};
    REQUIRE(tuning.craft_count > 0 || tuning_load(&tuning, NULL, &error), error.message);
    return &tuning;
}

static void run(const Scene *scene) {
    Error error = {0};
    SceneWorld *world = scene_world_create(scene, built_in_tuning(), &error);
    fuzz_check_outcome(world != NULL, &error);
    if (world == NULL) {
        return;
    }
    Gauges gauges = gauges_create(scene);
    for (int tick = 0; tick < TICKS; tick++) {
        for (int curve = 0; curve < gauges.count; curve++) {
            gauges_read(&gauges, world, curve);
        }
        engine_step(world->engine, NULL);
    }
    gauges_free(&gauges);
    scene_world_destroy(world);
}

static bool rewrite_scene(const Text *text, FILE *file, const void *format, Error *error) {
    (void)format;
    Scene scene;
    if (!scene_read(&scene, text, error)) {
        return false;
    }
    scene_write(file, &scene, FUZZ_FILE);
    scene_free(&scene);
    return true;
}

void fuzz_input(const unsigned char *bytes, size_t size) {
    Text text;
    if (!fuzz_text(&text, bytes, size)) {
        return;
    }
    Scene scene;
    Error error = {0};
    if (fuzz_check_outcome(scene_read(&scene, &text, &error), &error)) {
        if (scene.bodies.count <= MAX_BODIES_TO_RUN) {
            fuzz_round_trip(&text, rewrite_scene, NULL);
            run(&scene);
        }
        scene_free(&scene);
    }
    text_free(&text);
}
