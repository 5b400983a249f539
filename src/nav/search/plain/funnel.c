#include "nav/search/search.h"

// Positive if `point` lies to the left of the line from the apex through one side of the funnel.
static int64_t left_of(Bend apex, Bend side, Spot point) {
    return orientation(apex.spot.point, side.spot.point, point.point);
}

// The funnel is all that can be seen from the apex through every portal so far. A portal may
// narrow it but never widens it. When one side would pass the other, the way ahead is hidden, and
// the string must bend round the end of that other side.
Bend funnel_next_bend(NavQuery *query, const Portal *portals, int count, Bend apex) {
    Bend left = apex;
    Bend right = apex;
    for (int i = apex.portal + 1; i < count; i++) {
        search_trace(query, NAV_TRACE_PORTAL, portals[i].left, portals[i].right);
        if (left_of(apex, right, portals[i].right) >= 0) {
            if (left_of(apex, left, portals[i].right) > 0) {
                return left;
            }
            right = (Bend){portals[i].right, i};
            search_trace(query, NAV_TRACE_FUNNEL_RIGHT, apex.spot, right.spot);
        }
        if (left_of(apex, left, portals[i].left) <= 0) {
            if (left_of(apex, right, portals[i].left) < 0) {
                return right;
            }
            left = (Bend){portals[i].left, i};
            search_trace(query, NAV_TRACE_FUNNEL_LEFT, apex.spot, left.spot);
        }
    }
    return (Bend){portals[count - 1].left, count - 1};
}
