// What an enemy decides to do. On the ground every kind has the same behaviour tree, and differs
// only in its row of the table; in the air each state leads to the next.
#include "ai/steering_behaviours.h"
#include "game/arena/enemies.h"
#include "game/objects.h"

// What the tree and the states share during one thought.
typedef struct EnemyMind {
    Enemies *enemies;
    Enemy *enemy;
    const EnemySpec *spec;
    int number;
    const AiBody *body;
    const AiContact *quarry; // The craft that matters most to it, or NULL.
} EnemyMind;

// ---- Travel on the ground

enum { MAX_NEIGHBOURS = 6 };

#define WALL_MARGIN 0.3F     // m that a path keeps between its body and a wall
#define PERSONAL_SPACE 0.25F // m
#define MAX_RAY_LENGTH 45.0F // m; a further goal is not worth trying a straight line for.
#define HORIZON 0.8F         // s
#define WALL_HORIZON 0.35F   // s
#define PLANNING_TIME 0.3F   // s of acceleration that it plans with

static const ReplanLimits REPLANNING = {.max_age = 2, .max_goal_move = 12};

static void look_at(Enemy *enemy, Vec3 place) {
    enemy->wanted_facing =
        vec3_unit_or(on_floor(vec3_sub(place, enemy->position)), enemy->wanted_facing);
}

// The smaller gives way to the larger.
static CrowdDisc disc_of(const Enemy *enemy, const EnemySpec *spec) {
    return (CrowdDisc){.position = vec3_to_plan(enemy->position),
                       .velocity = vec3_to_plan(enemy->velocity),
                       .radius = spec->radius + PERSONAL_SPACE,
                       .priority = square(spec->radius),
                       .stopping_time = spec->speed / spec->acceleration};
}

static void move(const EnemyMind *mind, Vec3 velocity) {
    const Fight *fight = mind->enemies->fight;
    const EnemySpec *spec = mind->spec;
    Enemy *enemy = mind->enemy;
    CrowdDisc neighbours[MAX_NEIGHBOURS];
    CrowdWall walls[CROWD_MOST_WALLS];
    CrowdChoice choice = {.self = disc_of(enemy, spec),
                          .preferred = vec3_to_plan(velocity),
                          .reach_centre = vec3_to_plan(enemy->velocity),
                          .reach = spec->acceleration * PLANNING_TIME,
                          .top_speed = spec->speed,
                          .horizon = HORIZON,
                          .wall_horizon = WALL_HORIZON,
                          .time_step = PLANNING_TIME,
                          .neighbours = neighbours,
                          .walls = walls};
    choice.neighbour_count =
        minds_neighbours(&fight->minds, mind->body, spec->radius + spec->speed * HORIZON,
                         neighbours, MAX_NEIGHBOURS);
    choice.wall_count =
        terrain_walls_near(&fight->terrain, enemy->position,
                           spec->radius + vec3_length(velocity) * WALL_HORIZON, walls);
    enemy->wanted_velocity = vec3_from_plan(crowd_choose_velocity(&choice), 0);
}

// In a straight line where it can, and else by one of the horde's paths.
static Vec3 next_corner(const EnemyMind *mind, const NavRequest *request, float elapsed) {
    PathFollower *path = &mind->enemy->path;
    NavQuery *query = mind->enemies->fight->terrain.query;
    if (vec3_distance(request->start, request->goal) < MAX_RAY_LENGTH &&
        !nav_ray(query, request->start, request->goal, mind->spec->radius).blocked) {
        path->count = 0;
        return request->goal;
    }
    path->age += elapsed;
    if (path_follower_is_stale(path, query, request, REPLANNING)) {
        horde_find_path(&mind->enemies->horde, query, path, request);
    }
    path_follower_cut_corners(path, query, request->start);
    return path_follower_target(path, request->goal);
}

