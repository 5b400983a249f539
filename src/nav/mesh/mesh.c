#include "nav/mesh/mesh.h"

#include "nav/search/tuned/atlas.h"

enum { LARGEST_CHUNK = 4096, MOST_CELLS = 1 << 20, MOST_THREADS = 256 };

const char *nav_error_text(NavError error) {
    static const char *const TEXTS[] = {
        [NAV_OK] = "no error",
        [NAV_ERROR_OUT_OF_RANGE] = "it lies out of the mesh's range",
        [NAV_ERROR_NO_AREA] = "its outline has no area",
        [NAV_ERROR_NOT_FLAT] = "the sheet's points do not lie in one plane",
        [NAV_ERROR_BAD_VALUE] = "its role, area, height span, rings, cost or radius is not valid",
        [NAV_ERROR_STALE_HANDLE] = "the handle names nothing in this mesh",
    };
    return (unsigned)error < COUNT_OF(TEXTS) ? TEXTS[error] : "unknown error";
}

NavSettings nav_default_settings(void) {
    return (NavSettings){.min = {-512, -512},
                         .max = {512, 512},
                         .chunk_size = 32,
                         .step_height = 0.5F,
                         .height_reach = 4,
                         .threads = 1,
                         .most_chunks = 256};
}

static bool settings_are_valid(const NavSettings *settings) {
    return position_in_range(vec3_from_plan(settings->min, 0)) &&
           position_in_range(vec3_from_plan(settings->max, 0)) &&
           settings->min.x < settings->max.x && settings->min.y < settings->max.y &&
           settings->chunk_size >= 1 && settings->chunk_size <= LARGEST_CHUNK &&
           settings->step_height >= 0 && settings->height_reach >= 0 && settings->threads >= 1 &&
           settings->threads <= MOST_THREADS && settings->build_range >= 0 &&
           settings->build_range <= NAV_RANGE &&
           (settings->build_range == 0 || settings->most_chunks > 0);
}

static int divide_down(int32_t value, int32_t divisor) {
    return (value - wrap_int(value, divisor)) / divisor;
}

static bool lay_grid(NavMesh *mesh) {
    Box bounds = {point_from_world(vec3_from_plan(mesh->settings.min, 0)),
                  point_from_world(vec3_from_plan(mesh->settings.max, 0))};
    int32_t size = to_units((double)mesh->settings.chunk_size);
    mesh->bounds = bounds;
    mesh->cell_size = size;
    mesh->origin =
        (Point){size * divide_down(bounds.min.x, size), size * divide_down(bounds.min.y, size)};
    mesh->columns = (bounds.max.x - mesh->origin.x - 1) / size + 1;
    mesh->rows = (bounds.max.y - mesh->origin.y - 1) / size + 1;
    return (int64_t)mesh->columns * mesh->rows <= MOST_CELLS;
}

NavMesh *nav_mesh_create(const NavSettings *settings) {
    NavMesh *mesh = NEW(NavMesh, 1);
    mesh->settings = *settings;
    if (!settings_are_valid(settings) || !lay_grid(mesh)) {
        free(mesh);
        return NULL;
    }
    mesh->cells = NEW(Cell, mesh->columns * mesh->rows);
    for (int i = 0; i < mesh->columns * mesh->rows; i++) {
        mesh->cells[i].first_member = NO_MEMBER;
    }
    mesh->vacant_member = NO_MEMBER;
    mesh->threads = thread_pool_create(settings->threads);
    mesh->builders = NEW(Builder, settings->threads);
    for (int i = 0; i < settings->threads; i++) {
        chunk_builder_reserve(&mesh->builders[i], WORKING_ROOM);
    }
    ARRAY_RESERVE(&mesh->spare_chunks, WORKING_ROOM);
    return mesh;
}

static void free_items(NavMesh *mesh) {
    for (int i = 0; i < mesh->columns * mesh->rows; i++) {
        chunk_destroy(mesh->cells[i].chunk);
        chunk_destroy(mesh->cells[i].draft);
    }
    for (int i = 0; i < mesh->spare_chunks.count; i++) {
        chunk_destroy(mesh->spare_chunks.items[i]);
    }
    for (int i = 0; i < mesh->shapes.count; i++) {
        ARRAY_FREE(&mesh->shapes.items[i].edges);
    }
    for (int i = 0; i < mesh->settings.threads; i++) {
        chunk_builder_free(&mesh->builders[i]);
    }
}

void nav_mesh_destroy(NavMesh *mesh) {
    if (mesh == NULL) {
        return;
    }
    thread_pool_destroy(mesh->threads);
    free_items(mesh);
    atlas_destroy(mesh->atlas);
    pool_free(&mesh->shape_pool);
    pool_free(&mesh->link_pool);
    ARRAY_FREE(&mesh->shapes);
    ARRAY_FREE(&mesh->trial.edges);
    ARRAY_FREE(&mesh->members);
    ARRAY_FREE(&mesh->links);
    ARRAY_FREE(&mesh->queue);
    ARRAY_FREE(&mesh->drafted);
    ARRAY_FREE(&mesh->built);
    ARRAY_FREE(&mesh->spare_chunks);
    ARRAY_FREE(&mesh->foci);
    free(mesh->builders);
    free(mesh->cells);
    free(mesh);
}

// A box that ends on a border touches the cells on both sides of it.
Box mesh_cells_under(const NavMesh *mesh, Box box) {
    int32_t size = mesh->cell_size;
    return (Box){{max_int(divide_down(box.min.x - mesh->origin.x - 1, size), 0),
                  max_int(divide_down(box.min.y - mesh->origin.y - 1, size), 0)},
                 {min_int(divide_down(box.max.x - mesh->origin.x, size), mesh->columns - 1),
                  min_int(divide_down(box.max.y - mesh->origin.y, size), mesh->rows - 1)}};
}

int mesh_cell_at(const NavMesh *mesh, Point point) {
    if (!box_contains(mesh->bounds, point)) {
        return NO_CELL;
    }
    int column = min_int((point.x - mesh->origin.x) / mesh->cell_size, mesh->columns - 1);
    int row = min_int((point.y - mesh->origin.y) / mesh->cell_size, mesh->rows - 1);
    return mesh_cell_index(mesh, column, row);
}

int mesh_cell_beyond(const NavMesh *mesh, int cell, Border border) {
    int column = cell % mesh->columns + (border == BORDER_MAX_X) - (border == BORDER_MIN_X);
    int row = cell / mesh->columns + (border == BORDER_MAX_Y) - (border == BORDER_MIN_Y);
    bool on_grid = column >= 0 && column < mesh->columns && row >= 0 && row < mesh->rows;
    return on_grid ? mesh_cell_index(mesh, column, row) : NO_CELL;
}

Box mesh_cell_box(const NavMesh *mesh, int cell) {
    Point min = {mesh->origin.x + cell % mesh->columns * mesh->cell_size,
                 mesh->origin.y + cell / mesh->columns * mesh->cell_size};
    return (Box){min, {min.x + mesh->cell_size, min.y + mesh->cell_size}};
}
