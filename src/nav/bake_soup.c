// Welds a triangle soup, finds its closed solids and its steps, and snaps its triangles.
#include "nav/bake_soup.h"

#include "nav/bake_gaps.h"

#include <float.h>

#define DEFAULT_HEADROOM 2.0F      // m
#define DEFAULT_MAX_SLOPE (PI / 4) // rad
#define SLOPE_TOLERANCE 1e-4       // rad, so that a ramp of just the greatest slope is a floor
#define MIN_TRIANGLE_WIDTH 1e-4    // m; a narrower triangle is a line, and is left out
#define MAX_RISER_WIDTH 0.3        // m in plan: what a stride spans

enum { MAX_TRIANGLES = 1 << 24, MAX_RISER_FACETS = 4 };

NavTriangles nav_triangles(const Vec3 *points, int point_count, const int *corners, int count) {
    return (NavTriangles){.points = points,
                          .point_count = point_count,
                          .corners = corners,
                          .count = count,
                          .pose.rotation.w = 1,
                          .headroom = DEFAULT_HEADROOM,
                          .max_slope = DEFAULT_MAX_SLOPE};
}

// ---- Welding

// A point of the soup. Of several at one place, the triangles use only one.
typedef struct SoupVertex {
    Vec3 position; // m, in the world
    int index;     // In the caller's array.
    int parent;    // Toward the root of its connected component.
    bool is_open;  // At a root: the component has an edge with no partner.
    double volume; // At a root: six times the component's, in m^3.
    float foot;    // m: the highest floor that is reached by going down steep faces,
    float head;    // and the lowest that is reached by going up.
} SoupVertex;

typedef struct WeldedSoup {
    SoupVertex *vertices;
    int *corners;
    int corner_count;
} WeldedSoup;

static int compare_positions(const void *first, const void *second) {
    Vec3 a = ((const SoupVertex *)first)->position;
    Vec3 b = ((const SoupVertex *)second)->position;
    if (a.x != b.x) {
        return a.x < b.x ? -1 : 1;
    }
    if (a.y != b.y) {
        return a.y < b.y ? -1 : 1;
    }
    return (a.z > b.z) - (a.z < b.z);
}

static NavError check_triangles(const NavTriangles *triangles) {
    Quat turn = triangles->pose.rotation;
    float norm = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    const float norm_tolerance = 0.01F;
    if (triangles->points == NULL || triangles->corners == NULL || triangles->count < 1) {
        return NAV_ERROR_NO_AREA;
    }
    bool valid = triangles->count <= MAX_TRIANGLES && fabsf(norm - 1) < norm_tolerance &&
                 triangles->headroom >= 0 && triangles->headroom <= NAV_RANGE &&
                 triangles->max_slope <= PI / 2 && triangles->area >= 0 &&
                 triangles->area < NAV_AREA_COUNT;
    for (int i = 0; valid && i < 3 * triangles->count; i++) {
        valid = triangles->corners[i] >= 0 && triangles->corners[i] < triangles->point_count;
    }
    for (int i = 0; valid && i < triangles->point_count; i++) {
        if (!position_in_range(transform_to_world(triangles->pose, triangles->points[i]))) {
            return NAV_ERROR_OUT_OF_RANGE;
        }
    }
    return valid ? NAV_OK : NAV_ERROR_BAD_TRIANGLES;
}

// Sorting brings equal points together.
static WeldedSoup weld(const NavTriangles *triangles) {
    int count = triangles->point_count;
    SoupVertex *vertices = NEW(SoupVertex, count);
    for (int i = 0; i < count; i++) {
        vertices[i] = (SoupVertex){transform_to_world(triangles->pose, triangles->points[i]), i,
                                   .foot = -INFINITY, .head = INFINITY};
    }
    qsort(vertices, (size_t)count, sizeof *vertices, compare_positions);
    int *welded = NEW(int, count);
    for (int i = 0; i < count; i++) {
        bool repeats = i > 0 && compare_positions(&vertices[i - 1], &vertices[i]) == 0;
        welded[vertices[i].index] = repeats ? welded[vertices[i - 1].index] : i;
        vertices[i].parent = i;
    }
    WeldedSoup soup = {vertices, NEW(int, 3 * triangles->count), 3 * triangles->count};
    for (int i = 0; i < soup.corner_count; i++) {
        soup.corners[i] = welded[triangles->corners[i]];
    }
    free(welded);
    return soup;
}

static SoupVertex *vertex_at(const WeldedSoup *soup, int corner) {
    return &soup->vertices[soup->corners[corner]];
}

