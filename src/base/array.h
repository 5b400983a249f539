// A growing array of any type. Zeroed, it is empty and ready:
//
//     typedef ARRAY(Vec3) Vec3Array;
//     Vec3Array points = {0};
//     ARRAY_PUSH(&points, (Vec3){1, 2, 3});
//     ARRAY_FREE(&points);
//
// Setting `count` to 0 empties it and keeps the room, so a warm array allocates nothing. Growing
// moves the items: hold indices, not pointers. The macros work out their arguments more than once.
#pragma once

#include "base/memory.h"
#include "base/vector.h"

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
