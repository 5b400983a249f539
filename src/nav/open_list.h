// The open list of a search: a binary heap that gives up its smallest key first.
#pragma once

#include "base/memory.h"

typedef struct HeapEntry {
    double key;
    int item;
} HeapEntry;

typedef ARRAY(HeapEntry) Heap;

static inline void heap_push(Heap *heap, double key, int item) {
    int at = ARRAY_PUSH(heap, (HeapEntry){0});
    for (; at > 0 && key < heap->items[(at - 1) / 2].key; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = (HeapEntry){key, item};
}

// The heap must not be empty.
static inline HeapEntry heap_pop(Heap *heap) {
    HeapEntry *items = heap->items;
    HeapEntry least = items[0];
    HeapEntry last = items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1].key < items[child].key;
        if (items[child].key >= last.key) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = last;
    return least;
}
