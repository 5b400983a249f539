// What battle and survival share: craft on a generated level, with pilots that see and hear.
#pragma once

#include "game/arena/arena_kinds.h"
#include "game/arena/pilot.h"
#include "game/arena/terrain.h"
#include "game/match.h"
#include "game/minds.h"

// Each mind looks and thinks ten times a second.
enum { THINK_TICKS = TICKS_PER_SECOND / 10 };

enum { BATTLE_SECONDS = 180 };

typedef struct Fighter {
    ArenaPilot pilot;
    CraftSpec spec;    // As it is when nothing ails it.
    float rescue_wait; // s
    bool worn;         // It has more than its hull for a repair pad to mend.
    bool retired;
} Fighter;

// The first member of the state of each of the arena's modes.
struct Fight {
    GameEngine *engine; // Its `mode_state` is this Fight.
    Arena *arena;
    Terrain terrain;
    Crates crates;
    struct Enemies *enemies;     // NULL in battle.
    Fighter fighters[MAX_CRAFT]; // By craft id.

    // Working room, filled afresh in each tick.
    Minds minds;
    Vec3Array places;
};

// On failure there is nothing to free.
bool fight_begin(Fight *fight, const GameMode *mode, const MatchDef *def, Error *error);

// Lets the minds think, gives each craft its command, and steps the engine's objects.
void fight_step(Fight *fight, const Command *commands);

// Fills in all but the mode's own figures.
void fight_capture(const Fight *fight, GameFrame *frame);

// Entries of a GameMode. A saved fight is a Fight with no level in it.
size_t fight_save(const GameEngine *engine, void *saved);
void fight_restore(GameEngine *engine, const void *saved);
void fight_free(void *state);
uint64_t fight_hash(const GameEngine *engine, uint64_t hash);
void fight_debug_lines(const GameEngine *engine, unsigned overlays, DebugLines *lines);

static inline bool craft_is_fighting(const Craft *craft) {
    return !craft->wrecked && !craft->absent;
}

// In metres, to the nearest craft that is in the world; INFINITY if there is none.
float fight_distance_to_craft(const Fight *fight, Vec3 place);

// ---- Starts

// A waypoint as a place to start from, facing the longest clear run.
Transform fight_start_pose(const Fight *fight, int waypoint);

// The free waypoint that is nearest to a place, or with NULL the one furthest from every craft.
int fight_free_start(const Fight *fight, const Vec3 *near);

// Revives a wreck on that waypoint.
void fight_respawn(Fight *fight, Craft *craft, const Vec3 *near);

// ---- Repair pad
// A pad that mends the first damaged craft to cross it, and then recharges.

void repair_pads_add(Fight *fight);
