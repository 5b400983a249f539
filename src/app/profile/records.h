// The player's best results: records.csv in the XDG data folder.
#pragma once

#include "app/profile/stored.h"
#include "game/kinds.h"
#include "io/text/folders.h"
#include "level/track/track.h"

typedef enum RecordKind {
    RECORD_LAP,          // In a time trial; the least time is best.
    RECORD_CHAMPIONSHIP, // For the others, the highest score: points,
    RECORD_BATTLE,       // kills,
    RECORD_SURVIVAL,     // or the match's own score.
} RecordKind;

typedef enum Medal { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDALS } Medal;

enum { LAYOUT_SIZE = 16 };

// The first three members say which record it is.
typedef struct Record {
    RecordKind kind;
    char subject[NAME_SIZE];  // The track, or else the difficulty.
    char layout[LAYOUT_SIZE]; // Tells one version of an edited track from another.
    char craft[NAME_SIZE];
    float splits[SECTORS_PER_LAP]; // s into the lap at each sector's end; the last is its time.
    Medal medal;
    int score;
    int wave;
} Record;

typedef ARRAY(Record) Records;

extern const char *const MEDAL_NAMES[];

// Reading adds to the records that are there already, and keeps the better of any two.
extern const StoredFormat RECORDS_FORMAT;

Path records_path(void);

// Blank records, which name what they are for.
Record record_for_track(const Track *track);
Record record_for_difficulty(RecordKind kind, Difficulty difficulty);

static inline float record_lap_time(const Record *record) {
    return record->splits[SECTORS_PER_LAP - 1];
}

// The best for the same thing as `like`, or NULL.
const Record *records_find(const Records *records, const Record *like);

bool records_would_take(const Records *records, const Record *attempt);

// Keeps the attempt if it is the best, and takes in what other running copies have saved.
bool records_submit(Records *records, const char *path, const Record *attempt, Error *error);

// The slowest lap that earns a medal, and the medal that a lap earns, given the track's ideal lap.
float medal_time(Medal medal, float ideal_lap);
Medal medal_for(float lap, float ideal_lap);
