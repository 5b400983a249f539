// What can be seen from a point, by triangular expansion (Bungiu, Hemmer, Hershberger, Huang and
// Kroeller): a cone of sight passes from triangle to triangle, and each vertex within it splits it.
#include "nav/query/probe.h"

static bool is_outside(const Window *window, Side side) {
    if (window == NULL) {
        return false;
    }
    Segment edge = {side_from(side), side_to(side)};
    return !box_overlap(window->box, box_of_segment(edge)) ||
           (plan_dot(window->normal, plan_of(edge.from)) < window->offset &&
            plan_dot(window->normal, plan_of(edge.to)) < window->offset);
}

static void note_border(Probe *probe, Side side) {
    if (!side_is_wall(side) && side.triangle->area != side_across(side).triangle->area) {
        ARRAY_PUSH(&probe->borders, side);
    }
}

// Follows a cone as far as a wall. Where it splits, the left part is put by for later.
static void follow_cone(Probe *probe, Point eye, Cone cone, const Window *window) {
    while (!side_is_wall(cone.exit) && !is_outside(window, cone.exit)) {
        note_border(probe, cone.exit);
        Side entry = side_across(cone.exit);
        Side left_exit = side_previous(entry);
        Point apex = side_from(left_exit);
        int64_t from_right = orientation(eye, cone.right, apex);
        int64_t from_left = orientation(eye, apex, cone.left);
        if (from_right >= 0 && from_left >= 0) {
            ARRAY_PUSH(&probe->vertices, left_exit);
        }
        if (from_right > 0 && from_left > 0) {
            ARRAY_PUSH(&probe->cones, (Cone){left_exit, apex, cone.left});
            cone.left = apex;
        }
        cone.exit = from_right > 0 ? side_next(entry) : left_exit;
    }
}

static void start_cones(Probe *probe, Point eye, const Triangle *triangle) {
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        if (!point_equal(side_from(side), eye)) {
            ARRAY_PUSH(&probe->vertices, side);
        }
        if (orientation(side_from(side), side_to(side), eye) > 0) {
            ARRAY_PUSH(&probe->cones, (Cone){side, side_from(side), side_to(side)});
        } else {
            note_border(probe, side);
        }
    }
}

void probe_look(Probe *probe, Spot eye, const Window *window) {
    probe->vertices.count = 0;
    probe->borders.count = 0;
    spot_triangles(eye, &probe->triangles);
    for (int i = 0; i < probe->triangles.count; i++) {
        start_cones(probe, eye.point, probe->triangles.items[i]);
    }
    while (probe->cones.count > 0) {
        follow_cone(probe, eye.point, probe->cones.items[--probe->cones.count], window);
    }
}
