// The game's one host for the AI library. A mode lists the bodies and sounds that there are, and
// updates the minds: those that are due then perceive, and are called back to think.
#pragma once

#include "game/engine.h"
#include "hover/ai.h"
#include "hover/crowd.h"
#include "hover/nav.h"

// The bits of AiBody.kind. A craft's body has the craft's id, and any other's is higher.
enum {
    BODY_CRAFT = 1 << 0,
    BODY_ENEMY = 1 << 1,
    BODY_MINE = 1 << 2,
    BODY_MISSILE = 1 << 3,
    BODY_QUARRY = 1 << 4, // Whatever a scene's crowd chases.
};

typedef struct MindsDef {
    const GameEngine *engine; // Its bodies block sight,
    NavQuery *floor_plan;     // unless this is given: then whatever blocks the floor does.
    // m by which a line of sight is raised above the bodies' positions. With a floor plan, those
    // who look stand this far above it already.
    float eye_height;
    void *owner;
    // Called just after the body has perceived, `elapsed` seconds after its last turn.
    void (*think)(void *owner, const AiBody *body, float elapsed);
} MindsDef;

// Zeroed, with its definition set, it is ready.
typedef struct Minds {
    MindsDef def;
    ARRAY(AiSound) sounds; // Since the last update. They are its only state.

    // Working room.
    AiManager *manager;
    ARRAY(AiBody) bodies;
    FloatArray radii; // m, by body
} Minds;

void minds_free(Minds *minds);

// A body is listed for the next update only. One that does not think has no senses and no memory.
void minds_add_body(Minds *minds, AiBody body, float radius);
void minds_add_craft(Minds *minds, const Craft *craft, const AiSenses *senses, AiMemory *memory);

// A noise that a craft makes, which is heard within `range` metres.
void minds_add_sound(Minds *minds, int craft, Vec3 position, float range);

// `turn` counts the updates, which are `turn_time` seconds apart. Each body thinks on one update
// in `think_interval`.
void minds_update(Minds *minds, int64_t turn, float turn_time, int think_interval);

// ---- For a body that is thinking

// For the AI library's own rays.
AiHost minds_host(Minds *minds);

// The discs of the other bodies that are near one and at its height; returns how many.
int minds_neighbours(const Minds *minds, const AiBody *body, float range, CrowdDisc *discs,
                     int max_count);
