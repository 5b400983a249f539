#include "io/real_time.h"

#include <math.h>
#include <time.h>

#define NANOSECONDS_PER_SECOND 1e9

double real_time_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS_PER_SECOND;
}

void real_time_sleep(double seconds) {
    double whole = floor(seconds);
    struct timespec length = {(time_t)whole, (long)((seconds - whole) * NANOSECONDS_PER_SECOND)};
    nanosleep(&length, NULL);
}
