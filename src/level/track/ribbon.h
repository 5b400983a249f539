// The road as a ribbon in space: its surface, the way that is up on it, and its unrolled form.
//
// On ordinary road the vertical is the world's. In a stunt it is the road's own normal, and the
// rest of the game, which asks only for the vertical, takes a loop for a straight.
#pragma once

#include "level/track/track.h"

// ---- Across a section

// The unit vector against gravity, over the section's centre.
static inline Vec3 section_vertical(const TrackSection *section) {
    return section->magnetism == 0 ? VEC3_UP
                                   : vec3_unit(vec3_lerp(VEC3_UP, section->up, section->magnetism));
}

// A point of the surface, and the way that the cross-section lies there.
typedef struct SectionPoint {
    Vec3 position; // m
    Vec3 right, up;
} SectionPoint;

#define MIN_CURL 1e-4F // 1/m; with less, an edge 10 m out rises by under 5 mm

SectionPoint section_point_in_pipe(const TrackSection *section, float offset);

// `offset` is in metres to the right of the centre, measured round the curve of a half-pipe.
static inline SectionPoint section_point(const TrackSection *section, float offset) {
    if (section->curl >= MIN_CURL) {
        return section_point_in_pipe(section, offset);
    }
    return (SectionPoint){vec3_add_scaled(section->centre, section->right, offset), section->right,
                          section->up};
}

// The inverse: a point's offset as x, and its height above the surface as y.
Vec2 section_locate(const TrackSection *section, Vec3 point);

// ---- The surface

// The shape of the road at one place: its axes, and how fast they turn (the second fundamental
// form; see do Carmo, "Differential Geometry of Curves and Surfaces", chapter 3).
typedef struct RoadSurface {
    Vec3 forward, right, normal;
    float pitch;     // 1/m by which it curves up along `forward`, as in a loop
    float curl;      // 1/m by which it curves up along `right`, as in a half-pipe
    float twist;     // rad/m by which its right side rises along `forward`
    float magnetism; // As for a section.
} RoadSurface;

RoadSurface route_surface(const TrackRoute *route, int section, float t, float offset);

// The unit vector against gravity, at an offset on one section.
Vec3 route_vertical(const TrackRoute *route, int section, float offset);

// What the road does to a body that moves over it.
typedef struct RoadField {
    Vec3 vertical; // The unit vector against gravity.
    Vec3 spin;     // rad/s at which the road turns under the body, and carries it round
} RoadField;

#define LEVEL_FIELD ((RoadField){.vertical = {0, 1, 0}})

RoadField track_field_at(const Track *track, TrackPlace place, Vec3 velocity);

// ---- Unrolling
// A navmesh is flat in plan. A track with no stunts is its own plan; one with stunts is laid out
// flat, with each route on a storey of its own, and bent gently into a ring so that the lap closes.

// As track_pose_at, on the unrolled track.
Transform track_unrolled_pose(const Track *track, TrackPlace place);

// For a body's pose in the world, which lies at this place.
Transform track_unroll(const Track *track, TrackPlace place, Transform pose);

// Likewise for a point.
Vec3 track_unroll_point(const Track *track, TrackPlace place, Vec3 point);

// From a point of the unrolled track back into the world.
Vec3 track_roll_up(const Track *track, Vec3 unrolled);
