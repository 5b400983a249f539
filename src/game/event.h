// Things that happened during one tick: for effects, sounds, scores and opponents' ears.
#pragma once

#include "base/array.h"

enum { NO_CRAFT = -1 };

// Replays store these numbers: add at the end.
typedef enum GameEventKind {
    EVENT_COUNTDOWN,   // value: the seconds left, 3, 2, 1, then 0 for the start signal.
    EVENT_IMPACT,      // value: closing speed, m/s. `other` is the other craft, if it was one.
    EVENT_BUMPED,      // A bumper threw the craft back.
    EVENT_BOOSTED,     // A pad pushed the craft on.
    EVENT_PICKED_UP,   // value: the ItemKind.
    EVENT_ITEM_USED,   // value: the ItemKind.
    EVENT_SHOT_LANDED, // A shot struck something that it could not hurt.
    EVENT_HIT,         // `craft` (none for a crate or enemy) was hurt by `other`; value: damage.
    EVENT_EXPLOSION,   // value: radius, m.
    EVENT_CRATE_BROKEN,
    EVENT_WRECKED, // `other` did it, if a craft did.
    EVENT_REVIVED,
    EVENT_RESCUED,
    EVENT_SECTOR,             // value: seconds into the lap; `other`: which sector ended, from 0.
    EVENT_LAP,                // value: the lap's time, s.
    EVENT_FINISHED,           // value: the race's time, s.
    EVENT_FIRST_OF_MODE = 32, // A mode numbers its own kinds from here.
} GameEventKind;

typedef struct GameEvent {
    GameEventKind kind;
    int craft; // Whom it happened to, or NO_CRAFT.
    int other;
    Vec3 position; // m
    Vec3 normal;   // Away from the surface that was struck, or zero.
    float value;
} GameEvent;

typedef ARRAY(GameEvent) GameEvents;
