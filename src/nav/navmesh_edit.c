// The shapes and links of a navmesh: snapping, adding, replacing and removing them.
#include "nav/navmesh.h"

// ---- Checking and snapping a shape

#define DEFAULT_HEIGHT_SPAN 3.0F // m
#define MIN_SLANT 1e-6F          // rad from square
#define TAN_15_DEGREES 0.26794919F
#define ROOT_3_LESS_1 0.73205081F

enum { CIRCLE_SIDES = 12 };

// A quarter of each polygon that fits round a circle of radius 1; the rest is the same, turned.
static const Vec2 RECTANGLE_QUARTER[] = {{1, 1}};
static const Vec2 CIRCLE_QUARTER[CIRCLE_SIDES / 4] = {
    {1, TAN_15_DEGREES}, {ROOT_3_LESS_1, ROOT_3_LESS_1}, {TAN_15_DEGREES, 1}};

NavShape nav_rectangle(Vec3 centre, Vec2 size, float angle) {
    return (NavShape){.height_span = DEFAULT_HEIGHT_SPAN,
                      .form = NAV_RECTANGLE,
                      .centre = centre,
                      .size = size,
                      .angle = angle};
}

NavShape nav_circle(Vec3 centre, float radius) {
    NavShape circle = nav_rectangle(centre, (Vec2){2 * radius, 2 * radius}, 0);
    circle.form = NAV_CIRCLE;
    return circle;
}

NavShape nav_outline(const Vec3 *points, int count) {
    return (NavShape){.height_span = DEFAULT_HEIGHT_SPAN, .points = points, .point_count = count};
}

// Returns how many points it wrote.
static int trace_form(const NavShape *shape, Vec3 points[CIRCLE_SIDES]) {
    bool round = shape->form == NAV_CIRCLE;
    const Vec2 *quarter = round ? CIRCLE_QUARTER : RECTANGLE_QUARTER;
    int per_quarter = round ? COUNT_OF(CIRCLE_QUARTER) : COUNT_OF(RECTANGLE_QUARTER);
    Vec2 x_axis = {trig_cos(shape->angle), -trig_sin(shape->angle)};
    // Snapping a slanted side could open a crack between two rectangles that should touch.
    bool slanted = !round && fabsf(x_axis.x * x_axis.y) > MIN_SLANT;
    float overlap = slanted && shape->size.x > 0 && shape->size.y > 0 ? 1.0F / UNITS_PER_METRE : 0;
    Vec2 half = {shape->size.x / 2 + overlap, shape->size.y / 2 + overlap};
    for (int i = 0; i < 4 * per_quarter; i++) {
        Vec2 local = quarter[i % per_quarter];
        for (int turn = 0; turn < i / per_quarter; turn++) {
            local = vec2_perpendicular(local);
        }
        Vec2 offset = vec2_add_scaled(vec2_scale(x_axis, local.x * half.x),
                                      vec2_perpendicular(x_axis), local.y * half.y);
        points[i] = vec3_add(shape->centre, vec3_from_plan(offset, 0));
    }
    return 4 * per_quarter;
}

static bool rings_add_up(const NavShape *outline) {
    int left = outline->point_count;
    for (int i = 0; i < outline->ring_count; i++) {
        if (outline->ring_sizes[i] < 1 || outline->ring_sizes[i] > left) {
            return false;
        }
        left -= outline->ring_sizes[i];
    }
    return left == 0;
}

static NavError check_outline(const NavShape *outline) {
    if (outline->points == NULL || outline->point_count < 2) {
        return NAV_ERROR_NO_AREA;
    }
    for (int i = 0; i < outline->point_count; i++) {
        if (!position_in_range(outline->points[i])) {
            return NAV_ERROR_OUT_OF_RANGE;
        }
    }
    bool valid = outline->area >= 0 && outline->area < NAV_AREA_COUNT &&
                 (unsigned)outline->role <= NAV_FENCE && outline->height_span >= 0 &&
                 rings_add_up(outline);
    return valid ? NAV_OK : NAV_ERROR_BAD_VALUE;
}

static void add_ring(MeshShape *shape, const Vec3 *points, int count, bool closed) {
    for (int i = closed ? 0 : 1; i < count; i++) {
        Point from = point_from_world(points[i == 0 ? count - 1 : i - 1]);
        Point to = point_from_world(points[i]);
        if (!point_equal(from, to)) {
            ARRAY_PUSH(&shape->edges,
                       point_before(from, to) ? (Segment2i){from, to} : (Segment2i){to, from});
        }
    }
}

