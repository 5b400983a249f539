#include "nav/geometry/keys.h"

// Merges from[low, middle) and from[middle, high) into to[low, high).
static void merge(const uint64_t *from, uint64_t *to, int low, int middle, int high) {
    int left = low;
    int right = middle;
    int written = low;
    while (left < middle && right < high) {
        bool take_right = from[right] < from[left];
        to[written++] = take_right ? from[right] : from[left];
        right += take_right;
        left += !take_right;
    }
    while (written < high) {
        to[written++] = from[left < middle ? left++ : right++];
    }
}

void keys_sort_unique(KeyArray *keys, KeyArray *spare) {
    int count = keys->count;
    ARRAY_RESERVE(spare, count);
    uint64_t *from = keys->items;
    uint64_t *to = spare->items;
    for (int run = 1; run < count; run *= 2) {
        for (int low = 0; low < count; low += 2 * run) {
            merge(from, to, low, min_int(low + run, count), min_int(low + 2 * run, count));
        }
        uint64_t *merged = to;
        to = from;
        from = merged;
    }
    keys->count = 0;
    for (int i = 0; i < count; i++) {
        if (keys->count == 0 || from[i] != ARRAY_LAST(keys)) {
            keys->items[keys->count++] = from[i];
        }
    }
}
