// What an enemy decides to do. On the ground every kind has the same tree, and differs only in its
// row of the table; in the air each state leads to the next.
#include "game/arena/enemies/mind.h"

#include "ai/ways/roaming.h"

static const float GROUND_HUNT_TIME = 8; // s after which a hunter takes off again
static const float TAKE_OFF_HEIGHT = 18; // m
static const float REJOIN_RANGE = 40;    // m
static const float JUST_SEEN = 1;        // s

static bool in_the_air(const void *agent) {
    return enemy_is_airborne(((const Mind *)agent)->enemy);
}

static Vec3 overhead(const Enemy *enemy) {
    return vec3_add_scaled(enemy->position, VEC3_UP, TAKE_OFF_HEIGHT);
}

static bool should_take_off(const void *agent) {
    const Mind *mind = agent;
    const Enemy *enemy = mind->enemy;
    return enemy->kind == ENEMY_HUNTER && enemy->ground_time > GROUND_HUNT_TIME &&
           !arena_is_sheltered(mind->enemies->fight->arena, enemy->position);
}

static bool knows_quarry(const void *agent) {
    const AiContact *quarry = ((const Mind *)agent)->quarry;
    return quarry != NULL && quarry->known;
}

static bool can_attack(const void *agent) {
    const Mind *mind = agent;
    return mind->quarry->in_sight && mind->enemy->reload <= 0 &&
           vec3_distance(mind->quarry->position, mind->enemy->position) < mind->spec->attack_range;
}

static bool has_just_seen(const void *agent) {
    const Mind *mind = agent;
    return mind->quarry->in_sight ||
           (mind->enemy->machine.state == ENEMY_CHASE && mind->quarry->age < JUST_SEEN);
}

static bool has_a_leader(const void *agent) {
    const Mind *mind = agent;
    return mind->enemies->packs.items[mind->number].role == PACK_FOLLOWER;
}

static bool has_a_clue(const void *agent) {
    return ((const Mind *)agent)->quarry != NULL;
}

// clang-format off
static const AiNode TREE[] = {
    {0, AI_SELECTOR},
    {1, AI_IF, in_the_air},
    {1, AI_SEQUENCE}, {2, AI_IF, should_take_off}, {2, AI_CHOOSE, .choice = ENEMY_CLIMB},
    {1, AI_SEQUENCE}, {2, AI_IF, knows_quarry}, {2, AI_SELECTOR},
        {3, AI_SEQUENCE}, {4, AI_IF, can_attack}, {4, AI_CHOOSE, .choice = ENEMY_WIND_UP},
        {3, AI_SEQUENCE}, {4, AI_IF, has_just_seen}, {4, AI_CHOOSE, .choice = ENEMY_CHASE},
    {1, AI_SEQUENCE}, {2, AI_IF, has_a_leader}, {2, AI_CHOOSE, .choice = ENEMY_FOLLOW},
    {1, AI_SEQUENCE}, {2, AI_IF, has_a_clue}, {2, AI_CHOOSE, .choice = ENEMY_INVESTIGATE},
    {1, AI_CHOOSE, .choice = ENEMY_WANDER},
};
// clang-format on

static void drop_waypoint(void *agent) {
    ((Mind *)agent)->enemy->waypoint = NO_WAYPOINT;
}

// One that climbs from the ground has no swoop's exit to make for, and goes straight up.
static void begin_climb(void *agent) {
    Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (enemy->ground_time > 0) {
        enemy->swoop.exit = overhead(enemy);
    }
    enemy->ground_time = 0;
    prey_claim(&mind->enemies->prey, &enemy->prey, NO_PREY);
}

static const AiState STATES[] = {
    [ENEMY_WANDER] = {"wander", .enter = drop_waypoint, .update = enemy_wander},
    [ENEMY_FOLLOW] = {"follow", .update = enemy_follow},
    [ENEMY_INVESTIGATE] = {"investigate", .update = enemy_investigate},
    [ENEMY_CHASE] = {"chase", .update = enemy_chase},
    [ENEMY_WIND_UP] = {"wind up", .update = enemy_wind_up, .committed = true},
    [ENEMY_CLIMB] = {"climb", .enter = begin_climb, .update = enemy_climb},
    [ENEMY_SOAR] = {"soar", .update = enemy_soar},
    [ENEMY_APPROACH] = {"approach", .update = enemy_approach},
    [ENEMY_DIVE] = {"dive", .update = enemy_dive},
    [ENEMY_SWOOP] = {"swoop", .update = enemy_swoop},
    [ENEMY_LAND] = {"land", .update = enemy_land},
};

typedef enum Certainty { ONLY_NOTICED, KNOWN, KNOWN_AND_IN_SIGHT } Certainty;

static Certainty certainty_of(const AiContact *contact) {
    if (!contact->known) {
        return ONLY_NOTICED;
    }
    return contact->in_sight ? KNOWN_AND_IN_SIGHT : KNOWN;
}

// The more certain, or else the nearer.
static bool matters_more(const Enemy *enemy, const AiContact *a, const AiContact *b) {
    if (certainty_of(a) != certainty_of(b)) {
        return certainty_of(a) > certainty_of(b);
    }
    return vec3_distance(a->position, enemy->position) <
           vec3_distance(b->position, enemy->position);
}

static const AiContact *pick_quarry(const Enemy *enemy) {
    if (enemy->prey != NO_PREY) {
        return ai_memory_find(&enemy->memory, enemy->prey);
    }
    const AiContact *best = NULL;
    for (int i = 0; i < enemy->memory.count; i++) {
        if (best == NULL || matters_more(enemy, &enemy->memory.contacts[i], best)) {
            best = &enemy->memory.contacts[i];
        }
    }
    return best;
}

void enemy_think(Enemies *enemies, int body, float elapsed) {
    int number = enemies->fight->bodies.items[body].id - MOST_CRAFT;
    Enemy *enemy = &enemies->all.items[number];
    Mind mind = {.enemies = enemies,
                 .enemy = enemy,
                 .spec = &enemies->specs[enemy->kind],
                 .number = number,
                 .body = body,
                 .quarry = pick_quarry(enemy)};
    enemy->quarry = mind.quarry != NULL ? mind.quarry->id : NO_CRAFT;
    enemy->reload -= elapsed;
    enemy->ground_time += enemy_is_airborne(enemy) ? 0 : elapsed;
    if (knows_quarry(&mind)) {
        pack_leave(&enemies->packs, number);
    } else if (mind.quarry == NULL) {
        pack_join(&enemies->packs, number, REJOIN_RANGE);
    }
    int wanted = ai_tree_choose(TREE, COUNT_OF(TREE), &mind);
    ai_machine_step(&enemy->machine, STATES, wanted, &mind, elapsed);
}
