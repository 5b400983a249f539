// soak HOURS [FIRST]: shares so many simulated hours evenly between the modes. Each mode's episodes
// are numbered from FIRST, so one that fails can be run again.
#include "base/memory.h"
#include "io/tuning_file.h"
#include "programs/soak/soak.h"

#include <malloc.h>

// What the C library may keep for itself once every mode has run.
#define HEAP_SLACK_MB 0.05

typedef struct Mode {
    const char *name;
    bool (*run)(Episode *episode, Error *error);
    double longest_episode; // s
    double seconds;
    int episodes;
} Mode;

double soak_heap_megabytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static float wild_axis(Random *random) {
    const float oddities[] = {NAN, INFINITY, -1e30F, 0, 1, -1};
    return random_chance(random, 0.2F) ? oddities[random_below(random, COUNT_OF(oddities))]
                                       : random_between(random, -1, 1);
}

void soak_jostle(Random *random, Command *command) {
    if (!random_chance(random, 0.02F)) {
        return;
    }
    command->thrust = random_chance(random, 0.7F) ? 1 : wild_axis(random);
    command->brake = random_chance(random, 0.8F) ? 0 : wild_axis(random);
    command->steer = wild_axis(random);
    command->pitch = wild_axis(random);
    command->left_air_brake = random_chance(random, 0.1F);
    command->right_air_brake = random_chance(random, 0.1F);
    command->boost = random_chance(random, 0.4F);
    command->fire = random_chance(random, 0.4F);
    command->rescue = random_chance(random, 0.02F);
}

static bool run_episode(Mode *mode, const Tuning *tuning, int first, double share) {
    Episode episode = {tuning, first + mode->episodes++};
    episode.random = random_seeded((uint64_t)episode.number);
    episode.seconds = fmin(mode->longest_episode, share / 2);
    Error error = {0};
    bool has_passed = mode->run(&episode, &error);
    mode->seconds += episode.seconds;
    printf("%-7s %3d %-16s %5.0f s, heap %.3f MB after it %s\n", mode->name, episode.number,
           episode.level, episode.seconds, soak_heap_megabytes(), error.message);
    fflush(stdout);
    return has_passed;
}

static Mode *least_run(Mode *modes, int count) {
    Mode *least = modes;
    for (int i = 1; i < count; i++) {
        least = modes[i].seconds < least->seconds ? &modes[i] : least;
    }
    return least;
}

int main(int argc, char **argv) {
    Mode modes[] = {
        {"race", soak_race, 600}, {"arena", soak_arena, 600}, {"sandbox", soak_sandbox, 300}};
    double share = (argc > 1 ? strtod(argv[1], NULL) : 1) * 3600 / COUNT_OF(modes);
    int first = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 0;
    Tuning tuning;
    Error error;
    if (!tuning_load(&tuning, NULL, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    int faults = 0;
    double warm_heap = 0;
    double seconds = 0;
    for (int run = 1; least_run(modes, COUNT_OF(modes))->seconds < share; run++) {
        faults += !run_episode(least_run(modes, COUNT_OF(modes)), &tuning, first, share);
        warm_heap = run == COUNT_OF(modes) ? soak_heap_megabytes() : warm_heap;
    }
    for (int i = 0; i < COUNT_OF(modes); i++) {
        seconds += modes[i].seconds;
    }
    double growth = soak_heap_megabytes() - warm_heap;
    printf("%.2f hours, %d faults; the heap grew by %.3f MB\n", seconds / 3600, faults, growth);
    return faults == 0 && growth < HEAP_SLACK_MB ? EXIT_SUCCESS : EXIT_FAILURE;
}