static void measure(MeshShape *shape, const NavShape *outline) {
    Point first = point_from_world(outline->points[0]);
    shape->bounds = (Box2i){first, first};
    shape->low = INFINITY;
    shape->high = -INFINITY;
    for (int i = 0; i < outline->point_count; i++) {
        shape->bounds = box_include(shape->bounds, point_from_world(outline->points[i]));
        shape->low = min_float(shape->low, outline->points[i].y - outline->height_span);
        shape->high = max_float(shape->high, outline->points[i].y + outline->height_span);
    }
}

// Picks three points that are well apart. False if all lie in a line.
static bool spread_triangle(const NavShape *outline, Vec3 corners[3]) {
    Point first = point_from_world(outline->points[0]);
    corners[0] = corners[1] = corners[2] = outline->points[0];
    for (int i = 1; i < outline->point_count; i++) {
        if (point_distance(first, point_from_world(outline->points[i])) >
            point_distance(first, point_from_world(corners[1]))) {
            corners[1] = outline->points[i];
        }
    }
    Point second = point_from_world(corners[1]);
    int64_t largest = 0;
    for (int i = 1; i < outline->point_count; i++) {
        int64_t area = llabs(orientation(first, second, point_from_world(outline->points[i])));
        if (area > largest) {
            largest = area;
            corners[2] = outline->points[i];
        }
    }
    return largest > 0;
}

// The slope g solves g . u = rise along u, for two sides u of the triangle.
static bool fit_plane(MeshShape *sheet, const NavShape *outline, const Vec3 *corners,
                      float flatness) {
    Point origin = point_from_world(corners[0]);
    Vec2d u = vec2d_sub(vec2d_of(point_from_world(corners[1])), vec2d_of(origin));
    Vec2d v = vec2d_sub(vec2d_of(point_from_world(corners[2])), vec2d_of(origin));
    Vec2d mixed = vec2d_sub(vec2d_scale(u, (double)(corners[2].y - corners[0].y)),
                            vec2d_scale(v, (double)(corners[1].y - corners[0].y)));
    sheet->slope = vec2d_to_vec2(vec2d_scale(vec2d_perpendicular(mixed), 1 / vec2d_cross(u, v)));
    sheet->low = 0;
    sheet->low = corners[0].y - sheet_height(sheet, origin);
    for (int i = 0; i < outline->point_count; i++) {
        Vec3 point = outline->points[i];
        if (!(fabsf(sheet_height(sheet, point_from_world(point)) - point.y) <= flatness)) {
            return false;
        }
    }
    return true;
}

static NavError make_from_outline(MeshShape *shape, const NavShape *outline, float flatness) {
    *shape =
        (MeshShape){.edges = shape->edges, .role = outline->role, .area = (uint8_t)outline->area};
    shape->edges.count = 0;
    bool closed = outline->role != NAV_FENCE || outline->form != NAV_OUTLINE;
    const Vec3 *ring = outline->points;
    for (int i = 0; i < outline->ring_count; ring += outline->ring_sizes[i++]) {
        add_ring(shape, ring, outline->ring_sizes[i], closed);
    }
    measure(shape, outline);
    Vec3 corners[3] = {0};
    if (shape->edges.count == 0 || (closed && !spread_triangle(outline, corners))) {
        return NAV_ERROR_NO_AREA;
    }
    if (outline->role == NAV_SHEET && !fit_plane(shape, outline, corners, flatness)) {
        return NAV_ERROR_NOT_FLAT;
    }
    return NAV_OK;
}

// Overwrites `shape`, reusing its array. A sheet may stray `flatness` metres from its plane.
static NavError shape_make(MeshShape *shape, const NavShape *description, float flatness) {
    NavShape outline = *description;
    Vec3 traced[CIRCLE_SIDES];
    if (outline.form != NAV_OUTLINE) {
        if (!(fabsf(outline.angle) <= NAV_RANGE)) {
            return NAV_ERROR_OUT_OF_RANGE;
        }
        outline.point_count = trace_form(description, traced);
        outline.points = traced;
        outline.ring_sizes = NULL;
    }
    if (outline.ring_sizes == NULL) {
        outline.ring_sizes = &outline.point_count;
        outline.ring_count = 1;
    }
    NavError error = check_outline(&outline);
    return error != NAV_OK ? error : make_from_outline(shape, &outline, flatness);
}

static bool shape_equal(const MeshShape *a, const MeshShape *b) {
    return a->role == b->role && a->area == b->area && a->low == b->low && a->high == b->high &&
           a->slope.x == b->slope.x && a->slope.y == b->slope.y &&
           a->edges.count == b->edges.count && soup_equal(a->soup, b->soup) &&
           (a->edges.count == 0 || memcmp(a->edges.items, b->edges.items,
                                          (size_t)a->edges.count * sizeof(Segment2i)) == 0);
}

