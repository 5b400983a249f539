// The surface of a road that may point any way, the field that holds craft to it, and its
// unrolling.
#include "level/track/ribbon.h"

// ---- Across a section
// A cross-section is an arc of curvature c, so an offset x has turned through the angle c x.

SectionPoint section_point_in_pipe(const TrackSection *section, float offset) {
    float angle = section->curl * offset;
    float sine = trig_sin(angle);
    float sag = 2 * square(trig_sin(angle / 2)); // 1 - cos, without its loss of digits
    Vec3 reach = vec3_add_scaled(vec3_scale(section->right, sine), section->up, sag);
    return (SectionPoint){vec3_add_scaled(section->centre, reach, 1 / section->curl),
                          vec3_add_scaled(vec3_scale(section->right, 1 - sag), section->up, sine),
                          vec3_add_scaled(vec3_scale(section->up, 1 - sag), section->right, -sine)};
}

// In a half-pipe these are polar coordinates about its axis.
Vec2 section_locate(const TrackSection *section, Vec3 point) {
    Vec3 from_centre = vec3_sub(point, section->centre);
    Vec2 flat = {vec3_dot(from_centre, section->right), vec3_dot(from_centre, section->up)};
    if (section->curl < MIN_CURL) {
        return flat;
    }
    float radius = 1 / section->curl;
    Vec2 from_axis = {flat.x, radius - flat.y};
    return (Vec2){radius * trig_atan2(from_axis.x, from_axis.y), radius - vec2_length(from_axis)};
}

// ---- The surface

static SectionPoint point_between(const TrackRoute *route, int section, float t, float offset) {
    SectionPoint from = section_point(route_section(route, section), offset);
    SectionPoint to = section_point(route_section(route, section + 1), offset);
    return (SectionPoint){vec3_lerp(from.position, to.position, t),
                          vec3_lerp(from.right, to.right, t), vec3_lerp(from.up, to.up, t)};
}

// Central differences, one section either way. Beside the centre of a twisting road the surface
// climbs or falls, so its normal is not the section's.
RoadSurface route_surface(const TrackRoute *route, int section, float t, float offset) {
    SectionPoint before = point_between(route, section - 1, t, offset);
    SectionPoint here = point_between(route, section, t, offset);
    SectionPoint after = point_between(route, section + 1, t, offset);
    Vec3 in = vec3_sub(here.position, before.position);
    Vec3 out = vec3_sub(after.position, here.position);
    float step = max_float((vec3_length(in) + vec3_length(out)) / 2, SHORTEST_DIRECTION);
    const TrackSection *from = route_section(route, section);
    const TrackSection *to = route_section(route, section + 1);

    RoadSurface surface = {.forward = vec3_unit_or(vec3_add(in, out), from->forward),
                           .curl = lerp(from->curl, to->curl, t),
                           .magnetism = lerp(from->magnetism, to->magnetism, t)};
    surface.normal = vec3_unit_or(vec3_cross(here.right, surface.forward), from->up);
    surface.right = vec3_cross(surface.forward, surface.normal);
    surface.pitch = vec3_dot(vec3_sub(out, in), surface.normal) / square(step);
    surface.twist = vec3_dot(vec3_sub(after.right, before.right), surface.normal) / (2 * step);
    return surface;
}

static Vec3 surface_vertical(const RoadSurface *surface) {
    return vec3_unit(vec3_lerp(VEC3_UP, surface->normal, surface->magnetism));
}

Vec3 route_vertical(const TrackRoute *route, int section, float offset) {
    if (route_section(route, section)->magnetism == 0) {
        return VEC3_UP;
    }
    RoadSurface surface = route_surface(route, section, 0, offset);
    return surface_vertical(&surface);
}

// A body that goes at u along the road and v across it sees the road pitch up at the rate
// (pitch u + twist v), and roll to the left at (twist u + curl v).
RoadField track_field_at(const Track *track, TrackPlace place, Vec3 velocity) {
    const TrackRoute *route = &track->routes[place.route];
    const TrackSection *section = route_section(route, place.section);
    if (section->magnetism == 0) {
        return LEVEL_FIELD;
    }
    float offset = clamp_float(place.offset, -section->left_width, section->right_width);
    RoadSurface surface = route_surface(route, place.section, place.t, offset);
    float along = vec3_dot(velocity, surface.forward);
    float across = vec3_dot(velocity, surface.right);
    Vec3 spin =
        vec3_add_scaled(vec3_scale(surface.right, surface.pitch * along + surface.twist * across),
                        surface.forward, -(surface.twist * along + surface.curl * across));
    return (RoadField){surface_vertical(&surface), vec3_scale(spin, surface.magnetism)};
}

// ---- Unrolling
// The ring is driven anticlockwise, so an offset to the right lies further from its middle.

#define STOREY_HEIGHT 20.0F // m

// Never so small that an inner edge would pass the middle.
static float ring_radius(const Track *track) {
    return max_float(track->length / (2 * PI), 2 * TRACK_MAX_SIDE_WIDTH);
}

// m of a route that go once round the ring.
static float ring_period(const Track *track, int route) {
    return route == TRACK_MAIN_ROUTE ? track->length
                                     : max_float(track->length, 2 * track->routes[route].length);
}

Transform track_unrolled_pose(const Track *track, TrackPlace place) {
    if (!track->has_stunts) {
        return track_pose_at(track, place);
    }
    float angle = 2 * PI * place.along / ring_period(track, place.route);
    Quat heading = quat_from_axis_angle(VEC3_UP, angle);
    Vec3 at_start = {ring_radius(track) + place.offset,
                     STOREY_HEIGHT * (float)place.route + place.height, 0};
    return (Transform){quat_rotate(heading, at_start), heading};
}

Transform track_unroll(const Track *track, TrackPlace place, Transform pose) {
    if (!track->has_stunts) {
        return pose;
    }
    return transform_compose(track_unrolled_pose(track, place),
                             transform_relative(track_pose_at(track, place), pose));
}

Vec3 track_unroll_point(const Track *track, TrackPlace place, Vec3 point) {
    return track_unroll(track, place, (Transform){point, QUAT_IDENTITY}).position;
}

Vec3 track_roll_up(const Track *track, Vec3 unrolled) {
    if (!track->has_stunts) {
        return unrolled;
    }
    int route = clamp_int((int)roundf(unrolled.y / STOREY_HEIGHT), 0, track->route_count - 1);
    float turns = wrap_float(trig_atan2(-unrolled.z, unrolled.x) / (2 * PI), 1);
    TrackPlace place = track_place_at(track, route, turns * ring_period(track, route));
    place.offset = vec2_length(vec3_to_plan(unrolled)) - ring_radius(track);
    place.height = unrolled.y - STOREY_HEIGHT * (float)route;
    return track_pose_at(track, place).position;
}
