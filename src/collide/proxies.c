// A sort that takes linear time and, unlike qsort, allocates nothing once its array is warm.
#include "collide/proxies.h"

enum { MAX_DIGIT_BITS = 12, FEW_PAIRS = 48 };

static uint64_t key_of(ProxyPair pair, int id_bits) {
    return (uint64_t)pair.a << id_bits | (uint64_t)pair.b;
}

static void insertion_sort(ProxyPair *pairs, int count, int id_bits) {
    for (int i = 1; i < count; i++) {
        ProxyPair held = pairs[i];
        int place = i;
        for (; place > 0 && key_of(pairs[place - 1], id_bits) > key_of(held, id_bits); place--) {
            pairs[place] = pairs[place - 1];
        }
        pairs[place] = held;
    }
}

// A counting sort by one digit of the key. Pairs that tie keep their order.
static void sort_by_digit(const ProxyPair *from, ProxyPair *to, int count, int id_bits, int shift,
                          int digit_bits) {
    int starts[1 << MAX_DIGIT_BITS];
    uint64_t mask = (1U << digit_bits) - 1;
    memset(starts, 0, sizeof *starts << digit_bits);
    for (int i = 0; i < count; i++) {
        starts[key_of(from[i], id_bits) >> shift & mask]++;
    }
    for (int digit = 0, total = 0; digit < 1 << digit_bits; digit++) {
        int own = starts[digit];
        starts[digit] = total;
        total += own;
    }
    for (int i = 0; i < count; i++) {
        to[starts[key_of(from[i], id_bits) >> shift & mask]++] = from[i];
    }
}

// Lowest digit first, back and forth between the list and the room after it.
static void radix_sort(ProxyPairs *pairs, int id_bits) {
    ARRAY_RESERVE(pairs, 2 * pairs->count);
    ProxyPair *halves[] = {pairs->items, pairs->items + pairs->count};
    int passes = (2 * id_bits + MAX_DIGIT_BITS - 1) / MAX_DIGIT_BITS;
    int digit_bits = (2 * id_bits + passes - 1) / passes;
    for (int pass = 0; pass < passes; pass++) {
        sort_by_digit(halves[pass % 2], halves[(pass + 1) % 2], pairs->count, id_bits,
                      pass * digit_bits, digit_bits);
    }
    COPY_ITEMS(pairs->items, halves[passes % 2], pairs->count);
}

void sort_pairs(ProxyPairs *pairs, int id_count) {
    int id_bits = 1;
    while ((id_count - 1) >> id_bits > 0) {
        id_bits++;
    }
    if (pairs->count <= FEW_PAIRS) {
        insertion_sort(pairs->items, pairs->count, id_bits);
    } else {
        radix_sort(pairs, id_bits);
    }
}
