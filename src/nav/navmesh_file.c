// A navmesh as bytes: its settings, shapes and links, and the chunks that were built from them.
#include "base/archive.h"
#include "nav/navmesh.h"

#define MAGIC "HOVERNAV"

enum { NAVMESH_VERSION = 1, NO_NEIGHBOUR = -1 };

#define MAX_COORDINATE (NAV_RANGE * UNITS_PER_METRE) // units

static Point transfer_point(Archive *archive, Point point) {
    point.x = transfer_int(archive, point.x, -MAX_COORDINATE, MAX_COORDINATE);
    point.y = transfer_int(archive, point.y, -MAX_COORDINATE, MAX_COORDINATE);
    return point;
}

// ---- Records

static NavSettings transfer_settings(Archive *archive, NavSettings settings) {
    TRANSFER_FLOATS(archive, &settings.min.x, &settings.min.y, &settings.max.x, &settings.max.y,
                    &settings.chunk_size, &settings.step_height, &settings.height_reach,
                    &settings.build_range);
    settings.threads = transfer_int(archive, settings.threads, 1, INT32_MAX);
    settings.most_chunks = transfer_int(archive, settings.most_chunks, INT32_MIN, INT32_MAX);
    return settings;
}

static Vec3 transfer_offset(Archive *archive, Vec3 offset) {
    TRANSFER_FLOATS(archive, &offset.x, &offset.y, &offset.z);
    require(archive, isfinite(offset.x) && isfinite(offset.y) && isfinite(offset.z));
    return offset;
}

// The handles that were given out stay good. `pool` is empty when loading.
static void transfer_pool(Archive *archive, Pool *pool) {
    int count = transfer_count(archive, pool_slot_count(pool));
    for (int i = 0; i < count; i++) {
        if (archive->in == NULL) {
            transfer_word(archive, pool->generations.items[i]);
            continue;
        }
        ARRAY_PUSH(&pool->generations, transfer_word(archive, 0));
        if (!pool_slot_in_use(pool, i)) {
            ARRAY_PUSH(&pool->vacant, i);
        }
    }
}

static SoupSurface transfer_surface(Archive *archive, SoupSurface surface) {
    for (int k = 0; k < 3; k++) {
        surface.corner[k] = transfer_point(archive, surface.corner[k]);
        surface.height[k] = transfer_float(archive, surface.height[k]);
        require(archive, fabsf(surface.height[k]) <= NAV_RANGE);
    }
    surface.headroom = transfer_float(archive, surface.headroom);
    surface.kind = (uint8_t)transfer_int(archive, surface.kind, 0, SURFACE_KIND_COUNT - 1);
    surface.area = (uint8_t)transfer_int(archive, surface.area, 0, NAV_AREA_COUNT - 1);
    surface.facing = (int8_t)transfer_int(archive, surface.facing, -1, 1);
    surface.faces_down = transfer_int(archive, surface.faces_down, 0, 1) == 1;
    surface.shared = (uint8_t)transfer_int(archive, surface.shared, 0, ALL_SIDES);
    require(archive, surface.headroom >= 0 && surface.headroom <= NAV_RANGE);
    return surface;
}

static Segment2i transfer_edge(Archive *archive, Segment2i edge) {
    edge.from = transfer_point(archive, edge.from);
    edge.to = transfer_point(archive, edge.to);
    require(archive, point_before(edge.from, edge.to));
    return edge;
}

// All of a shape but its edges and its surfaces.
static MeshShape transfer_shape(Archive *archive, MeshShape shape) {
    shape.role = (NavRole)transfer_int(archive, (int)shape.role, 0, NAV_FENCE);
    shape.area = (uint8_t)transfer_int(archive, shape.area, 0, NAV_AREA_COUNT - 1);
    shape.bounds.min = transfer_point(archive, shape.bounds.min);
    shape.bounds.max = transfer_point(archive, shape.bounds.max);
    TRANSFER_FLOATS(archive, &shape.low, &shape.high, &shape.slope.x, &shape.slope.y);
    require(archive,
            shape.role != NAV_SHEET || isfinite(shape.low + shape.slope.x + shape.slope.y));
    return shape;
}

static NavLink transfer_link(Archive *archive, NavLink link) {
    TRANSFER_FLOATS(archive, &link.from.x, &link.from.y, &link.from.z, &link.to.x, &link.to.y,
                    &link.to.z, &link.cost, &link.largest_radius);
    link.two_way = transfer_int(archive, link.two_way, 0, 1) == 1;
    require(archive, position_in_range(link.from) && position_in_range(link.to) && link.cost >= 0 &&
                         isfinite(link.cost) && link.largest_radius >= 0);
    return link;
}

