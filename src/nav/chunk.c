#include "nav/chunk.h"

enum { NO_REGION = -1, DEFAULT_TRIANGLES = 256, DEFAULT_SEAMS = 32 };

static Side side_of(Seam seam) {
    return (Side){seam.triangle, seam.index};
}

static bool is_free(Seam seam) {
    return side_is_wall(side_of(seam)) && (seam.triangle->fenced >> seam.index & 1) == 0;
}

static float middle_height(Seam seam) {
    return (seam.triangle->height[seam.index] + seam.triangle->height[after(seam.index)]) / 2;
}

void seam_try_join(Seam a, Seam b, float step_height) {
    if (is_free(a) && is_free(b) && fabsf(middle_height(a) - middle_height(b)) <= step_height) {
        a.triangle->across[a.index] = b.triangle;
        a.triangle->back[a.index] = (uint8_t)b.index;
        b.triangle->across[b.index] = a.triangle;
        b.triangle->back[b.index] = (uint8_t)a.index;
    }
}

static void cut_seams(const SeamArray *seams) {
    for (int i = 0; i < seams->count; i++) {
        seams->items[i].triangle->across[seams->items[i].index] = NULL;
    }
}

void chunk_stitch(Chunk *chunk, Border border, Chunk *neighbour, float step_height) {
    const SeamArray *ours = &chunk->seams[border];
    cut_seams(ours);
    if (neighbour == NULL) {
        return;
    }
    const SeamArray *theirs = &neighbour->seams[border ^ 1];
    cut_seams(theirs);
    for (int i = 0; i < ours->count; i++) {
        Point from = side_from(side_of(ours->items[i]));
        for (int j = 0; j < theirs->count; j++) {
            if (point_equal(from, side_to(side_of(theirs->items[j])))) {
                seam_try_join(ours->items[i], theirs->items[j], step_height);
            }
        }
    }
}

static void flood_region(Chunk *chunk, int first, IntArray *stack) {
    Triangle *triangles = chunk->triangles.items;
    triangles[first].region = first;
    ARRAY_PUSH(stack, first);
    while (stack->count > 0) {
        const Triangle *triangle = &triangles[stack->items[--stack->count]];
        for (int k = 0; k < 3; k++) {
            Triangle *neighbour = triangle->across[k];
            if (neighbour != NULL && neighbour->region == NO_REGION) {
                neighbour->region = first;
                ARRAY_PUSH(stack, (int)(neighbour - triangles));
            }
        }
    }
}

// BORDER_COUNT for a side that is on none.
static Border border_under(Side side, Box box) {
    Point from = side_from(side);
    Point to = side_to(side);
    if (from.x == to.x && (from.x == box.min.x || from.x == box.max.x)) {
        return from.x == box.min.x ? BORDER_MIN_X : BORDER_MAX_X;
    }
    if (from.y == to.y && (from.y == box.min.y || from.y == box.max.y)) {
        return from.y == box.min.y ? BORDER_MIN_Y : BORDER_MAX_Y;
    }
    return BORDER_COUNT;
}

static void list_seams(Chunk *chunk, Triangle *triangle, Box box) {
    for (int k = 0; k < 3; k++) {
        Seam seam = {triangle, k};
        Border border = is_free(seam) ? border_under(side_of(seam), box) : BORDER_COUNT;
        if (border != BORDER_COUNT) {
            ARRAY_PUSH(&chunk->seams[border], seam);
        }
    }
}

void chunk_survey(Chunk *chunk, Box box, IntArray *stack) {
    chunk->areas = 0;
    for (int border = 0; border < BORDER_COUNT; border++) {
        chunk->seams[border].count = 0;
    }
    for (int i = 0; i < chunk->triangles.count; i++) {
        Triangle *triangle = &chunk->triangles.items[i];
        triangle->region = NO_REGION;
        chunk->areas |= 1U << triangle->area;
        list_seams(chunk, triangle, box);
    }
    for (int i = 0; i < chunk->triangles.count; i++) {
        if (chunk->triangles.items[i].region == NO_REGION) {
            flood_region(chunk, i, stack);
        }
    }
}

Chunk *chunk_create(void) {
    Chunk *chunk = NEW(Chunk, 1);
    ARRAY_RESERVE(&chunk->triangles, DEFAULT_TRIANGLES);
    for (int border = 0; border < BORDER_COUNT; border++) {
        ARRAY_RESERVE(&chunk->seams[border], DEFAULT_SEAMS);
    }
    return chunk;
}

size_t chunk_bytes(const Chunk *chunk) {
    size_t bytes = sizeof *chunk + (size_t)chunk->triangles.capacity * sizeof(Triangle);
    for (int border = 0; border < BORDER_COUNT; border++) {
        bytes += (size_t)chunk->seams[border].capacity * sizeof(Seam);
    }
    return bytes;
}

void chunk_destroy(Chunk *chunk) {
    if (chunk == NULL) {
        return;
    }
    ARRAY_FREE(&chunk->triangles);
    for (int border = 0; border < BORDER_COUNT; border++) {
        ARRAY_FREE(&chunk->seams[border]);
    }
    free(chunk);
}

// Each corner's height counts in proportion to the area opposite it.
float triangle_height(const Triangle *triangle, Point point) {
    const Point *corner = triangle->corner;
    const float *height = triangle->height;
    float whole = (float)orientation(corner[0], corner[1], corner[2]);
    float rise = (height[1] - height[0]) * (float)orientation(corner[2], corner[0], point) +
                 (height[2] - height[0]) * (float)orientation(corner[0], corner[1], point);
    return height[0] + rise / whole;
}
