#include "base/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

static atomic_long allocation_count;

static void *counted(void *block) {
    if (block == NULL) {
        fputs("hover: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    atomic_fetch_add_explicit(&allocation_count, 1, memory_order_relaxed);
    return block;
}

void *memory_allocate(size_t count, size_t item_size) {
    return counted(calloc(count > 0 ? count : 1, item_size));
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    if (count > SIZE_MAX / item_size) {
        return counted(NULL);
    }
    return counted(realloc(block, count > 0 ? count * item_size : 1));
}

char *memory_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_allocate(size, 1), text, size);
}

long memory_allocation_count(void) {
    return atomic_load(&allocation_count);
}
