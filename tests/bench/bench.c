// hover-bench [NAME...] [--json] [OPTION VALUE]...: runs the named benchmarks, or all of them.
#include "bench/bench.h"

#include "base/memory.h"

#include <stdio.h>
#include <time.h>

enum { EXIT_USAGE = 2, PRINTED_DIGITS = 5 };

typedef struct Entry {
    const char *name;
    BenchFunction *function;
} Entry;

typedef ARRAY(Entry) Entries;

static Entries entries;

void bench_enter(const char *name, BenchFunction *function) {
    ARRAY_PUSH(&entries, (Entry){name, function});
}

static double read_clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double bench_cpu_ms(void) {
    return read_clock_ms(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_ms(void) {
    return read_clock_ms(CLOCK_MONOTONIC);
}

static int compare_doubles(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

double bench_median(double *samples, int count) {
    qsort(samples, (size_t)count, sizeof *samples, compare_doubles);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

void bench_figure(Bench *bench, const char *name, double value) {
    json_object_set_new(bench->figures, name, json_real(value));
}

void bench_compare(Bench *bench, const char *peer, double ours_ms, double peer_ms) {
    json_object_set_new(bench->figures, "peer", json_string(peer));
    bench_figure(bench, "ours_ms", ours_ms);
    bench_figure(bench, "peer_ms", peer_ms);
    bench_figure(bench, "speedup", peer_ms / ours_ms);
}

static void print_value(const json_t *value) {
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(PRINTED_DIGITS));
    putchar('\n');
}

static void print_for_people(json_t *figures) {
    const char *key;
    json_t *value;
    json_object_foreach(figures, key, value) {
        if (!json_is_null(value)) {
            printf("%-32s ", key);
            print_value(value);
        }
    }
    putchar('\n');
}

static bool run(Entry entry, Bench bench, bool as_json) {
    bench.figures =
        json_pack("{ss sn sn sn sn}", "name", entry.name, "peer", "ours_ms", "peer_ms", "speedup");
    bool succeeded = entry.function(&bench);
    if (!succeeded) {
        fprintf(stderr, "hover-bench %s: %s\n", entry.name, bench.error.message);
    } else if (as_json) {
        print_value(bench.figures);
    } else {
        print_for_people(bench.figures);
    }
    json_decref(bench.figures);
    return fflush(stdout) == 0 && succeeded;
}

static bool choose(Entries *chosen, const char *name) {
    for (int i = 0; i < entries.count; i++) {
        if (strcmp(entries.items[i].name, name) == 0) {
            ARRAY_PUSH(chosen, entries.items[i]);
            return true;
        }
    }
    return false;
}

static int print_usage(void) {
    fputs("usage: hover-bench [NAME...] [--json] [--data FOLDER]\n"
          "       hover-bench suite [--scene NAME [--size N]] [--peer Box3D|Bullet|none]\nnames:",
          stderr);
    for (int i = 0; i < entries.count; i++) {
        fprintf(stderr, " %s", entries.items[i].name);
    }
    fputc('\n', stderr);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    static Entries chosen;
    Bench options = {.data_folder = "../shared/data"};
    bool as_json = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            as_json = true;
        } else if (strcmp(argv[i], "--data") == 0 && i + 1 < argc) {
            options.data_folder = argv[++i];
        } else if (strcmp(argv[i], "--scene") == 0 && i + 1 < argc) {
            options.scene = argv[++i];
        } else if (strcmp(argv[i], "--peer") == 0 && i + 1 < argc) {
            options.peer = argv[++i];
        } else if (strcmp(argv[i], "--size") == 0 && i + 1 < argc) {
            options.size = (int)strtol(argv[++i], NULL, 10);
        } else if (strchr(argv[i], '/') != NULL) {
            options.data_folder = argv[i];
        } else if (!choose(&chosen, argv[i])) {
            return print_usage();
        }
    }
    const Entries *to_run = chosen.count > 0 ? &chosen : &entries;
    bool succeeded = true;
    for (int i = 0; i < to_run->count; i++) {
        succeeded &= run(to_run->items[i], options, as_json);
    }
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
