// Allocation that never returns NULL: out of memory, the program says so and exits with 1.
// Readers check their limits first, so that no file can ask for that much. Release with free().
#pragma once

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Zeroed room for `count` items.
#define NEW(Type, count) ((Type *)memory_allocate((size_t)(count), sizeof(Type)))

#define COPY_ITEMS(to, from, count) memory_copy(to, from, (size_t)(count) * sizeof *(to))

void *memory_allocate(size_t count, size_t item_size) __attribute__((returns_nonnull));

// Keeps the block's contents; any new room is not zeroed.
void *memory_resize(void *block, size_t count, size_t item_size) __attribute__((returns_nonnull));

char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

// Like memmove, but an empty range may be NULL.
static inline void memory_copy(void *to, const void *from, size_t size) {
    if (size > 0) {
        memmove(to, from, size);
    }
}

// How many times any thread has asked for memory: tests show with it that a tick asks for none.
long memory_allocation_count(void);
