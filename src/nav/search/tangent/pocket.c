#include "nav/search/tangent/pocket.h"

enum { TRIANGLES_A_STEP = 64 };

static void reach(Pocket *pocket, const Triangle *triangle) {
    pocket->is_open = pocket->is_open || triangle == pocket->start;
    if (marks_visit(&pocket->reached, (uintptr_t)triangle)) {
        ARRAY_PUSH(&pocket->shore, triangle);
    }
}

void pocket_begin(Pocket *pocket, Spot goal, Spot start, double radius) {
    *pocket = (Pocket){pocket->reached, pocket->shore, goal.triangle, start.triangle,
                       .width = 2 * (radius - 2 * SLACK)};
    marks_clear(&pocket->reached);
    pocket->shore.count = 0;
    reach(pocket, goal.triangle);
}

// A side that runs from wall to wall is a gap of its own length.
static bool is_too_short(Side side, double width) {
    return point_distance(side_from(side), side_to(side)) < width && vertex_is_on_wall(side) &&
           vertex_is_on_wall(side_next(side));
}

// Any way through a triangle that has a wall passes between that wall and the corner opposite.
static bool is_pinched(const Triangle *triangle, double width) {
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        Side opposite = side_previous(side);
        Plan apex = plan_of(side_from(opposite));
        if (side_is_wall(side) && plan_distance(apex, side_nearest(side, apex)) < width &&
            vertex_is_on_wall(opposite)) {
            return true;
        }
    }
    return false;
}

static void spread(Pocket *pocket, const Triangle *triangle) {
    if (triangle != pocket->goal && is_pinched(triangle, pocket->width)) {
        return;
    }
    for (Side side = {triangle, 0}; side.index < 3; side.index++) {
        if (!side_is_wall(side) && !is_too_short(side, pocket->width)) {
            reach(pocket, side_across(side).triangle);
        }
    }
}

bool pocket_proves_shut(Pocket *pocket) {
    for (int i = 0; i < TRIANGLES_A_STEP && !pocket->is_open && pocket->shore.count > 0; i++) {
        spread(pocket, pocket->shore.items[--pocket->shore.count]);
    }
    return !pocket->is_open && pocket->shore.count == 0;
}

void pocket_reserve(Pocket *pocket) {
    marks_grow(&pocket->reached);
    ARRAY_RESERVE(&pocket->shore, WORKING_ROOM);
}

void pocket_free(Pocket *pocket) {
    free(pocket->reached.entries);
    ARRAY_FREE(&pocket->shore);
}
