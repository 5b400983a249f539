// Loading a grid map, with its mesh built.
#include "base/random.h"
#include "bench/growth/growth.h"
#include "platform/files.h"

#include <math.h>

enum { MANY_CELLS = 2000000, BLOCK = 4 };

// A square, in which one block in five is a wall.
static void write_map(FILE *file, int cells) {
    int side = max_int((int)sqrt(cells), 1);
    fprintf(file, "type octile\nheight %d\nwidth %d\nmap\n", side, side);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            int number = y / BLOCK * side + x / BLOCK;
            Random block = random_seeded((uint64_t)number);
            fputc(random_chance(&block, 0.2F) ? '@' : '.', file);
        }
        fputc('\n', file);
    }
}

static bool load(Bench *bench, const char *path, int cells, ProgramCost *cost) {
    Saving saving;
    if (!save_begin(&saving, path, &bench->error)) {
        return false;
    }
    write_map(saving.file, cells);
    const char query[] = "0.5 0.5 0.5 0.5\n";
    Path queries = path_beside(path, "queries.txt");
    const char *const words[] = {"nav", "path", path, "--queries", queries.text, NULL};
    bool has_run = save_finish(&saving, &bench->error) &&
                   save_bytes(queries.text, query, strlen(query), &bench->error) &&
                   growth_run_program(bench, words, cost);
    remove(queries.text);
    return has_run;
}

BENCHMARK(map_loading, "map-load") {
    return growth_measure(bench, "blocks.map", MANY_CELLS, load);
}