static void travel(const EnemyMind *mind, Vec3 goal, float elapsed) {
    const EnemySpec *spec = mind->spec;
    Vec3 here = on_floor(mind->enemy->position);
    NavRequest request = path_request(here, on_floor(goal), spec->radius + WALL_MARGIN);
    Vec3 corner = next_corner(mind, &request, elapsed);
    float speed = vec3_length(ai_arrive(here, request.goal, spec->speed, spec->acceleration / 3));
    move(mind, ai_seek(here, corner, speed));
    look_at(mind->enemy, corner);
}

// ---- The states on the ground

#define WANDER_PACE 0.45F           // Of its speed, when it has nothing to chase.
#define MIN_WAYPOINT_DISTANCE 10.0F // m
#define MAX_WAYPOINT_DISTANCE 90.0F // m
#define MAX_WANDER_TIME 20.0F       // s after which a wanderer gives a waypoint up
#define ARRIVED 3.0F                // m, beyond its own radius
#define FORMATION_SPACING 3.0F      // Radii between the rows of a pack.
#define CLOSING_RANGE 2.0F          // Attack ranges within which it makes for its post.
#define LEAD_FRACTION 0.7F          // Of the quarry's velocity that a shot allows for.
#define SHOT_RANGE 2.0F             // Attack ranges that a shot flies.
#define SHOT_MASS 0.5F              // kg
#define RELOAD_SPREAD 0.3F          // So that a ring of them does not fire as one.

static bool has_reached(const EnemyMind *mind, Vec3 place) {
    return distance_in_plan(mind->enemy->position, place) < mind->spec->radius + ARRIVED;
}

// It turns on the spot, and so looks all round.
static void look_about(const EnemyMind *mind) {
    Enemy *enemy = mind->enemy;
    move(mind, VEC3_ZERO);
    enemy->wanted_facing = vec3_unit(
        vec3_add_scaled(on_floor(enemy->facing), vec3_cross(enemy->facing, VEC3_UP), 0.5F));
}

static int wander(void *agent, float elapsed) {
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    const Terrain *terrain = &mind->enemies->fight->terrain;
    enemy->path.age += elapsed;
    if (enemy->waypoint == NO_WAYPOINT || enemy->path.age > MAX_WANDER_TIME ||
        has_reached(mind, terrain->waypoints.items[enemy->waypoint])) {
        Waypoints choice = {terrain->waypoints.items, terrain->waypoints.count,
                            MIN_WAYPOINT_DISTANCE, MAX_WAYPOINT_DISTANCE};
        enemy->waypoint = steering_pick_waypoint(terrain->query, choice, on_floor(enemy->position),
                                                 mind->spec->radius, &mind->enemies->random);
        enemy->path.age = 0;
        enemy->path.count = 0;
    }
    if (enemy->waypoint == NO_WAYPOINT) {
        look_about(mind);
        return AI_NO_CHOICE;
    }
    Vec3 goal = terrain->waypoints.items[enemy->waypoint];
    move(mind, ai_seek(on_floor(enemy->position), goal, WANDER_PACE * mind->spec->speed));
    look_at(enemy, goal);
    return AI_NO_CHOICE;
}

// As far from one place toward another as the walls allow.
static Vec3 short_of_walls(const EnemyMind *mind, Vec3 from, Vec3 to) {
    from = on_floor(from);
    to = on_floor(to);
    return vec3_lerp(
        from, to, nav_ray(mind->enemies->fight->terrain.query, from, to, mind->spec->radius).share);
}

static int follow(void *agent, float elapsed) {
    const EnemyMind *mind = agent;
    const Packs *packs = &mind->enemies->packs;
    const Enemy *leader = &mind->enemies->all.items[packs->items[mind->number].leader];
    Vec3 slot = pack_formation_slot(packs, mind->number, leader->facing,
                                    FORMATION_SPACING * mind->spec->radius);
    travel(mind, short_of_walls(mind, leader->position, slot), elapsed);
    if (has_reached(mind, slot)) {
        look_at(mind->enemy, vec3_add(mind->enemy->position, leader->facing));
    }
    return AI_NO_CHOICE;
}

