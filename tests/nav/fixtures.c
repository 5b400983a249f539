#include "nav/fixtures.h"

#include "base/hash.h"
#include "nav/nav_query.h"

NavMesh *fixture_floor_with(NavSettings settings) {
    NavMesh *mesh = nav_mesh_create(&settings);
    NavShape floor = fixture_box(settings.min.x, settings.min.y, settings.max.x, settings.max.y);
    floor.role = NAV_SHEET;
    ck_assert_int_eq(nav_mesh_add(mesh, &floor, NULL), NAV_OK);
    return mesh;
}

NavMesh *fixture_floor(float half, float chunk_size) {
    NavSettings settings = nav_default_settings();
    settings.min = (Vec2){-half, -half};
    settings.max = (Vec2){half, half};
    settings.chunk_size = chunk_size;
    return fixture_floor_with(settings);
}

Room room_of(NavMesh *mesh) {
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return (Room){mesh, nav_query_create(mesh)};
}

Room room_open(void) {
    return room_of(fixture_floor(20, 8));
}

void room_close(Room room) {
    nav_query_destroy(room.query);
    nav_mesh_destroy(room.mesh);
}

HoverHandle fixture_add(NavMesh *mesh, NavShape shape) {
    HoverHandle handle;
    NavError error = nav_mesh_add(mesh, &shape, &handle);
    ASSERT_THAT(error == NAV_OK, "%s", nav_error_text(error));
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return handle;
}

NavShape fixture_box(float min_x, float min_z, float max_x, float max_z) {
    return nav_rectangle(at((min_x + max_x) / 2, (min_z + max_z) / 2),
                         (Vec2){max_x - min_x, max_z - min_z}, 0);
}

NavShape fixture_area(NavShape shape, int area) {
    shape.role = NAV_AREA;
    shape.area = area;
    return shape;
}

Vec3 fixture_point(Random *random, float half) {
    float x = random_between(random, -half, half);
    return at(x, random_between(random, -half, half));
}

NavShape fixture_awkward_shape(Random *random, float half) {
    Vec3 centre = fixture_point(random, half);
    float width = random_between(random, 0.2F, 8);
    float depth = random_between(random, 0.2F, 4);
    float angle = random_between(random, 0, PI);
    int style = random_below(random, 6);
    if (style >= 3) {
        centre = at(2 * roundf(centre.x / 2), 2 * roundf(centre.z / 2));
        width = 2 * ceilf(width / 2);
        depth = 2 * ceilf(depth / 2);
        const float angles[] = {0, PI / 2, angle * 1e-4F}; // The last leaves slivers.
        angle = angles[style - 3];
    }
    return style == 0 ? nav_circle(centre, depth)
                      : nav_rectangle(centre, (Vec2){width, depth}, angle);
}

NavMesh *fixture_clutter(Random *random, float half, int count) {
    NavMesh *mesh = fixture_floor(half, 8);
    for (int i = 0; i < count; i++) {
        NavShape shape = fixture_awkward_shape(random, half);
        nav_mesh_add(mesh, &shape, NULL);
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}

// Every side of every triangle, cell by cell. Free with ARRAY_FREE.
static SideArray all_sides(const NavMesh *mesh) {
    SideArray sides = {0};
    for (int cell = 0; cell < mesh->columns * mesh->rows; cell++) {
        const Chunk *chunk = mesh->cells[cell].chunk;
        for (int i = 0; chunk != NULL && i < 3 * chunk->triangles.count; i++) {
            ARRAY_PUSH(&sides, (TriangleSide){&chunk->triangles.items[i / 3], i % 3});
        }
    }
    return sides;
}

// Whether a side may run along the edge of a sheet or an area, which the triangulation keeps.
static bool may_be_fixed(const NavMesh *mesh, TriangleSide side) {
    Vec2d middle = vec2d_lerp(vec2d_of(side_from(side)), vec2d_of(side_to(side)), 0.5);
    for (int i = 0; i < mesh->shapes.count; i++) {
        const SegmentArray *edges = &mesh->shapes.items[i].edges;
        for (int k = 0; pool_slot_in_use(&mesh->shape_pool, i) && k < edges->count; k++) {
            if (distance_squared_to_segment(middle, vec2d_of(edges->items[k].from),
                                            vec2d_of(edges->items[k].to)) < SLACK * SLACK) {
                return true;
            }
        }
    }
    return false;
}

void assert_mesh_valid(const NavMesh *mesh) {
    SideArray sides = all_sides(mesh);
    for (int i = 0; i < sides.count; i++) {
        TriangleSide side = sides.items[i];
        const Point *corner = side.triangle->corner;
        ASSERT_THAT(orientation(corner[0], corner[1], corner[2]) > 0, "a triangle has no area");
        ASSERT_THAT(box_contains(mesh_cell_box(mesh, side.triangle->cell), side_from(side)),
                    "a triangle leaves its chunk");
        if (side_is_wall(side)) {
            continue;
        }
        TriangleSide twin = side_across(side);
        ASSERT_THAT(side_across(twin).triangle == side.triangle &&
                        point_equal(side_from(side), side_to(twin)) &&
                        point_equal(side_to(side), side_from(twin)),
                    "neighbours disagree");
        ASSERT_THAT(
            twin.triangle->cell != side.triangle->cell ||
                !in_circle(corner[0], corner[1], corner[2], side_from(side_previous(twin))) ||
                may_be_fixed(mesh, side),
            "an edge is not Delaunay");
    }
    ARRAY_FREE(&sides);
}

uint64_t mesh_hash(const NavMesh *mesh) {
    SideArray sides = all_sides(mesh);
    uint64_t hash = HASH_START;
    for (int i = 0; i < sides.count; i++) {
        TriangleSide side = sides.items[i];
        hash = hash_int(hash_vec3(hash, side_position(side)), side.triangle->area);
        if (!side_is_wall(side)) {
            hash = hash_vec3(hash, side_position(side_previous(side_across(side))));
        }
    }
    ARRAY_FREE(&sides);
    return hash;
}

double mesh_floor_area(const NavMesh *mesh) {
    SideArray sides = all_sides(mesh);
    double area = 0;
    for (int i = 0; i < sides.count; i++) {
        area +=
            vec2d_cross(vec2d_of(side_from(sides.items[i])), vec2d_of(side_to(sides.items[i]))) / 2;
    }
    ARRAY_FREE(&sides);
    return area;
}

static double gap_between(Segment2i a, Segment2i b) {
    Vec2d ends[] = {vec2d_of(a.from), vec2d_of(a.to), vec2d_of(b.from), vec2d_of(b.to)};
    double least = segments_cross(a, b) ? 0 : INFINITY;
    for (int i = 0; i < 4; i++) {
        least = fmin(
            least, distance_squared_to_segment(ends[i], ends[i < 2 ? 2 : 0], ends[i < 2 ? 3 : 1]));
    }
    return sqrt(least);
}

double path_clearance(const NavMesh *mesh, const NavPath *path) {
    SideArray sides = all_sides(mesh);
    double least = INFINITY;
    for (int i = 0; i < sides.count; i++) {
        TriangleSide side = sides.items[i];
        for (int k = 1; side_is_wall(side) && k < path->count; k++) {
            Segment2i segment = {point_from_world(path->points[k - 1]),
                                 point_from_world(path->points[k])};
            least = fmin(least, gap_between(segment, (Segment2i){side_from(side), side_to(side)}));
        }
    }
    ARRAY_FREE(&sides);
    return least;
}
