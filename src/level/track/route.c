#include "level/track/plan.h"
#include "level/track/track.h"

TrackSection route_blend(const TrackRoute *route, int index, float share) {
    const TrackSection *from = route_section(route, index);
    TrackSection to = *route_section(route, index + 1);
    if (route->closed && route_index(route, index + 1) == 0) {
        to.along = to.lap_distance = route->length;
        to.knot = (float)route->point_count;
    }
    return (TrackSection){
        .centre = vec3_lerp(from->centre, to.centre, share),
        .forward = vec3_unit(vec3_lerp(from->forward, to.forward, share)),
        .right = vec3_unit(vec3_lerp(from->right, to.right, share)),
        .up = vec3_unit(vec3_lerp(from->up, to.up, share)),
        .left_edge = vec3_lerp(from->left_edge, to.left_edge, share),
        .right_edge = vec3_lerp(from->right_edge, to.right_edge, share),
        .left_width = lerp(from->left_width, to.left_width, share),
        .right_width = lerp(from->right_width, to.right_width, share),
        .along = lerp(from->along, to.along, share),
        .lap_distance = lerp(from->lap_distance, to.lap_distance, share),
        .curvature = lerp(from->curvature, to.curvature, share),
        .bank = lerp(from->bank, to.bank, share),
        .grip = from->grip,
        .wall_height = lerp(from->wall_height, to.wall_height, share),
        .knot = lerp(from->knot, to.knot, share),
        .flags = from->flags,
    };
}

// From d metres out of reach, the road needs at least d metres to come back: those sections are
// passed over unseen, so a search takes a few dozen steps however long the route is.
int route_next_within(const TrackRoute *route, Vec3 point, float reach, int index) {
    while (index < route->sections.count) {
        float beyond = plan_distance(point, route->sections.items[index].centre) - reach;
        if (beyond <= 0) {
            return index;
        }
        index += 1 + (int)(min_float(beyond, TRACK_LONGEST_LAP) / TRACK_SECTION_SPACING);
    }
    return route->sections.count;
}
