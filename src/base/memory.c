#include "base/memory.h"

#include <assert.h>
#include <ctype.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

// ---- Allocation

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

static size_t common_length_ignoring_case(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] != '\0' &&
           tolower((unsigned char)a[length]) == tolower((unsigned char)b[length])) {
        length++;
    }
    return length;
}

int compare_ignoring_case(const char *a, const char *b) {
    size_t length = common_length_ignoring_case(a, b);
    return tolower((unsigned char)a[length]) - tolower((unsigned char)b[length]);
}

bool starts_ignoring_case(const char *text, const char *prefix) {
    return prefix[common_length_ignoring_case(text, prefix)] == '\0';
}

long memory_allocation_count(void) {
    return atomic_load(&allocation_count);
}

// ---- Pools

static int vacant_slot(Pool *pool) {
    if (pool->vacant.count > 0) {
        return pool->vacant.items[--pool->vacant.count];
    }
    ARRAY_PUSH(&pool->generations, 0);
    ARRAY_RESERVE(&pool->vacant, pool->generations.count); // So that releasing never allocates.
    return pool->generations.count - 1;
}

Handle pool_take(Pool *pool) {
    int index = vacant_slot(pool);
    pool->generations.items[index]++;
    return pool_handle_at(pool, index);
}

void pool_release(Pool *pool, Handle handle) {
    assert(pool_holds(pool, handle));
    pool->generations.items[handle.index]++;
    ARRAY_PUSH(&pool->vacant, handle.index);
}

bool pool_next(const Pool *pool, Handle *handle) {
    int last = handle_is_none(*handle) ? -1 : clamp_int(handle->index, -1, pool_slot_count(pool));
    for (int i = last + 1; i < pool_slot_count(pool); i++) {
        if (pool_slot_in_use(pool, i)) {
            *handle = pool_handle_at(pool, i);
            return true;
        }
    }
    return false;
}

void pool_copy(Pool *to, const Pool *from) {
    ARRAY_COPY(&to->generations, &from->generations);
    ARRAY_COPY(&to->vacant, &from->vacant);
}

void pool_free(Pool *pool) {
    ARRAY_FREE(&pool->generations);
    ARRAY_FREE(&pool->vacant);
}
