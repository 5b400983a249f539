// A match is a race or an arena fight: a GameEngine, a level and rules. Its course is a pure
// function of its setup, its level, its tables and the commands that it is given.
#pragma once

#include "base/debug_lines.h"
#include "game/clock.h"
#include "game/frame.h"

// Goes up whenever the same setup and commands would give a different state.
enum { SIMULATION_VERSION = 1 };

enum { COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND, DEFAULT_LAPS = 3, DEFAULT_OPPONENTS = 7 };

typedef enum Pilot {
    PILOT_OPPONENT,  // Driven within the match, at its difficulty.
    PILOT_AUTOPILOT, // Driven within the match, by an expert.
    PILOT_OUTSIDE,   // A player or a bot: obeys the commands given to match_step.
} Pilot;

typedef struct Entrant {
    char name[NAME_SIZE];
    Pilot pilot;
    int variant;     // A row of the craft table, wrapping round.
    int personality; // A row of the personality table, wrapping round.
    int grid_slot;   // From 0, the front.
} Entrant;

typedef struct MatchSetup {
    MatchMode mode;
    uint64_t seed;
    int laps;
    Difficulty difficulty;
    bool adaptive; // Opponents below expert adapt their skill to craft 0's pace.
    bool items;
    int threads; // Never changes a result.
    int entrant_count;
    Entrant entrants[MAX_CRAFT];
} MatchSetup;

// Three laps at normal difficulty with items: the players first, then opponents drawn from the
// seed. The players start from the back.
MatchSetup match_default_setup(uint64_t seed, int players, int opponents);

typedef struct Match Match;

typedef struct MatchClass {
    // One tick. `commands` is indexed by craft, and read only for outside pilots.
    void (*step)(Match *match, const Command *commands);
    void (*capture)(const Match *match, GameFrame *frame);
    uint64_t (*state_hash)(const Match *match);
    void (*debug_lines)(const Match *match, unsigned overlays, DebugLines *lines);
    void (*destroy)(Match *match);
} MatchClass;

// The first member of each kind of match.
struct Match {
    const MatchClass *class;
    MatchSetup setup;
    int tick;         // Starts at -COUNTDOWN_TICKS.
    MatchPhase phase; // Only the mode sets PHASE_OVER; a match may still be stepped after it.
};

// Readies the base of a match for its countdown.
void match_begin(Match *match, const MatchClass *class, const MatchSetup *setup);

// The class steps from `tick` to `tick + 1`; then the tick is counted and the countdown ended.
void match_step(Match *match, const Command *commands);

void match_capture(const Match *match, GameFrame *frame);
uint64_t match_state_hash(const Match *match);
void match_debug_lines(const Match *match, unsigned overlays, DebugLines *lines);
void match_destroy(Match *match);

// Seconds since the start signal.
static inline double match_seconds(const Match *match) {
    return (double)match->tick / TICKS_PER_SECOND;
}
