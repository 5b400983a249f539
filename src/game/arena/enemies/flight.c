// What a hunter does in the air:  climb, soar, approach, dive, and then swoop or land.
#include "game/arena/enemies/mind.h"

static const SwoopShape SWOOP = {.run = 48, .height = 19, .commit = 0.5F, .mask = LAYER_WALL};

// Times the speed in its row of the table, which is its speed on the ground.
static const float CRUISING = 1.4F;
static const float DIVING = 2.8F;

static const float SINK_RATE = 1.5F; // m/s
static const float CLIMB_RATE = 4;   // m/s
static const float ARRIVED = 6;      // m
static const float TALONS = 2.5F;    // m beyond its own radius

static const float REST = 7;             // s from one attack to the next
static const float LONGEST_APPROACH = 7; // s
static const float LONGEST_STAGE = 2.5F; // s of a climb, a dive, a swoop or a landing
static const float LANDING_REACH = 20;   // m

static void fly(Enemy *enemy, Vec3 velocity) {
    enemy->wanted_velocity = velocity;
    enemy->wanted_facing = vec3_unit_or(vec3_add(velocity, enemy->facing), enemy->facing);
}

static void fly_to(const Mind *mind, Vec3 place, float pace) {
    fly(mind->enemy, ai_seek(mind->enemy->position, place, pace * mind->spec->speed));
}

static bool is_at(const Enemy *enemy, Vec3 place) {
    return vec3_distance(enemy->position, place) < ARRIVED;
}

static bool is_overdue(const Enemy *enemy) {
    return enemy->machine.time > LONGEST_STAGE;
}

static int break_off(Enemy *enemy) {
    enemy->swoop = swoop_lay_out(SWOOP, on_floor(enemy->position),
                                 vec3_unit_or(on_floor(enemy->facing), VEC3_FORWARD));
    return ENEMY_CLIMB;
}

int enemy_climb(void *agent, float elapsed) {
    (void)elapsed;
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    fly_to(mind, enemy->swoop.exit, CRUISING);
    enemy->reload = REST;
    if (is_overdue(enemy) && enemy->position.y < ARENA_WALL_HEIGHT) {
        return ENEMY_LAND; // A roof is in its way.
    }
    return is_at(enemy, enemy->swoop.exit) || is_overdue(enemy) ? ENEMY_SOAR : AI_NO_CHOICE;
}

int enemy_soar(void *agent, float elapsed) {
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    Enemies *enemies = mind->enemies;
    Wings wings = {CRUISING * mind->spec->speed, SINK_RATE, CLIMB_RATE};
    fly(enemy, soaring_step(&enemy->soarer, enemies->nodes.items, wings, enemy->position, elapsed));
    int prey = enemy->reload <= 0 ? prey_choose(&enemies->prey, &enemy->memory) : NO_PREY;
    AiHost host = fight_host(enemies->fight);
    if (prey == NO_PREY ||
        !swoop_find_approach(&host, SWOOP, enemy->position,
                             ai_memory_find(&enemy->memory, prey)->position, &enemy->swoop)) {
        return AI_NO_CHOICE;
    }
    prey_claim(&enemies->prey, &enemy->prey, prey);
    return ENEMY_APPROACH;
}

// It dives once it is at the entry and nothing lies between it and the decision point.
int enemy_approach(void *agent, float elapsed) {
    (void)elapsed;
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (mind->quarry == NULL || enemy->machine.time > LONGEST_APPROACH) {
        return break_off(enemy);
    }
    GameEngine *engine = mind->enemies->fight->engine;
    Vec3 target = mind->quarry->position;
    enemy->swoop = swoop_lay_out(SWOOP, target, swoop_heading(enemy->swoop.entry, target));
    fly_to(mind, enemy->swoop.entry, DIVING);
    if (!is_at(enemy, enemy->swoop.entry) ||
        engine_line_is_blocked(engine, enemy->position, enemy->swoop.decision, SWOOP.mask)) {
        return AI_NO_CHOICE;
    }
    return ENEMY_DIVE;
}

// It aims to pass over its quarry, with its talons just in reach.
static void pursue(const Mind *mind) {
    Vec3 velocity = mind->quarry->in_sight ? mind->quarry->velocity : VEC3_ZERO;
    Vec3 overhead = vec3_add_scaled(mind->quarry->position, VEC3_UP, mind->spec->radius + TALONS);
    fly(mind->enemy,
        ai_pursue(mind->enemy->position, overhead, velocity, DIVING * mind->spec->speed));
}

int enemy_dive(void *agent, float elapsed) {
    (void)elapsed;
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (mind->quarry == NULL || is_overdue(enemy)) {
        return break_off(enemy);
    }
    pursue(mind);
    if (enemy->position.y > enemy->swoop.decision.y) {
        return AI_NO_CHOICE;
    }
    AiHost host = fight_host(mind->enemies->fight);
    bool open = !mind->enemies->prey.prey[enemy->prey].hidden &&
                swoop_is_open(&host, SWOOP, enemy->position, mind->quarry->position);
    return open ? ENEMY_SWOOP : ENEMY_LAND;
}

// It thinks only ten times a second, so its talons reach as far as it flies in that time.
int enemy_swoop(void *agent, float elapsed) {
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (mind->quarry == NULL || is_overdue(enemy) ||
        vec3_dot(vec3_sub(mind->quarry->position, enemy->position), enemy->velocity) < 0) {
        return break_off(enemy);
    }
    pursue(mind);
    const Craft *craft = &mind->enemies->fight->engine->craft[enemy->prey];
    float closing = vec3_distance(enemy->velocity, craft->motion.velocity);
    if (vec3_distance(craft->motion.pose.position, enemy->position) >
        mind->spec->radius + TALONS + closing * elapsed) {
        return AI_NO_CHOICE;
    }
    enemy->struck = craft->id;
    return break_off(enemy);
}

int enemy_land(void *agent, float elapsed) {
    (void)elapsed;
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    NavPlace place;
    if (is_overdue(enemy) ||
        !nav_nearest(mind->enemies->fight->terrain.query, on_floor(enemy->position),
                     2 * mind->spec->radius, LANDING_REACH, &place)) {
        return break_off(enemy);
    }
    Vec3 perch = vec3_add_scaled(place.position, VEC3_UP, ENEMY_HOVER_HEIGHT);
    fly(enemy, ai_arrive(enemy->position, perch, mind->spec->speed, mind->spec->acceleration / 2));
    enemy_look_at(enemy, enemy->swoop.strike);
    enemy->reload = 0;
    return enemy->position.y < 2 * ENEMY_HOVER_HEIGHT ? ENEMY_WANDER : AI_NO_CHOICE;
}