// A neighbour is 3 x its number in the chunk + its own number for the side. Those in other chunks
// are found again by stitching.
static NavTriangle transfer_triangle(Archive *archive, const Chunk *chunk, NavTriangle triangle,
                                     Box2i box) {
    for (int k = 0; k < 3; k++) {
        Point *corner = &triangle.corner[k];
        corner->x = transfer_int(archive, corner->x, box.min.x, box.max.x);
        corner->y = transfer_int(archive, corner->y, box.min.y, box.max.y);
        triangle.height[k] = transfer_float(archive, triangle.height[k]);
        require(archive, isfinite(triangle.height[k]));
        const NavTriangle *across = triangle.across[k];
        int side = across == NULL || across->cell != triangle.cell
                       ? NO_NEIGHBOUR
                       : 3 * (int)(across - chunk->triangles.items) + triangle.back[k];
        side = transfer_int(archive, side, NO_NEIGHBOUR, 3 * chunk->triangles.count - 1);
        triangle.across[k] = side == NO_NEIGHBOUR ? NULL : &chunk->triangles.items[side / 3];
        triangle.back[k] = (uint8_t)(side == NO_NEIGHBOUR ? 0 : side % 3);
    }
    triangle.area = (uint8_t)transfer_int(archive, triangle.area, 0, NAV_AREA_COUNT - 1);
    triangle.fenced = (uint8_t)transfer_int(archive, triangle.fenced, 0, ALL_SIDES);
    triangle.faces_down = transfer_int(archive, triangle.faces_down, 0, 1) == 1;
    require(archive, orientation(triangle.corner[0], triangle.corner[1], triangle.corner[2]) > 0);
    return triangle;
}

// ---- Saving

static void save_shape(Archive *archive, const MeshShape *shape) {
    transfer_shape(archive, *shape);
    transfer_count(archive, shape->edges.count);
    for (int i = 0; i < shape->edges.count; i++) {
        transfer_edge(archive, shape->edges.items[i]);
    }
    int surfaces = shape->soup == NULL ? 0 : shape->soup->surfaces.count;
    transfer_count(archive, surfaces);
    for (int i = 0; i < surfaces; i++) {
        transfer_surface(archive, shape->soup->surfaces.items[i]);
    }
}

// A chunk that an edit has outdated is left out, and is built when the mesh is loaded.
static void save_chunks(Archive *archive, const NavMesh *mesh) {
    for (int index = 0; index < mesh->columns * mesh->rows; index++) {
        const NavCell *cell = &mesh->cells[index];
        if (cell->chunk == NULL || cell->pending != NULL || cell->queued) {
            continue;
        }
        transfer_word(archive, (uint32_t)index);
        transfer_count(archive, cell->chunk->triangles.count);
        for (int i = 0; i < cell->chunk->triangles.count; i++) {
            transfer_triangle(archive, cell->chunk, cell->chunk->triangles.items[i],
                              mesh_cell_box(mesh, index));
        }
    }
    transfer_word(archive, (uint32_t)NO_CELL);
}

static void save_mesh(Archive *archive, const NavMesh *mesh) {
    transfer_word(archive, NAVMESH_VERSION);
    transfer_settings(archive, mesh->settings);
    transfer_offset(archive, mesh->world_offset);
    Pool shapes = mesh->shape_pool;
    transfer_pool(archive, &shapes);
    for (Handle shape = NO_HANDLE; pool_next(&shapes, &shape);) {
        save_shape(archive, &mesh->shapes.items[shape.index]);
    }
    Pool links = mesh->link_pool;
    transfer_pool(archive, &links);
    for (Handle link = NO_HANDLE; pool_next(&links, &link);) {
        transfer_link(archive, mesh->links.items[link.index]);
    }
    save_chunks(archive, mesh);
}

size_t nav_mesh_save(const NavMesh *mesh, void *bytes, size_t capacity) {
    Archive measure = {.at = MAGIC_SIZE};
    save_mesh(&measure, mesh);
    size_t size = measure.at + HASH_SIZE;
    if (bytes != NULL && size <= capacity) {
        Archive archive = {bytes, .size = size, .at = MAGIC_SIZE};
        save_mesh(&archive, mesh);
        archive_seal(&archive, MAGIC);
    }
    return size;
}

// ---- Loading

