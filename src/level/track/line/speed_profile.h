// The speed profile: how fast a craft can go at each point of a racing line.
#pragma once

#include "level/track/line/racing_line.h"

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
} SpeedLimits;

typedef struct SpeedProfile {
    // m/s at each line point: the most from which every bend ahead can still be made. A driver
    // aims for this; it is the profile before the acceleration pass.
    FloatArray limits[TRACK_MOST_ROUTES];
    FloatArray speeds[TRACK_MOST_ROUTES]; // m/s that a flying lap reaches.
    float lap_time;                       // s for a flying lap of the main route
    float time_saved[TRACK_MOST_ROUTES];  // s that each short cut gains
} SpeedProfile;

// A middling craft, for predictions where no craft has been chosen.
SpeedLimits speed_limits_typical(void);

SpeedProfile speed_profile_build(const Track *track, const RacingLine *line, SpeedLimits limits);
void speed_profile_free(SpeedProfile *profile);

float speed_profile_limit_at(const SpeedProfile *profile, TrackPlace place);
float speed_profile_speed_at(const SpeedProfile *profile, TrackPlace place);

// The time in seconds of a flying lap on the racing line, within these limits.
float speed_profile_predict_lap(const Track *track, SpeedLimits limits);
