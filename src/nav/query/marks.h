// A table from keys to numbers that is emptied in no time. A query notes what it has visited here,
// and not in the mesh, so that many threads may share one mesh.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum { UNMARKED = -1 };

typedef struct Mark {
    uint64_t key;
    uint32_t round; // An entry from an earlier round is empty.
    int value;
} Mark;

// Zeroed and then cleared, it is ready.
typedef struct Marks {
    Mark *entries;
    int size, count; // The size is a power of two.
    uint32_t round;
} Marks;

void marks_clear(Marks *marks);
void marks_grow(Marks *marks);

// The key's value, which starts as UNMARKED. The pointer lasts until the next call.
static inline int *marks_at(Marks *marks, uint64_t key) {
    if (2 * marks->count >= marks->size) {
        marks_grow(marks);
    }
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U; // Spreads keys that are close together.
    for (uint64_t slot = key * golden_ratio >> 32;; slot++) {
        Mark *entry = &marks->entries[slot & (uint64_t)(marks->size - 1)];
        if (entry->round != marks->round) {
            *entry = (Mark){key, marks->round, UNMARKED};
            marks->count++;
        }
        if (entry->key == key) {
            return &entry->value;
        }
    }
}

// Marks the key, and says whether this is the first time.
static inline bool marks_visit(Marks *marks, uint64_t key) {
    int *value = marks_at(marks, key);
    bool first = *value == UNMARKED;
    *value = 0;
    return first;
}
