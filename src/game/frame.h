// The picture of one tick, as plain data. The view, the HUD and the sound see only this, so they
// cannot change the game, and a replay or a ghost can stand in for it.
#pragma once

#include "base/model.h"
#include "base/pool.h"
#include "game/command.h"
#include "game/event.h"
#include "game/kinds.h"

enum { MODE_GAUGES = 16 };

// Anything visible that is not a craft or scenery.
typedef struct ObjectFrame {
    Handle id;
    ObjectKind kind;
    int variant;
    Transform pose; // Of its centre; a pad pushes along its -z.
    Vec3 velocity;  // m/s
    Vec3 size;      // m, full edges.
    float wear;     // 0 (new) to 1 (about to break).
    float pulse;    // 1 when just struck or used, fading to 0. A pick-up is absent above 0.
} ObjectFrame;

// How a craft stands in a race. Times are in seconds, and 0 until they are known.
typedef struct RaceStanding {
    int lap;        // From 1; stays at the last after the finish.
    float progress; // m driven past the start line, over all laps; negative on the grid.
    float gap;      // s since the leader passed this spot.
    float lap_time; // Of the lap under way.
    float last_lap;
    float best_lap;
    float finish_time;
    bool finished;
    bool wrong_way;
} RaceStanding;

// Counts over the whole match.
typedef struct CraftTally {
    int rescues;
    int wall_hits;
    int shots;
    int hits;
    int kills;
    int deaths;
} CraftTally;

typedef struct CraftFrame {
    char name[NAME_SIZE];
    int variant; // Which model of craft; its livery follows from its index.
    Transform pose;
    Vec3 velocity;     // m/s
    Command command;   // As obeyed: `steer` is the rudder after its ramp, `boost` is true thrust.
    bool grounded;     // Its springs reach the ground. If so:
    Vec3 ground_point; // m, straight below it.
    Vec3 ground_normal;
    float scrape;       // m/s of sliding along a wall or craft, or 0. If so:
    Vec3 scrape_point;  // m
    float hull;         // 1 (whole) to 0 (a wreck).
    float boost_energy; // 0 to 1
    float surge;        // 0 to 1: the extra push of a boost, pad or turbo.
    float slipstream;   // 0 to 1
    float shield;       // s left
    ItemKind item;
    int ammo;
    bool absent; // Retired, or waiting to respawn: not drawn.
    int place;   // From 1.
    RaceStanding race;
    CraftTally tally;
    float gauges[MODE_GAUGES]; // The mode's own.
} CraftFrame;

typedef struct GameFrame {
    int tick;   // 0 at the start signal, and negative in the countdown.
    float time; // s, likewise.
    MatchMode mode;
    MatchPhase phase;
    int laps;                   // Race.
    float time_left;            // s; battle.
    int wave;                   // Survival.
    int score;                  // Survival.
    ARRAY(CraftFrame) craft;    // By id; craft 0 is the first player's.
    ARRAY(ObjectFrame) objects; // In rising order of id.index.
    GameEvents events;          // Of this tick alone.
} GameFrame;

// A zeroed frame is ready for any of these, and keeps its room from one use to the next.
void frame_copy(GameFrame *to, const GameFrame *from);

// The later frame, with its poses and time drawn back toward the earlier: share 0 is all earlier.
// Whatever was moved by hand in between, as in a rescue, is not blended.
void frame_blend(GameFrame *blend, const GameFrame *earlier, const GameFrame *later, float share);

void frame_free(GameFrame *frame);
