// The racing line, and the speed profile along it.
#pragma once

#include "level/track/track.h"

// ---- The racing line
// The minimum-curvature path between the edges. It has one point on each
// cross-section, so a TrackPlace looks it up directly.

#define RACING_LINE_MARGIN 2.0F // m from an edge that suits a craft 2 m wide

typedef struct LinePoint {
    Vec3 position;   // m, on the road's surface
    float offset;    // m to the right of the section's centre
    float curvature; // 1/m in plan; positive turns right
    float step;      // m to the next point
} LinePoint;

typedef ARRAY(LinePoint) LinePoints;

// A short cut's line leaves and rejoins the main route's line without a kink.
typedef struct RacingLine {
    LinePoints routes[TRACK_MAX_ROUTES];
} RacingLine;

// Keeps `margin` metres from both edges, or to the middle where the road is too narrow for that.
RacingLine racing_line_build(const Track *track, float margin);

// The same within a lane, whose sides are fractions of the usable width: 0 is as far left as the
// margin allows, and 1 as far right.
RacingLine racing_line_build_between(const Track *track, float margin, float from, float to);

void racing_line_free(RacingLine *line);

// The line where it passes a place, blended from the two points on either side.
LinePoint racing_line_at(const RacingLine *line, TrackPlace place);

// ---- The speed profile
// How fast a craft can go at each point of a racing line.

// What a craft can do, per kilogram. At speed v full thrust gives
//     a = thrust - linear_drag v - quadratic_drag v^2.
typedef struct SpeedLimits {
    float top_speed;      // m/s
    float thrust;         // m/s^2
    float linear_drag;    // 1/s
    float quadratic_drag; // 1/m
    float grip;           // m/s^2 sideways, on a level road of normal grip
    float braking;        // m/s^2, on a level road of normal grip
    float turn_rate;      // rad/s
    float gravity;        // m/s^2 that pulls it down slopes and banking
    float hold_down;      // m/s^2 that keeps it on the road over a crest
    // From 0, where braking and cornering are independent, to 1, where they share one circle.
    float grip_sharing;
    float drift_grip; // m/s^2 that a drift adds to the grip,
    float drift_drag; // 1/s that it adds to the linear drag.
    float slide_drag; // s: cornering at a m/s^2 slows it by slide_drag a^2 / v.
} SpeedLimits;

typedef struct SpeedProfile {
    // m/s at each line point: the most from which every bend ahead can still be made. A driver
    // aims for this; it is the profile before the acceleration pass.
    FloatArray limits[TRACK_MAX_ROUTES];
    FloatArray speeds[TRACK_MAX_ROUTES]; // m/s that a flying lap reaches.
    float lap_time;                      // s for a flying lap of the main route
    float time_saved[TRACK_MAX_ROUTES];  // s that each short cut gains
} SpeedProfile;

// An average craft, for predictions where no craft has been chosen.
SpeedLimits speed_limits_typical(void);

// The weakest craft, as the easiest level drives it; on a short cut, the easiest level that takes
// one.
SpeedLimits speed_limits_slowest(int route);

// m/s with which a craft that keeps to the centre line arrives at a section, on its slowest lap:
// the first, which begins at rest.
float route_arrival_speed(const TrackRoute *route, int section, SpeedLimits craft);

SpeedProfile speed_profile_build(const Track *track, const RacingLine *line, SpeedLimits limits);
void speed_profile_free(SpeedProfile *profile);

float speed_profile_limit_at(const SpeedProfile *profile, TrackPlace place);
float speed_profile_speed_at(const SpeedProfile *profile, TrackPlace place);

// The time in seconds of a flying lap on the racing line, within these limits.
float speed_profile_predict_lap(const Track *track, SpeedLimits limits);

// ---- The line of least time
// It gives up some smoothness for a shorter way, wherever this craft has grip to spare. Its lap is
// never slower than that of the minimum-curvature line.

RacingLine racing_line_build_fastest(const Track *track, float margin, SpeedLimits craft);

// ---- The passes that make a speed profile

// The line from one of its points to the next, as a craft feels it.
typedef struct LineSegment {
    float length;    // m
    float curvature; // 1/m in plan; positive turns right
    float crest;     // 1/m by which the road curves away underneath
    float bank;      // The sine of the banking; positive suits a right-hand bend.
    float climb;     // The sine of the slope; positive is uphill.
    float grip;      // A fraction of normal grip.
    bool airborne;   // It cannot brake here.
} LineSegment;

// m/s above which the craft would slide wide, fail to turn in time, or leave the road.
float corner_speed(const SpeedLimits *craft, LineSegment segment);

// The fraction of its thrust or braking that is left, from 0 to 1, while it corners at this speed.
float spare_grip(const SpeedLimits *craft, LineSegment segment, float speed);

// m/s^2 by which sliding and drifting slow it, while it corners at this speed.
float cornering_drag(const SpeedLimits *craft, LineSegment segment, float speed);

// Lowers each speed to one from which the craft can brake to the next. There is a speed for the
// start of each segment, and one more for the end of the last.
void brake_backwards(const SpeedLimits *craft, const LineSegment *segments, int count,
                     float *speeds);

// Lowers each speed to one that the craft can reach from the one before.
void accelerate_forwards(const SpeedLimits *craft, const LineSegment *segments, int count,
                         float *speeds);

// Seconds to cover the segments at those speeds.
float travel_time(const LineSegment *segments, int count, const float *speeds);