static void load_shape(Archive *archive, NavMesh *mesh, int slot) {
    MeshShape *shape = &mesh->shapes.items[slot];
    *shape = transfer_shape(archive, *shape);
    for (int left = transfer_count(archive, 0); left > 0 && !archive->failed; left--) {
        ARRAY_PUSH(&shape->edges, transfer_edge(archive, (Segment2i){0}));
    }
    int surfaces = transfer_count(archive, 0);
    shape->soup = surfaces > 0 ? NEW(Soup, 1) : NULL;
    for (int i = 0; i < surfaces && !archive->failed; i++) {
        SoupSurface surface = transfer_surface(archive, (SoupSurface){0});
        surface_measure(&surface);
        ARRAY_PUSH(&shape->soup->surfaces, surface);
    }
    if (!archive->failed) {
        mesh_enter_shape(mesh, slot);
    }
}

static bool neighbours_agree(const NavTriangle *triangle) {
    for (TriangleSide side = {triangle, 0}; side.index < 3; side.index++) {
        TriangleSide other = side_across(side);
        if (other.triangle != NULL &&
            (side_across(other).triangle != triangle || side_across(other).index != side.index ||
             !point_equal(side_from(side), side_to(other)))) {
            return false;
        }
    }
    return true;
}

static void load_chunk(Archive *archive, NavMesh *mesh, int index) {
    Chunk *chunk = chunk_create();
    mesh->cells[index].pending = chunk;
    mesh->cells[index].queued = false;
    ARRAY_PUSH(&mesh->pending_cells, index);
    int count = transfer_count(archive, 0);
    ARRAY_RESIZE(&chunk->triangles, count);
    for (int i = 0; i < count && !archive->failed; i++) {
        chunk->triangles.items[i] =
            transfer_triangle(archive, chunk, triangle_in_cell(index), mesh_cell_box(mesh, index));
    }
    for (int i = 0; i < count && !archive->failed; i++) {
        require(archive, neighbours_agree(&chunk->triangles.items[i]));
    }
    if (!archive->failed) {
        chunk_label(chunk, mesh_cell_box(mesh, index), &mesh->builders[0].face);
    }
}

static void load_chunks(Archive *archive, NavMesh *mesh) {
    for (int previous = NO_CELL; !archive->failed;) {
        int index = transfer_int(archive, 0, NO_CELL, mesh->columns * mesh->rows - 1);
        if (index == NO_CELL) {
            break;
        }
        require(archive, index > previous);
        if (!archive->failed) {
            load_chunk(archive, mesh, index);
        }
        previous = index;
    }
    int kept = 0;
    for (int i = 0; i < mesh->queue.count; i++) {
        mesh->queue.items[kept] = mesh->queue.items[i];
        kept += mesh->cells[mesh->queue.items[i]].queued;
    }
    mesh->queue.count = kept;
}

static NavMesh *load_mesh(Archive *archive) {
    NavSettings settings = transfer_settings(archive, (NavSettings){0});
    NavMesh *mesh = archive->failed ? NULL : nav_mesh_create(&settings);
    if (mesh == NULL) {
        return NULL;
    }
    mesh->world_offset = transfer_offset(archive, VEC3_ZERO);
    transfer_pool(archive, &mesh->shape_pool);
    for (int slot = 0; slot < pool_slot_count(&mesh->shape_pool) && !archive->failed; slot++) {
        ARRAY_PUSH(&mesh->shapes, (MeshShape){0});
        if (pool_slot_in_use(&mesh->shape_pool, slot)) {
            load_shape(archive, mesh, slot);
        }
    }
    transfer_pool(archive, &mesh->link_pool);
    for (int slot = 0; slot < pool_slot_count(&mesh->link_pool) && !archive->failed; slot++) {
        bool in_use = pool_slot_in_use(&mesh->link_pool, slot);
        ARRAY_PUSH(&mesh->links, in_use ? transfer_link(archive, (NavLink){0}) : (NavLink){0});
    }
    load_chunks(archive, mesh);
    if (archive->failed || archive->at != archive->size) {
        nav_mesh_destroy(mesh);
        return NULL;
    }
    mesh_commit_pending(mesh);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}

NavError nav_mesh_load(const void *bytes, size_t size, NavMesh **mesh) {
    *mesh = NULL;
    Archive archive = archive_open(bytes, size, MAGIC);
    if (archive.failed) {
        return NAV_ERROR_DAMAGED;
    }
    if (transfer_word(&archive, 0) != NAVMESH_VERSION) {
        return NAV_ERROR_UNKNOWN_VERSION;
    }
    *mesh = load_mesh(&archive);
    return *mesh != NULL ? NAV_OK : NAV_ERROR_DAMAGED;
}

Vec3 nav_mesh_offset(const NavMesh *mesh) {
    return mesh->world_offset;
}