// The even-odd rule. Counts the edges that pass under the point: an odd number means inside.
bool shape_contains(const MeshShape *shape, Point point) {
    if (!box_contains(shape->bounds, point)) {
        return false;
    }
    bool inside = false;
    for (int i = 0; i < shape->edges.count; i++) {
        Segment2i edge = shape->edges.items[i];
        if (edge.from.x <= point.x && point.x < edge.to.x &&
            orientation(edge.from, edge.to, point) >= 0) {
            inside = !inside;
        }
    }
    return inside;
}

// ---- Edits
// An edit only queues the cells that it touches.

typedef void CellChange(NavMesh *mesh, NavCell *cell, int shape);

static void enter_cell(NavMesh *mesh, NavCell *cell, int shape) {
    int member = mesh->vacant_member;
    if (member == NO_MEMBER) {
        member = ARRAY_PUSH(&mesh->members, (CellEntry){0});
    } else {
        mesh->vacant_member = mesh->members.items[member].next;
    }
    mesh->members.items[member] = (CellEntry){shape, cell->first_member};
    cell->first_member = member;
    cell->sheet_count += mesh->shapes.items[shape].role == NAV_SHEET;
}

static void leave_cell(NavMesh *mesh, NavCell *cell, int shape) {
    CellEntry *members = mesh->members.items;
    int *link = &cell->first_member;
    while (members[*link].shape != shape) {
        link = &members[*link].next;
    }
    int member = *link;
    *link = members[member].next;
    members[member].next = mesh->vacant_member;
    mesh->vacant_member = member;
    cell->sheet_count -= mesh->shapes.items[shape].role == NAV_SHEET;
}

static void change_cells(NavMesh *mesh, int shape, CellChange *change) {
    const MeshShape *changed = &mesh->shapes.items[shape];
    int32_t margin = changed->soup != NULL ? SURFACE_MARGIN : 0;
    Box2i cells = mesh_cells_under(mesh, box_grow(changed->bounds, margin));
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            int index = mesh_cell_index(mesh, column, row);
            NavCell *cell = &mesh->cells[index];
            change(mesh, cell, shape);
            bool wanted = cell->sheet_count > 0 && !mesh_is_streamed(mesh);
            if (wanted || cell->chunk != NULL || cell->pending != NULL) {
                mesh_enqueue(mesh, index);
            }
        }
    }
}

static NavError make_trial(NavMesh *mesh, const NavShape *shape) {
    const float rounding = 0.001F; // m
    NavError error = shape_make(&mesh->trial, shape, mesh->settings.step_height / 2 + rounding);
    bool within = box_contains(mesh->bounds, mesh->trial.bounds.min) &&
                  box_contains(mesh->bounds, mesh->trial.bounds.max);
    return error == NAV_OK && shape->role == NAV_SHEET && !within ? NAV_ERROR_OUT_OF_RANGE : error;
}

// The trial owns the soup until it is accepted or dropped.
static NavError make_soup_trial(NavMesh *mesh, const NavTriangles *triangles) {
    MeshShape *trial = &mesh->trial;
    *trial = (MeshShape){.edges = trial->edges, .role = NAV_SHEET};
    trial->edges.count = 0;
    return soup_create(triangles, mesh->settings.step_height, &trial->soup);
}

// Lists each surface under the cells that it concerns, and gives the shape their bounds.
static void index_soup(const NavMesh *mesh, MeshShape *shape) {
    Soup *soup = shape->soup;
    soup->limits = mesh->bounds;
    shape->bounds = soup->surfaces.items[0].bounds;
    for (int i = 0; i < soup->surfaces.count; i++) {
        Box2i bounds = soup->surfaces.items[i].bounds;
        shape->bounds = box_include(box_include(shape->bounds, bounds.min), bounds.max);
        Box2i cells = mesh_cells_under(mesh, box_grow(bounds, SURFACE_MARGIN));
        for (int row = cells.min.y; row <= cells.max.y; row++) {
            for (int column = cells.min.x; column <= cells.max.x; column++) {
                ARRAY_PUSH(&soup->by_cell, key_of(mesh_cell_index(mesh, column, row), i));
            }
        }
    }
    KeyArray spare = {0};
    keys_sort(&soup->by_cell, &spare);
    ARRAY_FREE(&spare);
}

void mesh_enter_shape(NavMesh *mesh, int slot) {
    if (mesh->shapes.items[slot].soup != NULL) {
        index_soup(mesh, &mesh->shapes.items[slot]);
    }
    change_cells(mesh, slot, enter_cell);
}

