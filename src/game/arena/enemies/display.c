// What is shown of the enemies: in a frame, and in the overlays.
#include "ai/debug.h"
#include "game/arena/enemies/enemies.h"
#include "game/objects/objects.h"

static const float BANKING = 0.04F; // The tangent of its lean for each m/s that it wants to gain.
static const float MOST_LEAN = 0.6F;

static int marks_of(const Enemies *enemies, const GameObject *object) {
    const Enemy *enemy = &enemies->all.items[object->number];
    EnemyState state = (EnemyState)enemy->machine.state;
    bool alert = state == ENEMY_CHASE || state == ENEMY_WIND_UP || state >= ENEMY_APPROACH;
    return (enemies->packs.items[object->number].role == PACK_LEADER ? MARK_LEADER : 0) |
           (alert ? MARK_ALERT : 0) | (object->rest_time > GLOW_TIME / 2 ? MARK_STRUCK : 0) |
           (enemy_is_airborne(enemy) ? MARK_AIRBORNE : 0);
}

static void capture_enemy(const Enemies *enemies, const GameObject *object, ObjectFrame *frame) {
    const Enemy *enemy = &enemies->all.items[object->number];
    Vec3 lean = vec3_scale(on_floor(vec3_sub(enemy->wanted_facing, enemy->facing)),
                           BANKING * vec3_length(enemy->velocity));
    frame->pose.rotation =
        quat_facing(enemy->facing, vec3_add(VEC3_UP, vec3_limit(lean, MOST_LEAN)));
    frame->variant |= marks_of(enemies, object);
    bool winding_up = enemy->machine.state == ENEMY_WIND_UP;
    frame->pulse =
        winding_up ? ramp(enemy->machine.time, 0, enemies->specs[enemy->kind].wind_up) : 0;
}

void enemies_capture(const Enemies *enemies, GameFrame *frame) {
    for (int i = 0; i < frame->objects.count; i++) {
        ObjectFrame *shown = &frame->objects.items[i];
        const GameObject *object = engine_find(enemies->fight->engine, shown->id);
        if (shown->kind == OBJECT_ENEMY) {
            capture_enemy(enemies, object, shown);
        } else if (shown->kind == OBJECT_DEBRIS) {
            shown->wear = object->age / object->lifetime;
        }
    }
}

static void draw_enemy(const Enemies *enemies, const Enemy *enemy, unsigned overlays,
                       DebugLines *lines) {
    if (overlays & OVERLAY_MINDS) {
        AiMemory memory = enemy->memory;
        AiBody body = {.position = enemy->position,
                       .facing = enemy->facing,
                       .senses = &enemies->senses[enemy->kind],
                       .memory = &memory};
        ai_debug_perception(&body, lines);
    }
    if (overlays & OVERLAY_LINE && !enemy_is_airborne(enemy)) {
        route_debug_lines(&enemy->route, enemy->position, lines);
    }
    if (overlays & OVERLAY_FLIGHT && enemy->machine.state >= ENEMY_APPROACH) {
        swoop_debug_lines(&enemy->swoop, lines);
    }
}

void enemies_debug_lines(const Enemies *enemies, unsigned overlays, DebugLines *lines) {
    const GameEngine *engine = enemies->fight->engine;
    for (int i = 0; i < enemies->all.count; i++) {
        if (enemy_is_present(enemies, i)) {
            draw_enemy(enemies, &enemies->all.items[i], overlays, lines);
        }
    }
    if (overlays & OVERLAY_PACKS) {
        pack_debug_lines(&enemies->packs, lines);
        horde_debug_lines(&enemies->horde, lines);
    }
    if (overlays & OVERLAY_LEVEL) {
        stash_debug_lines(&enemies->stash, lines);
    }
    if (overlays & OVERLAY_FLIGHT) {
        soaring_debug_lines(enemies->nodes.items, enemies->nodes.count, lines);
        for (int i = 0; i < engine->craft_count; i++) {
            prey_debug_lines(&enemies->prey.prey[i], engine->craft[i].motion.pose.position, lines);
        }
    }
}
