// The stages of track_build, and the geometry in plan that they share.
#pragma once

#include "base/maths.h"
#include "level/track/ribbon.h"

// ---- Geometry in plan
// This is the track seen from above, where heights do not count.

static inline Vec2 plan_between(Vec3 from, Vec3 to) {
    return vec3_to_plan(vec3_sub(to, from));
}

static inline float plan_distance(Vec3 a, Vec3 b) {
    return vec2_length(plan_between(a, b));
}

// The fraction of the way from a to b, from 0 to 1, at which that segment is nearest to a point.
static inline float plan_nearest_fraction(Vec3 point, Vec3 a, Vec3 b) {
    Vec2 along = plan_between(a, b);
    float length_squared = max_float(vec2_dot(along, along), SHORTEST_DIRECTION);
    return clamp_float(vec2_dot(plan_between(a, point), along) / length_squared, 0, 1);
}

static inline float plan_distance_to_segment(Vec3 point, Vec3 a, Vec3 b) {
    return plan_distance(point, vec3_lerp(a, b, plan_nearest_fraction(point, a, b)));
}

// Whether a point is to the right of one who goes from a to b.
static inline bool plan_is_to_right(Vec3 point, Vec3 a, Vec3 b) {
    return vec2_cross(plan_between(a, b), plan_between(a, point)) > 0;
}

// From one point to another, as seen from along the section's own vertical.
static inline Vec3 level_between(const TrackSection *section, Vec3 from, Vec3 to) {
    return vec3_on_plane(vec3_sub(to, from), section_vertical(section));
}

// 1/m of the circle through three points, as seen from along `vertical`; positive turns right.
float curvature_about(Vec3 vertical, Vec3 a, Vec3 b, Vec3 c);

// Metres between two neighbouring points: in plan, or in space if they bound a stunt.
static inline float point_distance(const TrackPoint *a, const TrackPoint *b) {
    return point_is_stunt(a) || point_is_stunt(b) ? vec3_distance(a->position, b->position)
                                                  : plan_distance(a->position, b->position);
}

// Metres in plan from a section's centre to the next, or in space in a stunt.
float route_step_length(const TrackRoute *route, int index);

// ---- The centre line
// Until route_frame, a route is a draft: its widths are measured in plan, and `forward` and `right`
// are level. A stunt's sections have their `up` from the start.

// rad; a stunt point's banking is part of its normal, and does not count here.
float point_bank(const TrackPoint *point);

// 1/m of the cross-section.
float point_curl(const TrackPoint *point);

// The road's normal at a point that it passes in this unit direction.
Vec3 point_normal(const TrackPoint *point, Vec3 forward);

// Adds sections along a smooth curve through the points. An open route sets off and arrives in the
// two unit directions of `ends`, which a closed route ignores.
void route_draw(TrackRoute *route, const TrackPoints *points, const Vec2 ends[2]);

// Adds sections that follow a surveyed circuit, with its kinks eased and its edges kept.
void route_survey(TrackRoute *route, const TrackPoints *points);

// The draft section that stands on a described point.
TrackSection section_of_point(const TrackPoints *points, int index);

// Replaces the sections by ones that are evenly spaced in plan.
void route_resample(TrackRoute *route);

// Sets `forward`, `right` and `curvature` from the centres.
void route_aim(TrackRoute *route);

// ---- Crossings

typedef struct Crossing {
    int first, second; // The two sections of the main route that cross.
} Crossing;

typedef ARRAY(Crossing) Crossings;

// Whether two sections are too far apart along the road to be parts of one bend.
bool route_stretches_differ(const TrackRoute *route, int a, int b);

// How far apart two centres can be while their roads overlap, if the other road is as wide.
float section_overlap_reach(const TrackSection *section);

// Flags the sections round each crossing. Stops at one more than TRACK_MAX_CROSSINGS.
Crossings route_find_crossings(TrackRoute *route);

#define BRIDGE_HEIGHT 8.0F        // m
#define BRIDGE_RAMP_LENGTH 180.0F // m; at 70 m/s its crest lifts a craft by 7 m/s^2

// Lifts one stretch over the other at each crossing of a flat route.
void route_raise_bridges(TrackRoute *route, const Crossings *crossings);

// ---- The road

// Narrows the road where its edges would fold over, or run into another stretch.
void route_trim(TrackRoute *route);

// Ends the draft: tilts the sections, and gives them edges, distances, grip and flags.
void route_frame(TrackRoute *route, const TrackPoints *points);

// The height of a craft that left the road at this speed just before section `lip`, when it has
// flown on over some sections.
float route_flight_height(const TrackRoute *route, int lip, int steps, float speed);

// Builds the next short cut of the description, once the main route is framed.
void track_add_short_cut(Track *track);

// Finds bridges, lowers the walls under them, and notes the roads that run into each other.
void track_inspect_overlaps(Track *track);

// Notes tight bends, narrow and steep roads, gaps that cannot be jumped, and impossible stunts.
void track_inspect_shape(Track *track);

// Defects of one kind that lie close together are noted once, by the worst of them.
void track_note_defect(Track *track, DefectKind kind, int route, int section, float measure);

// ---- What stands on it

void track_make_road(Track *track);
void track_make_walls(Track *track);
void track_place_grid(Track *track);
void track_place_checkpoints(Track *track);
void track_place_features(Track *track);
void track_place_landmarks(Track *track);
