// The names of the game's things. Replays store these numbers: add at the end.
#pragma once

#include <stdbool.h>

enum { MOST_CRAFT = 64, MOST_LAPS = 99, CRAFT_VARIANTS = 4, SECTORS_PER_LAP = 3 };

typedef enum ObjectKind {
    OBJECT_CRAFT,
    OBJECT_BUMPER,
    OBJECT_BOOST_PAD,
    OBJECT_CRATE,
    OBJECT_PICK_UP,
    OBJECT_PROJECTILE, // Its variant is ITEM_GUN or ITEM_MISSILE.
    OBJECT_MINE,
    OBJECT_CHECKPOINT,
    OBJECT_SCENERY,            // Road and walls.
    OBJECT_BODY,               // A rigid body and nothing more.
    OBJECT_FIRST_OF_MODE = 32, // A mode numbers its own kinds from here.
} ObjectKind;

typedef enum ItemKind {
    ITEM_NONE,
    ITEM_GUN,
    ITEM_MISSILE,
    ITEM_MINE,
    ITEM_SHIELD,
    ITEM_TURBO,
    ITEM_REPAIR,
    ITEM_KINDS,
} ItemKind;

static inline bool item_is_shot(ItemKind kind) {
    return kind == ITEM_GUN || kind == ITEM_MISSILE;
}

typedef enum MatchMode { MODE_RACE, MODE_BATTLE, MODE_SURVIVAL } MatchMode;

typedef enum MatchPhase {
    PHASE_COUNTDOWN,
    PHASE_RUNNING,
    PHASE_OVER,
} MatchPhase;

typedef enum Difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_EXPERT,
    DIFFICULTIES,
} Difficulty;

// What --debug can draw: bits of one mask.
typedef enum Overlay {
    OVERLAY_COLLIDERS = 1 << 0,
    OVERLAY_HASH = 1 << 1,
    OVERLAY_NAVMESH = 1 << 2,
    OVERLAY_LINE = 1 << 3,
    OVERLAY_CONTACTS = 1 << 4,
    OVERLAY_MINDS = 1 << 5,
    OVERLAY_LEVEL = 1 << 6, // This and the rest are the arena's.
    OVERLAY_PACKS = 1 << 7,
    OVERLAY_FLIGHT = 1 << 8,
    OVERLAY_UPKEEP = 1 << 9,
} Overlay;

// In the order of the values, each ending with NULL.
extern const char *const ITEM_KIND_NAMES[];
extern const char *const DIFFICULTY_NAMES[];
extern const char *const OVERLAY_NAMES[];
