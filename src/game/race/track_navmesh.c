#include "game/race/track_navmesh.h"

#include "level/track/features.h"

#include <assert.h>

// One sheet covers as many sections as it can while the road's edges stay this near its own.
// Fewer sheets make every ray, path and rebuild quicker.
#define EDGE_TOLERANCE 0.1F // m
#define BOUNDS_MARGIN 1.0F  // m
#define SLIPPERY_BELOW 0.9F // of normal grip

enum {
    MOST_SECTIONS_IN_SHEET = 24,
    MOST_CHUNKS_ACROSS = 512,
    JUMP_LANES = 3,
    JUMP_SETBACK = 2, // Sections between a link's end and the gap, to leave room for a craft.
};

static bool is_gap(const TrackRoute *route, int section) {
    return (route_section(route, section)->flags & SECTION_GAP) != 0;
}

static TrackArea area_of(const TrackRoute *route, int section) {
    bool slippery = route_section(route, section)->grip < SLIPPERY_BELOW;
    return slippery ? TRACK_AREA_SLIPPERY : TRACK_AREA_ROAD;
}

static bool is_near_chord(Vec3 point, Vec3 from, Vec3 to) {
    Vec3 aside = vec3_on_plane(vec3_sub(point, from), vec3_unit(vec3_sub(to, from)));
    return vec3_length(aside) <= EDGE_TOLERANCE;
}

// Where the banking changes, the four corners do not lie in a plane.
static bool is_twisted(const TrackSection *first, const TrackSection *last) {
    Vec3 normal = vec3_unit(vec3_cross(vec3_sub(last->right_edge, first->left_edge),
                                       vec3_sub(last->left_edge, first->right_edge)));
    return fabsf(vec3_dot(vec3_sub(first->right_edge, first->left_edge), normal)) > EDGE_TOLERANCE;
}

static bool fits_one_sheet(const TrackRoute *route, int from, int to) {
    const TrackSection *first = route_section(route, from);
    const TrackSection *last = route_section(route, to);
    for (int i = from + 1; i < to; i++) {
        const TrackSection *section = route_section(route, i);
        if (is_gap(route, i) || area_of(route, i) != area_of(route, from) ||
            !is_near_chord(section->left_edge, first->left_edge, last->left_edge) ||
            !is_near_chord(section->right_edge, first->right_edge, last->right_edge)) {
            return false;
        }
    }
    return !is_twisted(first, last);
}

static NavError add_sheet(NavMesh *mesh, const Vec3 *corners, int count, TrackArea area) {
    NavShape sheet = nav_outline(corners, count);
    sheet.role = NAV_SHEET;
    sheet.area = (int)area;
    return nav_mesh_add(mesh, &sheet, NULL);
}

// A twisted stretch becomes two triangles. A piece with no area, as at the inside of a hairpin, is
// refused and leaves no hole.
static void add_stretch(NavMesh *mesh, const TrackRoute *route, int from, int to) {
    const TrackSection *first = route_section(route, from);
    const TrackSection *last = route_section(route, to);
    const Vec3 corners[] = {first->left_edge, first->right_edge, last->right_edge, last->left_edge,
                            first->left_edge};
    if (add_sheet(mesh, corners, 4, area_of(route, from)) == NAV_ERROR_NOT_FLAT) {
        add_sheet(mesh, &corners[0], 3, area_of(route, from));
        add_sheet(mesh, &corners[2], 3, area_of(route, from));
    }
}

static void add_jump(NavMesh *mesh, const TrackSection *lip, const TrackSection *landing) {
    for (int lane = 1; lane <= JUMP_LANES; lane++) {
        float across = (float)lane / (JUMP_LANES + 1);
        NavLink link = {.from = vec3_lerp(lip->left_edge, lip->right_edge, across),
                        .to = vec3_lerp(landing->left_edge, landing->right_edge, across)};
        link.cost = vec3_distance(link.from, link.to) + EDGE_TOLERANCE;
        nav_mesh_add_link(mesh, &link, NULL);
    }
}

static int end_of_gap(const TrackRoute *route, int from) {
    int to = from + 1;
    while (to < route_step_count(route) && is_gap(route, to)) {
        to++;
    }
    return to;
}

static int end_of_sheet(const TrackRoute *route, int from) {
    int limit = min_int(route_step_count(route), from + MOST_SECTIONS_IN_SHEET);
    int to = from + 1;
    while (to < limit && fits_one_sheet(route, from, to + 1)) {
        to++;
    }
    return to;
}

static void add_route(NavMesh *mesh, const TrackRoute *route) {
    int from = 0;
    while (from < route_step_count(route)) {
        bool is_jump = is_gap(route, from);
        int to = is_jump ? end_of_gap(route, from) : end_of_sheet(route, from);
        if (is_jump) {
            add_jump(mesh, route_section(route, from - JUMP_SETBACK),
                     route_section(route, to + JUMP_SETBACK));
        } else {
            add_stretch(mesh, route, from, to);
        }
        from = to;
    }
}

static void add_pad(NavMesh *mesh, Transform pose) {
    Vec3 right = quat_rotate(pose.rotation, VEC3_RIGHT);
    NavShape pad =
        nav_rectangle(pose.position, (Vec2){2 * FEATURE_PAD_RADIUS, 2 * FEATURE_PAD_RADIUS},
                      trig_atan2(-right.z, right.x));
    pad.role = NAV_AREA;
    pad.area = TRACK_AREA_PAD;
    nav_mesh_add(mesh, &pad, NULL);
}

NavMesh *track_navmesh_build(const Track *track, const TrackFeatures *features) {
    Aabb bounds = aabb_grow(track->bounds, BOUNDS_MARGIN);
    NavSettings settings = nav_default_settings();
    settings.min = vec3_to_plan(bounds.min);
    settings.max = vec3_to_plan(bounds.max);
    Vec3 size = aabb_size(bounds);
    settings.chunk_size =
        max_float(settings.chunk_size, max_float(size.x, size.z) / MOST_CHUNKS_ACROSS);
    NavMesh *mesh = nav_mesh_create(&settings);
    assert(mesh != NULL); // A track's own limits lie within a mesh's.
    for (int i = 0; i < track->route_count; i++) {
        add_route(mesh, &track->routes[i]);
    }
    for (int i = 0; features != NULL && i < features->count; i++) {
        if (features->items[i].kind == FEATURE_BOOST_PAD) {
            add_pad(mesh, features->items[i].pose);
        }
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return mesh;
}
