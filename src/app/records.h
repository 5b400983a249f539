// The player's best results, the medals that laps earn, and the ghosts of the best laps.
#pragma once

#include "app/settings.h"
#include "game/match.h"
#include "platform/files.h"

// ---- Records
// The player's best results: records.csv in the XDG data folder.

typedef enum BestKind {
    BEST_LAP,          // In a time trial; the least time is best.
    BEST_CHAMPIONSHIP, // For the others, the highest score: points,
    BEST_BATTLE,       // kills,
    BEST_SURVIVAL,     // or the match's own score.
} BestKind;

typedef enum Medal {
    MEDAL_NONE,
    MEDAL_BRONZE,
    MEDAL_SILVER,
    MEDAL_GOLD,
    MEDAL_PLATINUM,
    MEDALS
} Medal;

enum { LAYOUT_SIZE = 16 };

// Goes up whenever the handling changes so much that results from before cannot be compared.
enum { FIRST_RULES = 1, PRESENT_RULES = 2 };

// The first six members say which record it is.
typedef struct PersonalBest {
    BestKind kind;
    char subject[NAME_SIZE];  // The track, or else the difficulty.
    char layout[LAYOUT_SIZE]; // Tells one version of an edited track from another.
    int rules;
    SpeedClass speed_class;
    bool assisted;
    char craft[NAME_SIZE];
    float splits[SECTORS_PER_LAP]; // s into the lap at each sector's end; the last is its time.
    Medal medal;
    int score;
    int wave;
} PersonalBest;

typedef ARRAY(PersonalBest) PersonalBests;

extern const char *const MEDAL_NAMES[];

// Reading adds to the records that are there already, and keeps the better of any two.
extern const StoredFormat RECORDS_FORMAT;

Path records_path(void);

// Blank records, which name what they are for: under the present rules, in the standard class and
// with no assist.
PersonalBest record_for_layout(const TrackDescription *description);
PersonalBest record_for_track(const Track *track);
PersonalBest record_for_difficulty(BestKind kind, Difficulty difficulty);

// The quicker lap, with the better medal, which the slower may have won. `held` may be blank.
PersonalBest record_best_of_laps(PersonalBest held, PersonalBest lap);

static inline float record_lap_time(const PersonalBest *record) {
    return record->splits[SECTORS_PER_LAP - 1];
}

// What a record of the first release would be named, for the same track or difficulty.
PersonalBest record_under_first_rules(PersonalBest record);

// The best for the same thing as `like`, or NULL.
const PersonalBest *records_find(const PersonalBests *records, const PersonalBest *like);

// Whether a later record is for another layout of the same track. The old one stays in the file,
// since the edit may be undone.
bool records_is_superseded(const PersonalBests *records, int index);

// The newest lap that was set on another layout of the same track, under any rules, or NULL.
const PersonalBest *records_find_on_other_layout(const PersonalBests *records,
                                                 const PersonalBest *lap);

// Whether a lap is on a layout that has been replaced. `present` holds record_for_layout of each
// track as it is now; for a track that is not among them, the newest record says which is in use.
bool records_is_on_earlier_layout(const PersonalBests *records, int index,
                                  const PersonalBests *present);

bool records_would_take(const PersonalBests *records, const PersonalBest *attempt);

// Keeps the attempt if it is the best, and takes in what other running copies have saved.
bool records_submit(PersonalBests *records, const char *path, const PersonalBest *attempt,
                    Error *error);

// ---- Medals
// They are measured against the game's own expert, who drives a time trial in each craft when a
// track is chosen. So they suit any track, class and table, and each can be won.

typedef struct ExpertLaps ExpertLaps;

// Begins the driving, on a thread of its own. The track must outlive it.
ExpertLaps *expert_laps_start(const Track *track, const Tuning *tuning, SpeedClass speed_class);

// Returns once every craft has been driven.
void expert_laps_await(ExpertLaps *expert);

// s: the expert's best lap in one craft, and in any. Both are 0 until all have been driven, and
// where it could not get round.
float expert_laps_time(const ExpertLaps *expert, int variant);
float expert_laps_best(const ExpertLaps *expert);

// Stops any driving. NULL is allowed.
void expert_laps_free(ExpertLaps *expert);

// The slowest lap that earns a medal, and the medal that a lap earns, given the expert's best.
// Platinum also needs a drift with a clean exit in that lap.
float medal_time(Medal medal, float expert_lap);
Medal medal_for(float lap, bool drifted, float expert_lap);

// ---- Ghost
// The path of a best lap, to race against: one CSV file a record, in the XDG data folder.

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
