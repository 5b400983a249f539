// The triangles that craft collide with.
#include "level/track/track_build.h"

#define WALL_FOOTING 1.0F // m below the road, so that nothing slips under a wall

// The corners are indices, counter-clockwise as seen from the front.
static void add_quad(TriangleList *mesh, int a, int b, int c, int d) {
    const int corners[] = {a, b, c, a, c, d};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        ARRAY_PUSH(&mesh->corners, corners[i]);
    }
}

static int add_point(TriangleList *mesh, Vec3 point) {
    ARRAY_PUSH(&mesh->points, point);
    return mesh->points.count - 1;
}

// ---- The road

// Where the road twists, two triangles from edge to edge would make a ridge along their diagonal.
// Narrow strips keep it low, and follow the curve of a half-pipe.
static int strips_for(const TrackRoute *route) {
    const float max_ridge = 0.015F; // m
    const float max_facet = 0.15F;  // rad round a half-pipe
    const int max_for_ridges = 8;
    const int max_for_pipes = 16;
    float ridge = 0;
    float arc = 0;
    for (int i = 0; i < route_step_count(route); i++) {
        const TrackSection *section = route_section(route, i);
        const TrackSection *next = route_section(route, i + 1);
        float twist = section_is_stunt(section) ? vec3_dot(next->right, section->up)
                                                : next->bank - section->bank;
        ridge = max_float(ridge, fabsf(twist) * section_width(section) / 4);
        arc = max_float(arc, section->curl * section_width(section));
    }
    return max_int(min_int(1 + (int)(ridge / max_ridge), max_for_ridges),
                   min_int(1 + (int)(arc / max_facet), max_for_pipes));
}

static void make_road(TriangleList *mesh, const TrackRoute *route) {
    int strips = strips_for(route);
    int first = mesh->points.count;
    for (int i = 0; i < route->sections.count; i++) {
        const TrackSection *section = &route->sections.items[i];
        for (int strip = 0; strip <= strips; strip++) {
            float t = (float)strip / (float)strips;
            add_point(mesh,
                      section_point(section, lerp(-section->left_width, section->right_width, t))
                          .position);
        }
    }
    for (int i = 0; i < route_step_count(route); i++) {
        int near = first + i * (strips + 1);
        int far = first + route_index(route, i + 1) * (strips + 1);
        bool is_gap = (route->sections.items[i].flags & SECTION_GAP) != 0;
        for (int strip = 0; strip < strips && !is_gap; strip++) {
            add_quad(mesh, near + strip, near + strip + 1, far + strip + 1, far + strip);
        }
    }
}

void track_make_road(Track *track) {
    for (int route = 0; route < track->route_count; route++) {
        make_road(&track->road_mesh, &track->routes[route]);
    }
    track->bounds = AABB_EMPTY;
    for (int i = 0; i < track->road_mesh.points.count; i++) {
        track->bounds = aabb_include(track->bounds, track->road_mesh.points.items[i]);
    }
}

// ---- Walls and tunnel roofs

static Vec3 edge_of(const TrackSection *section, bool on_right) {
    return on_right ? section->right_edge : section->left_edge;
}

// How far an edge lies within the other road of a fork; negative where a wall should stand.
static float depth_in_other_road(const Track *track, int route, const TrackSection *section,
                                 bool on_right) {
    float depth = -TRACK_SECTION_SPACING;
    for (int other = 0; other < track->route_count; other++) {
        if (other == route || (section->flags & SECTION_SHARED) == 0) {
            continue;
        }
        TrackPlace place =
            track_locate_on_route(track, other, edge_of(section, on_right), section->lap_distance);
        const TrackRoute *road = &track->routes[other];
        bool is_alongside = road->closed || (place.along > 0 && place.along < road->length);
        if (is_alongside && (route_section(road, place.section)->flags & SECTION_SHARED) != 0) {
            depth = max_float(depth, place.edge_room);
        }
    }
    return depth;
}

static TrackSection section_along(const TrackRoute *route, int index, float t) {
    return t < 1 ? route_blend(route, index, t) : route_blend(route, index + 1, 0);
}

// Adds a wall's foot and top, unless the last panel ended with them; returns the foot's index.
static int add_post(TriangleList *mesh, const TrackSection *section, bool on_right) {
    Vec3 up = section_point(section, on_right ? section->right_width : -section->left_width).up;
    Vec3 foot = vec3_add_scaled(edge_of(section, on_right), up, -WALL_FOOTING);
    int count = mesh->points.count;
    if (count >= 2 && vec3_distance(mesh->points.items[count - 2], foot) == 0) {
        return count - 2;
    }
    add_point(mesh, foot);
    add_point(mesh, vec3_add_scaled(edge_of(section, on_right), up, section->wall_height));
    return count;
}

static void make_panel(Track *track, int route, int index, bool on_right) {
    TrackRoute *road = &track->routes[route];
    if (section_is_open(route_section(road, index), on_right ? 1 : -1)) {
        return;
    }
    float near_depth = depth_in_other_road(track, route, route_section(road, index), on_right);
    float far_depth = depth_in_other_road(track, route, route_section(road, index + 1), on_right);
    if (near_depth >= 0 && far_depth >= 0) {
        road->sections.items[index].flags &=
            ~(unsigned)(on_right ? SECTION_RIGHT_WALL : SECTION_LEFT_WALL);
        return;
    }
    float start = near_depth > 0 ? ramp(0, near_depth, far_depth) : 0;
    float end = far_depth > 0 ? ramp(0, near_depth, far_depth) : 1;
    TrackSection from = section_along(road, index, start);
    TrackSection to = section_along(road, index, end);
    ARRAY_PUSH(&track->walls, (TrackWall){edge_of(&from, on_right), edge_of(&to, on_right), route,
                                          index, on_right});

    int near = add_post(&track->wall_mesh, &from, on_right);
    int far = add_post(&track->wall_mesh, &to, on_right);
    if (on_right && far != near) {
        add_quad(&track->wall_mesh, far, near, near + 1, far + 1);
    } else if (far != near) {
        add_quad(&track->wall_mesh, near, far, far + 1, near + 1);
    }
}

static int add_eaves(TriangleList *mesh, const TrackSection *section) {
    add_point(mesh, vec3_add_scaled(section->left_edge, section->up, TRACK_TUNNEL_HEIGHT));
    add_point(mesh, vec3_add_scaled(section->right_edge, section->up, TRACK_TUNNEL_HEIGHT));
    return mesh->points.count - 2;
}

static void make_roofs(TriangleList *mesh, const TrackRoute *route) {
    for (int i = 0; i < route_step_count(route); i++) {
        if ((route->sections.items[i].flags & SECTION_TUNNEL) != 0) {
            int near = add_eaves(mesh, route_section(route, i));
            int far = add_eaves(mesh, route_section(route, i + 1));
            add_quad(mesh, near, far, far + 1, near + 1);
        }
    }
}

void track_make_walls(Track *track) {
    for (int route = 0; route < track->route_count; route++) {
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < route_step_count(&track->routes[route]); i++) {
                make_panel(track, route, i, side == 1);
            }
        }
        make_roofs(&track->wall_mesh, &track->routes[route]);
    }
}