static int investigate(void *agent, float elapsed) {
    const EnemyMind *mind = agent;
    if (has_reached(mind, mind->quarry->position)) {
        look_about(mind);
    } else {
        travel(mind, mind->quarry->position, elapsed);
    }
    return AI_NO_CHOICE;
}

static int chase(void *agent, float elapsed) {
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    Vec3 quarry = mind->quarry->position;
    Vec3 goal = quarry;
    if (distance_in_plan(enemy->position, quarry) < CLOSING_RANGE * mind->spec->attack_range) {
        float post = enemy->ring > 0 ? enemy->post : horde_bearing(enemy->position, quarry);
        float ring = enemy->ring > 0 ? enemy->ring : mind->spec->attack_range / 2;
        goal = short_of_walls(mind, quarry, horde_way_to_post(enemy->position, quarry, post, ring));
    }
    travel(mind, goal, elapsed);
    look_at(enemy, quarry);
    return AI_NO_CHOICE;
}

static void fire(const EnemyMind *mind) {
    const EnemySpec *spec = mind->spec;
    const Enemy *enemy = mind->enemy;
    GameEngine *engine = mind->enemies->fight->engine;
    ItemSpec shot = {.kind = spec->blast_radius > 0 ? ITEM_MISSILE : ITEM_GUN,
                     .damage = spec->damage,
                     .mass = SHOT_MASS,
                     .duration = SHOT_RANGE * spec->attack_range / spec->shot_speed,
                     .blast_radius = spec->blast_radius};
    Vec3 direction = vec3_unit_or(on_floor(vec3_sub(enemy->aim, enemy->position)), enemy->facing);
    Vec3 muzzle = vec3_add_scaled(enemy->position, direction, spec->radius + 2 * SHOT_RADIUS);
    projectile_add(engine, engine_find(engine, enemy->object), &shot, muzzle,
                   vec3_scale(direction, spec->shot_speed));
}

static void take_aim(const EnemyMind *mind) {
    Vec3 offset = vec3_sub(mind->quarry->position, mind->enemy->position);
    Vec3 lead;
    bool can_lead = ai_lead_shot(offset, vec3_scale(mind->quarry->velocity, LEAD_FRACTION),
                                 mind->spec->shot_speed, &lead);
    mind->enemy->aim = vec3_add(mind->enemy->position, can_lead ? lead : offset);
}

// Once begun it always ends in a shot: if the quarry has gone, at the place last aimed for.
static int wind_up(void *agent, float elapsed) {
    (void)elapsed;
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (mind->quarry != NULL && mind->quarry->in_sight) {
        take_aim(mind);
    }
    move(mind, VEC3_ZERO);
    look_at(enemy, enemy->aim);
    if (enemy->machine.time < mind->spec->wind_up) {
        return AI_NO_CHOICE;
    }
    fire(mind);
    enemy->reload = mind->spec->reload *
                    random_between(&mind->enemies->random, 1 - RELOAD_SPREAD, 1 + RELOAD_SPREAD);
    return ENEMY_CHASE;
}

// ---- The states in the air
// A hunter climbs, soars, approaches, dives, and then swoops or lands.

static const SwoopShape SWOOP = {.run = 48, .height = 19, .commit = 0.5F, .mask = LAYER_WALL};

// Times the speed in its row of the table, which is its speed on the ground.
#define CRUISING 1.4F
#define DIVING 2.8F

#define SINK_RATE 1.5F      // m/s
#define CLIMB_RATE 4.0F     // m/s
#define FLIGHT_ARRIVED 6.0F // m
#define TALONS 2.5F         // m beyond its own radius

#define REST 7.0F              // s from one attack to the next
#define MAX_APPROACH_TIME 7.0F // s
#define MAX_STATE_TIME 2.5F    // s of a climb, a dive, a swoop or a landing
#define LANDING_RANGE 20.0F    // m

static void fly(Enemy *enemy, Vec3 velocity) {
    enemy->wanted_velocity = velocity;
    enemy->wanted_facing = vec3_unit_or(vec3_add(velocity, enemy->facing), enemy->facing);
}

