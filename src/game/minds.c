// The game's one host for the AI library.
#include "game/minds.h"

#define SAME_LEVEL 3.0F // m of height within which two bodies can meet

void minds_free(Minds *minds) {
    ai_manager_destroy(minds->manager);
    ARRAY_FREE(&minds->sounds);
    ARRAY_FREE(&minds->bodies);
    ARRAY_FREE(&minds->radii);
}

void minds_add_body(Minds *minds, AiBody body, float radius) {
    ARRAY_PUSH(&minds->bodies, body);
    ARRAY_PUSH(&minds->radii, radius);
}

void minds_add_craft(Minds *minds, const Craft *craft, const AiSenses *senses, AiMemory *memory) {
    AiBody body = {.id = craft->id,
                   .kind = craft->absent ? 0 : BODY_CRAFT,
                   .position = craft->motion.pose.position,
                   .velocity = craft->motion.velocity,
                   .facing = craft->motion.forward,
                   .senses = senses,
                   .memory = senses != NULL ? memory : NULL};
    minds_add_body(minds, body, CRAFT_LENGTH / 2);
}

void minds_add_sound(Minds *minds, int craft, Vec3 position, float range) {
    AiSound sound = {.source = craft, .kind = BODY_CRAFT, .position = position, .range = range};
    ARRAY_PUSH(&minds->sounds, sound);
}

// What is far above or below the floor where the ray ends is on another storey.
static bool floor_plan_hides(const MindsDef *def, Vec3 eye, Vec3 target) {
    const float max_rise = 2.5F; // m
    NavHit hit =
        nav_ray(def->floor_plan, vec3_add_scaled(eye, VEC3_UP, -def->eye_height), target, 0);
    float rise = target.y - hit.position.y;
    return hit.blocked || rise < -def->eye_height || rise > max_rise;
}

// Above a point, by the vertical of the craft that is nearest to it.
static Vec3 eye_above(const MindsDef *def, Vec3 point) {
    Vec3 vertical = VEC3_UP;
    float nearest = INFINITY;
    for (int id = 0; id < def->engine->craft_count; id++) {
        const Craft *craft = &def->engine->craft[id];
        float distance_squared = vec3_length_squared(vec3_sub(craft->motion.pose.position, point));
        if (distance_squared < nearest) {
            nearest = distance_squared;
            vertical = craft->field.vertical;
        }
    }
    return vec3_add_scaled(point, vertical, def->eye_height);
}

static bool ray_is_blocked(void *context, Vec3 from, Vec3 to, uint32_t mask) {
    const MindsDef *def = &((const Minds *)context)->def;
    if (def->floor_plan != NULL) {
        return floor_plan_hides(def, from, to);
    }
    return engine_line_is_blocked(def->engine, eye_above(def, from), eye_above(def, to), mask);
}

static void think(void *context, int index, float elapsed) {
    const Minds *minds = context;
    minds->def.think(minds->def.owner, &minds->bodies.items[index], elapsed);
}

AiHost minds_host(Minds *minds) {
    return (AiHost){.context = minds, .ray_is_blocked = ray_is_blocked, .think = think};
}

void minds_update(Minds *minds, int64_t turn, float turn_time, int think_interval) {
    if (minds->manager == NULL) {
        minds->manager = ai_manager_create();
    }
    AiHost host = minds_host(minds);
    AiScene scene = {.tick = turn,
                     .tick_time = turn_time,
                     .think_interval = think_interval,
                     .bodies = minds->bodies.items,
                     .body_count = minds->bodies.count,
                     .sounds = minds->sounds.items,
                     .sound_count = minds->sounds.count};
    ai_manager_update(minds->manager, &host, &scene);
    minds->bodies.count = minds->radii.count = minds->sounds.count = 0;
}

// Within a kind the smaller gives way to the larger. No kind can count on another to give way.
int minds_neighbours(const Minds *minds, const AiBody *body, float range, CrowdDisc *discs,
                     int max_count) {
    int near[CROWD_MOST_NEIGHBOURS + 1]; // The body itself is among those found.
    int found = ai_manager_nearby(minds->manager, body->position, range, near,
                                  min_int(max_count + 1, COUNT_OF(near)));
    int count = 0;
    for (int i = 0; i < found && count < max_count; i++) {
        const AiBody *other = &minds->bodies.items[near[i]];
        float radius = minds->radii.items[near[i]];
        if (other != body && fabsf(other->position.y - body->position.y) < SAME_LEVEL) {
            discs[count++] =
                (CrowdDisc){.position = vec3_to_plan(other->position),
                            .velocity = vec3_to_plan(other->velocity),
                            .radius = radius,
                            .priority = other->kind == body->kind ? square(radius) : INFINITY};
        }
    }
    return count;
}
