#include "base/pool.h"

#include <assert.h>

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

void pool_copy(Pool *to, const Pool *from) {
    ARRAY_COPY(&to->generations, &from->generations);
    ARRAY_COPY(&to->vacant, &from->vacant);
}

void pool_free(Pool *pool) {
    ARRAY_FREE(&pool->generations);
    ARRAY_FREE(&pool->vacant);
}
