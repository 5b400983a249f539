// A grid's free cells as sheets: one for each chunk, outlined along the sides of its cells.
#include "io/nav/grid_map.h"

enum { DIRECTIONS = 4 };

static const int STEP_X[DIRECTIONS] = {1, 0, -1, 0};
static const int STEP_Y[DIRECTIONS] = {0, 1, 0, -1};

typedef struct Block {
    const GridMap *map;
    int x, y, size;
    ByteArray exits; // For each corner of a cell, a bit for each direction that the outline takes.
    Vec3Array points;
    IntArray ring_sizes;
} Block;

static bool is_free(const GridMap *map, int x, int y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height && map->free[y * map->width + x];
}

static bool is_in_sheet(const Block *block, int x, int y) {
    return x >= 0 && y >= 0 && x < block->size && y < block->size &&
           is_free(block->map, block->x + x, block->y + y);
}

static unsigned char *exits_at(const Block *block, int x, int y) {
    return &block->exits.items[y * (block->size + 1) + x];
}

// The outline runs between two cells wherever one is free and the other is not.
static void find_exits(Block *block, int x, int y) {
    const bool round[DIRECTIONS] = {is_in_sheet(block, x, y - 1), is_in_sheet(block, x, y),
                                    is_in_sheet(block, x - 1, y), is_in_sheet(block, x - 1, y - 1)};
    unsigned exits = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        exits |= (unsigned)(round[way] != round[(way + 1) % DIRECTIONS]) << way;
    }
    *exits_at(block, x, y) = (unsigned char)exits;
}

static int first_way(unsigned exits) {
    int way = 0;
    while (way < DIRECTIONS - 1 && (exits >> way & 1) == 0) {
        way++;
    }
    return way;
}

// Uses up the outline from a corner, straight on where it can, until it is back there.
static void trace_ring(Block *block, int x, int y) {
    int first = block->points.count;
    int way = 0;
    while (*exits_at(block, x, y) != 0) {
        unsigned char *exits = exits_at(block, x, y);
        if (block->points.count == first || (*exits >> way & 1) == 0) {
            ARRAY_PUSH(&block->points, (Vec3){(float)(block->x + x), 0, (float)(block->y + y)});
            way = first_way(*exits);
        }
        *exits ^= (unsigned char)(1 << way);
        x += STEP_X[way];
        y += STEP_Y[way];
        *exits_at(block, x, y) ^= (unsigned char)(1 << (way + 2) % DIRECTIONS);
    }
    if (block->points.count > first) {
        ARRAY_PUSH(&block->ring_sizes, block->points.count - first);
    }
}

static void add_block(NavMesh *mesh, Block *block) {
    int side = block->size + 1;
    ARRAY_RESIZE(&block->exits, side * side);
    block->points.count = 0;
    block->ring_sizes.count = 0;
    for (int i = 0; i < side * side; i++) {
        find_exits(block, i % side, i / side);
    }
    for (int i = 0; i < side * side; i++) {
        trace_ring(block, i % side, i / side);
    }
    NavShape sheet = nav_outline(block->points.items, block->points.count);
    sheet.role = NAV_SHEET;
    sheet.ring_sizes = block->ring_sizes.items;
    sheet.ring_count = block->ring_sizes.count;
    nav_mesh_add(mesh, &sheet, NULL); // A block with no free cell has no area, and adds nothing.
}

NavMesh *grid_map_mesh(const GridMap *map, int chunk_cells) {
    NavSettings settings = nav_default_settings();
    settings.min = (Vec2){0, 0};
    settings.max = (Vec2){(float)map->width, (float)map->height};
    settings.chunk_size = (float)chunk_cells;
    NavMesh *mesh = nav_mesh_create(&settings);
    Block block = {map, .size = chunk_cells};
    for (block.y = 0; block.y < map->height; block.y += chunk_cells) {
        for (block.x = 0; block.x < map->width; block.x += chunk_cells) {
            add_block(mesh, &block);
        }
    }
    ARRAY_FREE(&block.exits);
    ARRAY_FREE(&block.points);
    ARRAY_FREE(&block.ring_sizes);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}

bool grid_map_denies(const GridMap *map, Vec2 point) {
    int x = (int)point.x;
    int y = (int)point.y;
    return (float)x == point.x && (float)y == point.y && !is_free(map, x, y) &&
           !is_free(map, x - 1, y - 1) && is_free(map, x - 1, y) && is_free(map, x, y - 1);
}
