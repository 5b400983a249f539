// Allocation, growing arrays, and pools of slots that are named by handles.
#pragma once

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

// ---- Allocation
// Allocation that never returns NULL: out of memory, the program says so and exits with 1.
// Readers check their limits first, so that no file can ask for that much. Release with free().

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Zeroed room for `count` items.
#define NEW(Type, count) ((Type *)memory_allocate((size_t)(count), sizeof(Type)))

#define COPY_ITEMS(to, from, count) memory_copy(to, from, (size_t)(count) * sizeof *(to))

void *memory_allocate(size_t count, size_t item_size) __attribute__((returns_nonnull));

// Keeps the block's contents; any new room is not zeroed.
void *memory_resize(void *block, size_t count, size_t item_size) __attribute__((returns_nonnull));

char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

// Like strcmp and a test for a prefix, but A to Z count as a to z.
int compare_ignoring_case(const char *a, const char *b);
bool starts_ignoring_case(const char *text, const char *prefix);

// Like memmove, but an empty range may be NULL.
static inline void memory_copy(void *to, const void *from, size_t size) {
    if (size > 0) {
        memmove(to, from, size);
    }
}

// How many times any thread has asked for memory: tests show with it that a tick asks for none.
long memory_allocation_count(void);

// ---- Dynamic arrays
// A growing array of any type. Zeroed, it is empty and ready:
//
//     typedef ARRAY(Vec3) Vec3Array;
//     Vec3Array points = {0};
//     ARRAY_PUSH(&points, (Vec3){1, 2, 3});
//     ARRAY_FREE(&points);
//
// Setting `count` to 0 empties it and keeps the room, so a warm array allocates nothing. Growing
// moves the items: hold indices, not pointers. The macros work out their arguments more than once.

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count;                                                                                 \
        int capacity;                                                                              \
    }

typedef ARRAY(int) IntArray;
typedef ARRAY(float) FloatArray;
typedef ARRAY(Vec2) Vec2Array;
typedef ARRAY(Vec3) Vec3Array;
typedef ARRAY(unsigned char) ByteArray;

#define ARRAY_RESERVE(array, wanted)                                                               \
    ((array)->items =                                                                              \
         array_reserve((array)->items, &(array)->capacity, wanted, sizeof *(array)->items))

#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),     \
     (array)->count++)

// New items are not zeroed.
#define ARRAY_RESIZE(array, wanted) (ARRAY_RESERVE(array, wanted), (array)->count = (wanted))

#define ARRAY_COPY(to, from)                                                                       \
    (ARRAY_RESIZE(to, (from)->count), COPY_ITEMS((to)->items, (from)->items, (from)->count))

#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

#define ARRAY_FREE(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (array)->count = 0, (array)->capacity = 0)

// At least doubles the room when it grows, so that n pushes copy fewer than 2n items.
static inline void *array_reserve(void *items, int *capacity, int wanted, size_t item_size) {
    if (items != NULL && wanted <= *capacity) {
        return items;
    }
    const int smallest = 8;
    *capacity = max_int(max_int(wanted, smallest), 2 * min_int(*capacity, INT32_MAX / 2));
    return memory_resize(items, (size_t)*capacity, item_size);
}

// ---- Pools with generational handles
// Hands out slots and the handles that name them. The items themselves sit in the owner's own
// array, at the handle's index. Zeroed, a pool is empty and ready.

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
// Moves a handle on to the next that the pool holds; NO_HANDLE moves to the first.
bool pool_next(const Pool *pool, Handle *handle);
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
