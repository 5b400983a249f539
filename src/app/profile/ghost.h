// The path of a best lap, to race against: one CSV file a track, in the XDG data folder.
#pragma once

#include "app/profile/records.h"

typedef struct GhostSample {
    float time; // s into the lap
    Transform pose;
    int variant;
} GhostSample;

// In order of time; the last is at the lap's end.
typedef ARRAY(GhostSample) Ghost;

extern const StoredFormat GHOST_FORMAT;

Path ghost_path(const PersonalBest *lap);

// Adds the sample, unless it comes too soon after the last to be needed.
void ghost_trace(Ghost *ghost, GhostSample sample);

// Adds the sample at the lap's end, in place of any that is no earlier.
void ghost_end(Ghost *ghost, GhostSample sample);

// Where the ghost is at this time, between two samples. False once its lap is over.
bool ghost_at(const Ghost *ghost, float time, GhostSample *sample);

// Leaves in `best`, and in the file, the quickest of those two and the lap.
bool ghost_submit(Ghost *best, const char *path, const Ghost *lap, Error *error);