static void fly_to(const EnemyMind *mind, Vec3 place, float pace) {
    fly(mind->enemy, ai_seek(mind->enemy->position, place, pace * mind->spec->speed));
}

static bool is_at(const Enemy *enemy, Vec3 place) {
    return vec3_distance(enemy->position, place) < FLIGHT_ARRIVED;
}

static bool is_overdue(const Enemy *enemy) {
    return enemy->machine.time > MAX_STATE_TIME;
}

static int break_off(Enemy *enemy) {
    enemy->swoop = swoop_lay_out(SWOOP, on_floor(enemy->position),
                                 vec3_unit_or(on_floor(enemy->facing), VEC3_FORWARD));
    return ENEMY_CLIMB;
}

static int climb(void *agent, float elapsed) {
    (void)elapsed;
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    fly_to(mind, enemy->swoop.exit, CRUISING);
    enemy->reload = REST;
    if (is_overdue(enemy) && enemy->position.y < ARENA_WALL_HEIGHT) {
        return ENEMY_LAND; // A roof is in its way.
    }
    return is_at(enemy, enemy->swoop.exit) || is_overdue(enemy) ? ENEMY_SOAR : AI_NO_CHOICE;
}

static int soar(void *agent, float elapsed) {
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    Enemies *enemies = mind->enemies;
    Wings wings = {CRUISING * mind->spec->speed, SINK_RATE, CLIMB_RATE};
    fly(enemy, soaring_step(&enemy->soarer, enemies->nodes.items, wings, enemy->position, elapsed));
    int prey = enemy->reload <= 0 ? prey_choose(&enemies->prey, &enemy->memory) : NO_PREY;
    AiHost host = minds_host(&enemies->fight->minds);
    if (prey == NO_PREY ||
        !swoop_find_approach(&host, SWOOP, enemy->position,
                             ai_memory_find(&enemy->memory, prey)->position, &enemy->swoop)) {
        return AI_NO_CHOICE;
    }
    prey_claim(&enemies->prey, &enemy->prey, prey);
    return ENEMY_APPROACH;
}