static void withdraw_shape(NavMesh *mesh, int slot) {
    change_cells(mesh, slot, leave_cell);
    soup_destroy(mesh->shapes.items[slot].soup);
    mesh->shapes.items[slot].soup = NULL;
}

// A slot keeps its array of edges from one shape to the next.
static void accept_trial(NavMesh *mesh, int slot) {
    MeshShape *shape = &mesh->shapes.items[slot];
    SegmentArray edges = shape->edges;
    ARRAY_COPY(&edges, &mesh->trial.edges);
    *shape = mesh->trial;
    shape->edges = edges;
    mesh_enter_shape(mesh, slot);
}

static void give_handle(Handle *to, Handle handle) {
    if (to != NULL) {
        *to = handle;
    }
}

// These two take the outcome of making the trial, and pass it on.
static NavError add_trial(NavMesh *mesh, NavError error, Handle *handle) {
    if (error != NAV_OK) {
        give_handle(handle, NO_HANDLE);
        return error;
    }
    Handle slot = pool_take(&mesh->shape_pool);
    if (slot.index == mesh->shapes.count) {
        ARRAY_PUSH(&mesh->shapes, (MeshShape){0});
    }
    accept_trial(mesh, slot.index);
    give_handle(handle, slot);
    return NAV_OK;
}

static NavError replace_with_trial(NavMesh *mesh, NavError error, int slot) {
    if (error != NAV_OK) {
        return error;
    }
    if (shape_equal(&mesh->trial, &mesh->shapes.items[slot])) {
        soup_destroy(mesh->trial.soup);
    } else {
        withdraw_shape(mesh, slot);
        accept_trial(mesh, slot);
    }
    return NAV_OK;
}

NavError nav_mesh_add(NavMesh *mesh, const NavShape *shape, Handle *handle) {
    return add_trial(mesh, make_trial(mesh, shape), handle);
}

NavError nav_mesh_add_triangles(NavMesh *mesh, const NavTriangles *triangles, Handle *handle) {
    return add_trial(mesh, make_soup_trial(mesh, triangles), handle);
}

NavError nav_mesh_replace(NavMesh *mesh, Handle handle, const NavShape *shape) {
    if (!pool_holds(&mesh->shape_pool, handle)) {
        return NAV_ERROR_STALE_HANDLE;
    }
    return replace_with_trial(mesh, make_trial(mesh, shape), handle.index);
}

NavError nav_mesh_replace_triangles(NavMesh *mesh, Handle handle, const NavTriangles *triangles) {
    if (!pool_holds(&mesh->shape_pool, handle)) {
        return NAV_ERROR_STALE_HANDLE;
    }
    return replace_with_trial(mesh, make_soup_trial(mesh, triangles), handle.index);
}

NavError nav_mesh_remove(NavMesh *mesh, Handle handle) {
    if (!pool_holds(&mesh->shape_pool, handle)) {
        return NAV_ERROR_STALE_HANDLE;
    }
    withdraw_shape(mesh, handle.index);
    pool_release(&mesh->shape_pool, handle);
    return NAV_OK;
}

// Paths that pass either end of a link that has come or gone are no longer current.
static void announce_link(NavMesh *mesh, const NavLink *link) {
    mesh->revision++;
    const Vec3 ends[] = {link->from, link->to};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        int cell = mesh_cell_at(mesh, point_from_world(ends[i]));
        if (cell != NO_CELL) {
            mesh->cells[cell].changed_at = mesh->revision;
        }
    }
}

NavError nav_mesh_add_link(NavMesh *mesh, const NavLink *link, Handle *handle) {
    give_handle(handle, NO_HANDLE);
    if (!position_in_range(link->from) || !position_in_range(link->to)) {
        return NAV_ERROR_OUT_OF_RANGE;
    }
    if (!(link->cost >= 0 && isfinite(link->cost) && link->largest_radius >= 0)) {
        return NAV_ERROR_BAD_VALUE;
    }
    Handle slot = pool_take(&mesh->link_pool);
    ARRAY_RESIZE(&mesh->links, pool_slot_count(&mesh->link_pool));
    mesh->links.items[slot.index] = *link;
    announce_link(mesh, link);
    give_handle(handle, slot);
    return NAV_OK;
}

NavError nav_mesh_remove_link(NavMesh *mesh, Handle handle) {
    if (!pool_holds(&mesh->link_pool, handle)) {
        return NAV_ERROR_STALE_HANDLE;
    }
    announce_link(mesh, &mesh->links.items[handle.index]);
    pool_release(&mesh->link_pool, handle);
    return NAV_OK;
}
