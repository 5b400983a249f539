// What battle and survival share: craft on a generated level, with pilots that see and hear.
#pragma once

#include "game/arena/arena_kinds.h"
#include "game/arena/pilot.h"
#include "game/arena/terrain.h"
#include "game/match.h"

// ---- Fight

// Each mind looks and thinks ten times a second.
enum { THINK_TICKS = TICKS_PER_SECOND / 10 };

// The kinds of AiBody. A craft's body has the craft's id; an enemy's id is MAX_CRAFT or more.
enum { BODY_CRAFT = 1 << 0, BODY_ENEMY = 1 << 1 };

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
    AiManager *minds;
    ARRAY(AiBody) bodies;
    FloatArray radii; // m, by body
    ARRAY(AiSound) sounds;
    Vec3Array places;
};

// On failure there is nothing to free.
bool fight_begin(Fight *fight, const GameMode *mode, const MatchDef *def, Error *error);

// Gives each craft its command and steps the engine.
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

// ---- Seeing and hearing: watch.c

typedef void Thinker(void *fight, int body, float elapsed);

// Starts this tick's list of bodies with the craft, and its sounds with the noise that they make.
void fight_list_craft(Fight *fight);
void fight_list_body(Fight *fight, AiBody body, float radius);

// Lets the bodies that are due perceive, and then think.
void fight_perceive(Fight *fight, Thinker *think);
void fight_think_for_craft(void *fight, int body, float elapsed);

// A host whose rays go through this fight's world.
AiHost fight_host(Fight *fight);

// The discs of the other bodies that are near one and at its height; returns how many.
int fight_neighbours(const Fight *fight, int body, float range, CrowdDisc *discs, int most);

// In metres, to the nearest craft that is in the world; INFINITY if there is none.
float fight_distance_to_craft(const Fight *fight, Vec3 place);

// ---- Starts

// A waypoint as a place to start from, facing the longest clear run.
Transform fight_start_pose(const Fight *fight, int waypoint);

// The free waypoint that is furthest from every craft, and the one that is nearest to a place.
int fight_loneliest_start(const Fight *fight);
int fight_nearest_start(const Fight *fight, Vec3 place);

void fight_respawn(Fight *fight, Craft *craft, int waypoint);

// Stands a craft on the nearest waypoint that is free.
void fight_rescue(Fight *fight, Craft *craft);

// ---- Battle

enum { BATTLE_SECONDS = 180 };

// NULL if the arena is too small for its rooms or its craft.
GameEngine *battle_create(const MatchDef *def, Error *error);

// ---- Repair pad
// A pad that mends the first damaged craft to cross it, and then recharges.

void repair_pads_add(Fight *fight);
