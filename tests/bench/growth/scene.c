// Loading a scene, with its world made.
#include "bench/growth/growth.h"
#include "platform/files.h"

enum { MANY_BODIES = 100000, ROW = 300 };

// Each body has a section of its own, and each tenth is tied to the one before by its name.
static void write_scene(FILE *file, int bodies) {
    fputs("[world]\n", file);
    for (int i = 0; i < bodies; i++) {
        fprintf(file,
                "[body crate %d]\nshape = box\nsize = 1 1 0.%d\nposition = %d 1 %d\nmass = 2\n", i,
                1 + i % 9, 2 * (i % ROW), 2 * (i / ROW));
        if (i % 10 == 9) {
            fprintf(file, "[joint]\ntype = spring\nbody = crate %d\nto = crate %d\n", i, i - 1);
        }
    }
}

static bool load(Bench *bench, const char *path, int bodies, ProgramCost *cost) {
    Saving saving;
    if (!save_begin(&saving, path, &bench->error)) {
        return false;
    }
    write_scene(saving.file, bodies);
    const char *const words[] = {"simulate", path, "--seconds", "0", NULL};
    return save_finish(&saving, &bench->error) && growth_run_program(bench, words, cost);
}

BENCHMARK(scene_loading, "scene-load") {
    return growth_measure(bench, "crates.ini", MANY_BODIES, load);
}
