// What every driver knows of a track before the start: three lines round it, and how fast each
// craft can take them. It never changes.
//
// A lane is a number from -1 (the line along the left edge) through 0 (the racing line) to 1 (the
// line along the right edge). Between them the offset, the curvature and the speed are blends, so
// every lane is a smooth way round whose speed is known.
#pragma once

#include "game/tuning.h"
#include "level/track/racing_line.h"

enum { LINE_LEFT, LINE_IDEAL, LINE_RIGHT, LINE_COUNT };

typedef struct Course {
    const Track *track;
    RacingLine lines[LINE_COUNT];
    SpeedProfile profiles[MAX_TABLE_ROWS][LINE_COUNT]; // By row of the craft table.
    int craft_rows;
} Course;

// One figure for each of the three lines, at one place.
typedef struct AcrossLanes {
    float left, ideal, right;
} AcrossLanes;

// What this craft can do, for a speed profile.
SpeedLimits craft_speed_limits(const CraftSpec *spec);

void course_build(Course *course, const Track *track, const Tuning *tuning);
void course_free(Course *course);

// The place `distance` metres further along the same route.
TrackPlace course_ahead(const Course *course, TrackPlace place, float distance);

AcrossLanes course_offsets(const Course *course, TrackPlace place);    // m to the right
AcrossLanes course_curvatures(const Course *course, TrackPlace place); // 1/m to the right

// m/s: the most from which this craft can still make every bend ahead.
AcrossLanes course_speed_limits(const Course *course, int variant, TrackPlace place);

const SpeedProfile *course_ideal_profile(const Course *course, int variant);

// Where a lane crosses one section of a route.
Vec3 course_lane_point(const Course *course, int route, int section, float lane);

static inline float lane_blend(AcrossLanes across, float lane) {
    return lerp(across.ideal, lane < 0 ? across.left : across.right, fabsf(lane));
}

// The lane that passes nearest to this offset.
float lane_of_offset(AcrossLanes offsets, float offset);