static int next_corner(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// ---- Solids
// A connected component is a solid if each edge is run along as often in one direction as in the
// other, and its volume is positive. Anything else is only a surface, which blocks just as well,
// but may leave a patch of floor shut in behind it.

// Union-find, with path halving.
static SoupVertex *component_of(const WeldedSoup *soup, int vertex) {
    SoupVertex *vertices = soup->vertices;
    while (vertices[vertex].parent != vertex) {
        vertices[vertex].parent = vertices[vertices[vertex].parent].parent;
        vertex = vertices[vertex].parent;
    }
    return &vertices[vertex];
}

static void mark_open_components(const WeldedSoup *soup) {
    KeyArray edges = {0};
    KeyArray spare = {0};
    for (int i = 0; i < soup->corner_count; i++) {
        int from = soup->corners[i];
        int to = soup->corners[next_corner(i)];
        if (from != to) { // The lowest bit gives the direction.
            ARRAY_PUSH(&edges, key_of(min_int(from, to), max_int(from, to)) << 1 | (from < to));
        }
    }
    keys_sort(&edges, &spare);
    int balance = 0;
    for (int i = 0; i < edges.count; i++) {
        uint64_t ends = edges.items[i] >> 1;
        balance += edges.items[i] & 1 ? 1 : -1;
        if (i + 1 == edges.count || edges.items[i + 1] >> 1 != ends) {
            component_of(soup, key_first(ends))->is_open |= balance != 0;
            balance = 0;
        }
    }
    ARRAY_FREE(&edges);
    ARRAY_FREE(&spare);
}

// The divergence theorem: the volume is the sum of a . (b x c) / 6 over the triangles.
static void find_solids(const WeldedSoup *soup) {
    for (int i = 0; i < soup->corner_count; i++) {
        int other = component_of(soup, soup->corners[next_corner(i)])->parent;
        component_of(soup, soup->corners[i])->parent = other;
    }
    mark_open_components(soup);
    for (int i = 0; i < soup->corner_count; i += 3) {
        SoupVertex *root = component_of(soup, soup->corners[i]);
        Vec3 a = vec3_sub(vertex_at(soup, i)->position, root->position);
        Vec3 b = vec3_sub(vertex_at(soup, i + 1)->position, root->position);
        Vec3 c = vec3_sub(vertex_at(soup, i + 2)->position, root->position);
        root->volume += (double)vec3_dot(a, vec3_cross(b, c));
    }
}

// ---- Surfaces

// In metres: its least height in plan, which is twice its area over its longest side.
static double plan_width(const SoupSurface *surface) {
    const Point *corner = surface->corner;
    double longest = 0;
    for (int k = 0; k < 3; k++) {
        longest = max_double(longest, point_distance(corner[k], corner[next_corner(k)]));
    }
    double area = (double)orientation(corner[0], corner[1], corner[2]);
    return area > 0 ? area / UNITS_PER_METRE / UNITS_PER_METRE / longest : 0;
}

// The slope g solves g . u = rise along u, for two sides u of the triangle.
void surface_measure(SoupSurface *surface) {
    const Point *corner = surface->corner;
    const float *height = surface->height;
    surface->bounds = box_include(box_of_segment((Segment2i){corner[0], corner[1]}), corner[2]);
    surface->low = min_float(height[0], min_float(height[1], height[2]));
    surface->high = max_float(height[0], max_float(height[1], height[2]));
    bool is_gentle = surface->kind == SURFACE_FLOOR;
    surface->plane =
        (HeightPlane){corner[0], height[0], .low = is_gentle ? -INFINITY : surface->low,
                      .high = is_gentle ? INFINITY : surface->high};
    Vec2d u = vec2d_sub(vec2d_of(corner[1]), vec2d_of(corner[0]));
    Vec2d v = vec2d_sub(vec2d_of(corner[2]), vec2d_of(corner[0]));
    if (vec2d_cross(u, v) > 0) {
        Vec2d mixed = vec2d_sub(vec2d_scale(u, (double)height[2] - (double)height[0]),
                                vec2d_scale(v, (double)height[1] - (double)height[0]));
        surface->plane.slope =
            vec2d_to_vec2(vec2d_scale(vec2d_perpendicular(mixed), 1 / vec2d_cross(u, v)));
    }
}

// Far from the origin, the rounding of a line's points may give it more than the usual width.
static double min_width_at(Vec3 point) {
    double rounding = 2 * (double)(FLT_EPSILON * max_float(fabsf(point.x), fabsf(point.z)));
    return min_double(max_double(rounding, MIN_TRIANGLE_WIDTH), to_metres(MAX_CRACK) / 2);
}

// A triangle that is a line gets the kind SURFACE_KIND_COUNT.
static SoupSurface make_surface(const WeldedSoup *soup, int first, const NavTriangles *triangles) {
    Vec3 a = vertex_at(soup, first)->position;
    Vec3 b = vertex_at(soup, first + 1)->position;
    Vec3 c = vertex_at(soup, first + 2)->position;
    // Seen from above, the plan's counter-clockwise is clockwise.
    bool faces_up = orientation(point_from_world(a), point_from_world(b), point_from_world(c)) < 0;
    const Vec3 ordered[] = {a, faces_up ? c : b, faces_up ? b : c};
    SoupSurface surface = {
        .headroom = triangles->headroom, .area = (uint8_t)triangles->area, .faces_down = !faces_up};
    for (int k = 0; k < 3; k++) {
        surface.corner[k] = point_from_world(ordered[k]);
        surface.height[k] = ordered[k].y;
    }
    const SoupVertex *root = component_of(soup, soup->corners[first]);
    surface.facing = (int8_t)(root->is_open || root->volume <= 0 ? 0 : faces_up ? 1 : -1);

    Vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    float longest =
        max_float(vec3_distance(a, b), max_float(vec3_distance(b, c), vec3_distance(c, a)));
    float slope = trig_atan2(vec3_length((Vec3){normal.x, 0, normal.z}), fabsf(normal.y));
    if ((double)vec3_length(normal) <= min_width_at(a) * (double)longest) {
        surface.kind = SURFACE_KIND_COUNT;
    } else if (plan_width(&surface) <= to_metres(MAX_WALL_WIDTH)) {
        surface.kind = SURFACE_WALL;
    } else {
        bool is_gentle = (double)slope <= (double)triangles->max_slope + SLOPE_TOLERANCE;
        surface.kind = is_gentle ? SURFACE_FLOOR : SURFACE_STEEP;
    }
    return surface;
}

// ---- Risers
// A step's face is often bevelled or rounded, and would leave a strip with no floor. So a steep
// triangle may be walked on if it lies between a floor below and one above, within one step.

static void spread_floor_heights(const WeldedSoup *soup, const SoupSurface *surfaces) {
    for (int i = 0; i < soup->corner_count; i++) {
        SoupVertex *vertex = vertex_at(soup, i);
        if (surfaces[i / 3].kind == SURFACE_FLOOR) {
            vertex->foot = vertex->head = vertex->position.y;
        }
    }
    for (int facet = 0; facet < MAX_RISER_FACETS; facet++) {
        for (int i = 0; i < soup->corner_count; i++) {
            SoupVertex *from = vertex_at(soup, i);
            SoupVertex *to = vertex_at(soup, next_corner(i));
            if (surfaces[i / 3].kind != SURFACE_KIND_COUNT &&
                fabsf(from->position.y - to->position.y) > HEIGHT_TOLERANCE) {
                SoupVertex *lower = from->position.y < to->position.y ? from : to;
                SoupVertex *upper = lower == from ? to : from;
                upper->foot = max_float(upper->foot, lower->foot);
                lower->head = min_float(lower->head, upper->head);
            }
        }
    }
}

static bool is_riser(const WeldedSoup *soup, int first, const SoupSurface *surface, float climb) {
    float foot = INFINITY;
    float head = -INFINITY;
    for (int i = first; i < first + 3; i++) {
        foot = min_float(foot, vertex_at(soup, i)->foot);
        head = max_float(head, vertex_at(soup, i)->head);
    }
    return surface->kind == SURFACE_STEEP && head - foot <= climb + HEIGHT_TOLERANCE &&
           plan_width(surface) <= MAX_RISER_WIDTH;
}

// ---- The soup

NavError soup_create(const NavTriangles *triangles, float climb, Soup **created) {
    *created = NULL;
    NavError error = check_triangles(triangles);
    if (error != NAV_OK) {
        return error;
    }
    Soup *soup = NEW(Soup, 1);
    WeldedSoup welded = weld(triangles);
    find_solids(&welded);
    SoupSurface *surfaces = ARRAY_RESERVE(&soup->surfaces, triangles->count);
    for (int i = 0; i < triangles->count; i++) {
        surfaces[i] = make_surface(&welded, 3 * i, triangles);
    }
    spread_floor_heights(&welded, surfaces);
    for (int i = 0; i < triangles->count; i++) {
        SoupSurface surface = surfaces[i];
        if (surface.kind != SURFACE_KIND_COUNT) {
            surface.kind = is_riser(&welded, 3 * i, &surface, climb) ? SURFACE_RISER : surface.kind;
            surface_measure(&surface);
            surfaces[soup->surfaces.count++] = surface;
        }
    }
    free(welded.vertices);
    free(welded.corners);
    if (soup->surfaces.count == 0) {
        soup_destroy(soup);
        return NAV_ERROR_NO_AREA;
    }
    soup_bridge_gaps(soup, climb);
    *created = soup;
    return NAV_OK;
}

static bool surface_equal(const SoupSurface *a, const SoupSurface *b) {
    bool equal = a->headroom == b->headroom && a->kind == b->kind && a->area == b->area &&
                 a->facing == b->facing && a->faces_down == b->faces_down;
    for (int k = 0; k < 3; k++) {
        equal = equal && point_equal(a->corner[k], b->corner[k]) && a->height[k] == b->height[k];
    }
    return equal;
}

bool soup_equal(const Soup *a, const Soup *b) {
    if (a == NULL || b == NULL) {
        return a == b;
    }
    bool equal = a->surfaces.count == b->surfaces.count;
    for (int i = 0; equal && i < a->surfaces.count; i++) {
        equal = surface_equal(&a->surfaces.items[i], &b->surfaces.items[i]);
    }
    return equal;
}

void soup_destroy(Soup *soup) {
    if (soup != NULL) {
        ARRAY_FREE(&soup->surfaces);
        ARRAY_FREE(&soup->by_cell);
        free(soup);
    }
}