// It dives once it is at the entry and nothing lies between it and the decision point.
static int approach_entry(void *agent, float elapsed) {
    (void)elapsed;
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (mind->quarry == NULL || enemy->machine.time > MAX_APPROACH_TIME) {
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
static void pursue(const EnemyMind *mind) {
    Vec3 velocity = mind->quarry->in_sight ? mind->quarry->velocity : VEC3_ZERO;
    Vec3 overhead = vec3_add_scaled(mind->quarry->position, VEC3_UP, mind->spec->radius + TALONS);
    fly(mind->enemy,
        ai_pursue(mind->enemy->position, overhead, velocity, DIVING * mind->spec->speed));
}

static int dive(void *agent, float elapsed) {
    (void)elapsed;
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (mind->quarry == NULL || is_overdue(enemy)) {
        return break_off(enemy);
    }
    pursue(mind);
    if (enemy->position.y > enemy->swoop.decision.y) {
        return AI_NO_CHOICE;
    }
    AiHost host = minds_host(&mind->enemies->fight->minds);
    bool open = !mind->enemies->prey.prey[enemy->prey].hidden &&
                swoop_is_open(&host, SWOOP, enemy->position, mind->quarry->position);
    return open ? ENEMY_SWOOP : ENEMY_LAND;
}

// It thinks only ten times a second, so its talons reach as far as it flies in that time.
static int swoop(void *agent, float elapsed) {
    const EnemyMind *mind = agent;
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
    enemy->victim = craft->id;
    return break_off(enemy);
}

static int land(void *agent, float elapsed) {
    (void)elapsed;
    const EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    NavPlace place;
    if (is_overdue(enemy) ||
        !nav_nearest(mind->enemies->fight->terrain.query, on_floor(enemy->position),
                     2 * mind->spec->radius, LANDING_RANGE, &place)) {
        return break_off(enemy);
    }
    Vec3 perch = vec3_add_scaled(place.position, VEC3_UP, ENEMY_HOVER_HEIGHT);
    fly(enemy, ai_arrive(enemy->position, perch, mind->spec->speed, mind->spec->acceleration / 2));
    look_at(enemy, enemy->swoop.strike);
    enemy->reload = 0;
    return enemy->position.y < 2 * ENEMY_HOVER_HEIGHT ? ENEMY_WANDER : AI_NO_CHOICE;
}

// ---- The behaviour tree

#define GROUND_HUNT_TIME 8.0F // s after which a hunter takes off again
#define TAKE_OFF_HEIGHT 18.0F // m
#define REJOIN_RANGE 40.0F    // m
#define JUST_SEEN 1.0F        // s

static bool in_the_air(const void *agent) {
    return enemy_is_airborne(((const EnemyMind *)agent)->enemy);
}

static Vec3 overhead(const Enemy *enemy) {
    return vec3_add_scaled(enemy->position, VEC3_UP, TAKE_OFF_HEIGHT);
}

static bool should_take_off(const void *agent) {
    const EnemyMind *mind = agent;
    const Enemy *enemy = mind->enemy;
    return enemy->kind == ENEMY_HUNTER && enemy->ground_time > GROUND_HUNT_TIME &&
           !arena_is_sheltered(mind->enemies->fight->arena, enemy->position);
}

static bool knows_quarry(const void *agent) {
    const AiContact *quarry = ((const EnemyMind *)agent)->quarry;
    return quarry != NULL && quarry->known;
}

static bool can_attack(const void *agent) {
    const EnemyMind *mind = agent;
    return mind->quarry->in_sight && mind->enemy->reload <= 0 &&
           vec3_distance(mind->quarry->position, mind->enemy->position) < mind->spec->attack_range;
}

static bool has_just_seen(const void *agent) {
    const EnemyMind *mind = agent;
    return mind->quarry->in_sight ||
           (mind->enemy->machine.state == ENEMY_CHASE && mind->quarry->age < JUST_SEEN);
}

static bool has_a_leader(const void *agent) {
    const EnemyMind *mind = agent;
    return mind->enemies->packs.items[mind->number].role == PACK_FOLLOWER;
}

static bool has_a_clue(const void *agent) {
    return ((const EnemyMind *)agent)->quarry != NULL;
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
    ((EnemyMind *)agent)->enemy->waypoint = NO_WAYPOINT;
}

// One that climbs from the ground has no swoop's exit to make for, and goes straight up.
static void begin_climb(void *agent) {
    EnemyMind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (enemy->ground_time > 0) {
        enemy->swoop.exit = overhead(enemy);
    }
    enemy->ground_time = 0;
    prey_claim(&mind->enemies->prey, &enemy->prey, NO_PREY);
}

static const AiState STATES[] = {
    [ENEMY_WANDER] = {"wander", .enter = drop_waypoint, .update = wander},
    [ENEMY_FOLLOW] = {"follow", .update = follow},
    [ENEMY_INVESTIGATE] = {"investigate", .update = investigate},
    [ENEMY_CHASE] = {"chase", .update = chase},
    [ENEMY_WIND_UP] = {"wind up", .update = wind_up, .committed = true},
    [ENEMY_CLIMB] = {"climb", .enter = begin_climb, .update = climb},
    [ENEMY_SOAR] = {"soar", .update = soar},
    [ENEMY_APPROACH] = {"approach", .update = approach_entry},
    [ENEMY_DIVE] = {"dive", .update = dive},
    [ENEMY_SWOOP] = {"swoop", .update = swoop},
    [ENEMY_LAND] = {"land", .update = land},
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

void enemy_think(Enemies *enemies, const AiBody *body, float elapsed) {
    int number = body->id - MAX_CRAFT;
    Enemy *enemy = &enemies->all.items[number];
    EnemyMind mind = {.enemies = enemies,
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
