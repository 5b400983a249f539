// Tells the AI library, on each tick, what there is to see and hear.
#include "game/arena/fight.h"

enum { MOST_NEAR = CROWD_MOST_NEIGHBOURS };

// m at which each is heard.
static const float SHOT_NOISE = 90;
static const float CRASH_NOISE = 45;
static const float ENGINE_NOISE = 25;
static const float BOOST_NOISE = 70;

static const float SAME_LEVEL = 3; // m of height within which two bodies can meet

void fight_list_body(Fight *fight, AiBody body, float radius) {
    ARRAY_PUSH(&fight->bodies, body);
    ARRAY_PUSH(&fight->radii, radius);
}

static void make_noise(Fight *fight, int craft, Vec3 position, float range) {
    ARRAY_PUSH(
        &fight->sounds,
        (AiSound){.source = craft, .kind = BODY_CRAFT, .position = position, .range = range});
}

static void list_craft(Fight *fight, const Craft *craft) {
    ArenaPilot *pilot = &fight->fighters[craft->id].pilot;
    AiBody body = {.id = craft->id,
                   .kind = BODY_CRAFT,
                   .position = craft->motion.pose.position,
                   .velocity = craft->motion.velocity,
                   .facing = craft->motion.forward};
    if (fight->match.setup.entrants[craft->id].pilot != PILOT_OUTSIDE) {
        body.senses = &pilot->senses;
        body.memory = &pilot->memory;
    }
    fight_list_body(fight, body, CRAFT_LENGTH / 2);
    float noise = craft->obeyed.boost ? BOOST_NOISE : ENGINE_NOISE * craft->obeyed.thrust;
    if (noise > 0 && (fight->match.tick + craft->id) % THINK_TICKS == 0) {
        make_noise(fight, craft->id, body.position, noise);
    }
}

void fight_list_craft(Fight *fight) {
    const GameEngine *engine = fight->engine;
    fight->bodies.count = fight->radii.count = fight->sounds.count = 0;
    for (int i = 0; i < engine->craft_count; i++) {
        if (craft_is_fighting(&engine->craft[i])) {
            list_craft(fight, &engine->craft[i]);
        }
    }
    for (int i = 0; i < engine->events.count; i++) {
        const GameEvent *event = &engine->events.items[i];
        if (event->kind == EVENT_ITEM_USED || event->kind == EVENT_IMPACT) {
            make_noise(fight, event->craft, event->position,
                       event->kind == EVENT_IMPACT ? CRASH_NOISE : SHOT_NOISE);
        }
    }
}

static bool ray_is_blocked(void *context, Vec3 from, Vec3 to, uint32_t mask) {
    const Fight *fight = context;
    return engine_line_is_blocked(fight->engine, from, to, mask);
}

AiHost fight_host(Fight *fight) {
    return (AiHost){.context = fight, .ray_is_blocked = ray_is_blocked};
}

void fight_perceive(Fight *fight, Thinker *think) {
    if (fight->match.phase == PHASE_COUNTDOWN) {
        return;
    }
    AiHost host = fight_host(fight);
    host.think = think;
    AiScene scene = {.tick = fight->match.tick,
                     .tick_time = TICK_SECONDS,
                     .think_interval = THINK_TICKS,
                     .bodies = fight->bodies.items,
                     .body_count = fight->bodies.count,
                     .sounds = fight->sounds.items,
                     .sound_count = fight->sounds.count};
    ai_manager_update(fight->minds, &host, &scene);
}

void fight_think_for_craft(void *fight, int body, float elapsed) {
    pilot_think(fight, body, elapsed);
}

// An enemy cannot count on a craft to give way, nor a craft on an enemy.
int fight_neighbours(const Fight *fight, int body, float range, CrowdDisc *discs, int most) {
    const AiBody *self = &fight->bodies.items[body];
    int near[MOST_NEAR + 1];
    int found =
        ai_manager_nearby(fight->minds, self->position, range, near, min_int(most, MOST_NEAR) + 1);
    int count = 0;
    for (int i = 0; i < found && count < most; i++) {
        const AiBody *other = &fight->bodies.items[near[i]];
        float radius = fight->radii.items[near[i]];
        if (other != self && fabsf(other->position.y - self->position.y) < SAME_LEVEL) {
            discs[count++] =
                (CrowdDisc){.position = vec3_to_plan(other->position),
                            .velocity = vec3_to_plan(other->velocity),
                            .radius = radius,
                            .priority = other->kind == self->kind ? square(radius) : INFINITY};
        }
    }
    return count;
}

float fight_distance_to_craft(const Fight *fight, Vec3 place) {
    float nearest = INFINITY;
    for (int i = 0; i < fight->engine->craft_count; i++) {
        const Craft *craft = &fight->engine->craft[i];
        if (!craft->absent) {
            nearest = min_float(nearest, distance_in_plan(craft->motion.pose.position, place));
        }
    }
    return nearest;
}
