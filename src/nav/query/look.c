// What can be seen from a point, by triangular expansion (Bungiu, Hemmer, Hershberger, Huang and
// Kroeller): a cone of sight passes from triangle to triangle, and each vertex within it splits it.
#include "nav/query/probe.h"

// A bit for each limit of the window that a point is beyond. An edge whose ends are both beyond
// the same limit lies wholly outside.
static inline unsigned limits_passed(const Window *window, Point point) {
    if (window == NULL) {
        return 0;
    }
    const HalfPlane *sides = window->sides;
    return (unsigned)((point.x < window->box.min.x) | (point.x > window->box.max.x) << 1 |
                      (point.y < window->box.min.y) << 2 | (point.y > window->box.max.y) << 3 |
                      (plan_dot(sides[0].normal, plan_of(point)) < sides[0].offset) << 4 |
                      (plan_dot(sides[1].normal, plan_of(point)) < sides[1].offset) << 5);
}

static inline void note_border(Probe *probe, Side side, const Window *window) {
    if (window != NULL && window->lists_borders && !side_is_wall(side) &&
        side.triangle->area != side_across(side).triangle->area) {
        ARRAY_PUSH(&probe->borders, side);
    }
}

static inline bool is_open(const Cone *cone) {
    return !side_is_wall(cone->exit) && (cone->right_limits & cone->left_limits) == 0;
}

// Follows a cone as far as a wall. Where it splits, the left part is put by for later.
static void follow_cone(Probe *probe, Point eye, Cone cone, const Window *window) {
    while (is_open(&cone)) {
        note_border(probe, cone.exit, window);
        Side entry = side_across(cone.exit);
        Side left_exit = side_previous(entry);
        Point apex = side_from(left_exit);
        unsigned limits = limits_passed(window, apex);
        int64_t from_right = orientation(eye, cone.right, apex);
        int64_t from_left = orientation(eye, apex, cone.left);
        if (from_right >= 0 && from_left >= 0 && limits == 0) {
            ARRAY_PUSH(&probe->vertices, left_exit);
        }
        if (from_right <= 0) {
            cone.exit = left_exit;
            cone.right_limits = limits;
            continue;
        }
        if (from_left > 0) {
            Cone left_part = {left_exit, apex, cone.left, limits, cone.left_limits};
            if (is_open(&left_part)) {
                ARRAY_PUSH(&probe->cones, left_part);
            }
            cone.left = apex;
        }
        cone.exit = side_next(entry);
        cone.left_limits = limits;
    }
}

static void start_cones(Probe *probe, Point eye, const Triangle *triangle, const Window *window) {
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        unsigned limits = limits_passed(window, side_from(side));
        if (limits == 0 && !point_equal(side_from(side), eye)) {
            ARRAY_PUSH(&probe->vertices, side);
        }
        if (orientation(side_from(side), side_to(side), eye) > 0) {
            Cone cone = {side, side_from(side), side_to(side), limits,
                         limits_passed(window, side_to(side))};
            ARRAY_PUSH(&probe->cones, cone);
        } else {
            note_border(probe, side, window);
        }
    }
}

void probe_look(Probe *probe, Spot eye, const Window *window) {
    probe->vertices.count = 0;
    probe->borders.count = 0;
    spot_triangles(eye, &probe->triangles);
    for (int i = 0; i < probe->triangles.count; i++) {
        start_cones(probe, eye.point, probe->triangles.items[i], window);
    }
    while (probe->cones.count > 0) {
        follow_cone(probe, eye.point, probe->cones.items[--probe->cones.count], window);
    }
}
