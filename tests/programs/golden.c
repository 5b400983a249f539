// Runs the golden scene by each path, and prints one line for each: the hash, then the path.
// Given the name of a path, it runs only that one.
#include "base/memory.h"
#include "physics/support/golden_scene.h"

#include <inttypes.h>
#include <stdio.h>

// Enough bodies that the work is shared between two threads.
enum { SIDE = 11, STEPS = 24 };

int main(int argc, char **argv) {
    const struct {
        bool tuned;
        int threads;
        const char *name;
    } paths[] = {{false, 1, "scalar"}, {true, 1, "vector"}, {true, 2, "vector, 2 threads"}};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        if (argc > 1 && strcmp(argv[1], paths[i].name) != 0) {
            continue;
        }
        PhysicsWorldDef settings = physics_world_defaults();
        settings.time_step = 1.0F / 60;
        settings.tuned = paths[i].tuned;
        settings.threads = paths[i].threads;
        GoldenScene scene = golden_scene_create(settings, 1, SIDE);
        printf("%016" PRIx64 " %s\n", golden_run(scene.world, STEPS), paths[i].name);
        golden_scene_destroy(&scene);
    }
    return 0;
}
