// Hands out slots and the handles that name them. The items themselves sit in the owner's own
// array, at the handle's index. Zeroed, a pool is empty and ready.
#pragma once

#include "base/array.h"

typedef HoverHandle Handle;

#define NO_HANDLE ((Handle){0, 0})

typedef struct Pool {
    // A slot's generation goes up when it is taken and when it is released: odd means in use.
    ARRAY(uint32_t) generations;
    IntArray vacant;
} Pool;

// Reuses a vacant slot, or else adds one at the end.
Handle pool_take(Pool *pool);
void pool_release(Pool *pool, Handle handle);
void pool_copy(Pool *to, const Pool *from);
void pool_free(Pool *pool);

static inline int pool_slot_count(const Pool *pool) {
    return pool->generations.count;
}

static inline bool pool_slot_in_use(const Pool *pool, int index) {
    return pool->generations.items[index] % 2 == 1;
}

static inline Handle pool_handle_at(const Pool *pool, int index) {
    return (Handle){index, pool->generations.items[index]};
}

// False for a stale handle, and for one that was never given out.
static inline bool pool_holds(const Pool *pool, Handle handle) {
    return handle.index >= 0 && handle.index < pool_slot_count(pool) &&
           pool_slot_in_use(pool, handle.index) &&
           pool->generations.items[handle.index] == handle.generation;
}

static inline bool handle_equal(Handle a, Handle b) {
    return a.index == b.index && a.generation == b.generation;
}

static inline bool handle_is_none(Handle handle) {
    return handle.generation == 0;
}
