// The arena's colours and meshes: its buildings, its fixtures and its enemies.
#pragma once

#include "base/colour.h"
#include "game/arena/arena_kinds.h"
#include "game/tuning.h"
#include "level/arena.h"
#include "render/mesh.h"
#include "render/renderer.h"
#include "view/race/track_scenery.h"

// ---- Colours
// The names and colours of the arena's things, the same in the world and on the HUD.

#define REPAIR_COLOUR colour_from_hex(0x5dffa8)
#define CALM_ENEMY_COLOUR colour_from_hex(0xffa030)
#define ALERT_ENEMY_COLOUR colour_from_hex(0xff2a38)

typedef struct AilmentLook {
    const char *gauge;   // A short name for its gauge.
    const char *cure;    // What its supply is called.
    const char *warning; // When it gets worse.
    const char *bonus;
    unsigned colour; // 0xRRGGBB
} AilmentLook;

extern const AilmentLook AILMENT_LOOKS[AILMENTS];

// For any number, so that a frame from a damaged replay cannot read out of bounds.
const AilmentLook *ailment_look(int ailment);
Colour ailment_colour(int ailment);

// Each room has a colour and a letter, on its walls, its tower and the map.
Colour room_colour(int room);

typedef struct RoomName {
    char text[2];
} RoomName;

RoomName room_name(int room);

// ---- Architecture
// What is built in an arena: floors, walls, doors, shelters and towers, and the city round it.

// All of it is a list of meshes and where they stand, as a track's skyline is.
typedef struct Architecture {
    Skyline skyline;
    ARRAY(Mesh *) meshes; // Those that are not the skyline's own.
} Architecture;

Architecture architecture_build(const Arena *arena, const TrackPalette *palette);
void architecture_free(Architecture *architecture);

// ---- Fixtures
// What stands on an arena's floor to be driven over or kept away from: hazards, gates, repair pads
// and supplies, and the signs over them.

typedef struct Fixtures {
    Mesh *rim, *grate, *trefoil, *gate, *cross, *canister;
    Mesh *cure_signs[AILMENTS];
    Mesh *item_signs[ITEM_KINDS];
} Fixtures;

Fixtures fixtures_build(void);
void fixtures_free(Fixtures *fixtures);

void fixtures_draw_level(const Fixtures *fixtures, Renderer *renderer, const Arena *arena,
                         const GameFrame *frame);

// Passes over kinds that it does not know.
void fixtures_draw_object(const Fixtures *fixtures, Renderer *renderer, const ObjectFrame *object,
                          float time);

// ---- Enemy models
// The enemies' meshes. Each is modelled for a radius of 1 m, with its nose toward -z; its armour
// takes an instance's tint, and its lights the accent.

typedef struct EnemyModels {
    Mesh *bodies[ENEMY_KINDS];
    Mesh *crest;       // Worn by the leader of a pack.
    Mesh *core, *wing; // Debris, each within a cube of 1 m.
} EnemyModels;

EnemyModels enemy_models_build(void);
void enemy_models_free(EnemyModels *models);
