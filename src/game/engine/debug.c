#include "physics/debug.h"

#include "game/engine.h"

void engine_debug_lines(const GameEngine *engine, unsigned overlays, Aabb region,
                        DebugLines *lines) {
    if (overlays & OVERLAY_COLLIDERS) {
        physics_draw_colliders(engine->world, region, lines);
        physics_draw_joints(engine->world, region, lines);
    }
    if (overlays & OVERLAY_HASH) {
        physics_draw_hash_cells(engine->world, region, lines);
    }
    if (overlays & OVERLAY_CONTACTS) {
        physics_draw_contacts(engine->world, region, lines);
    }
}
