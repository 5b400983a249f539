// An opponent or autopilot in the arena: how it travels, what it fetches, whom it fights,
// and how it chooses among them.
#include "ai/perception.h"
#include "ai/steering_behaviours.h"
#include "base/hash.h"
#include "game/arena/fight.h"

// What the tree and the states share during one thought.
typedef struct PilotMind {
    Fight *fight;
    ArenaPilot *pilot;
    const Craft *craft;
    const AiBody *body;
    Vec3 position;           // m
    const AiContact *target; // Or NULL.
} PilotMind;

// ---- Travel

enum { MAX_NEIGHBOURS = 4 };

#define CRUISE_SPEED 34.0F  // m/s, for a pilot of full pace
#define PATH_RADIUS 2.6F    // m: half a craft's length, and some to spare.
#define LOOK_AHEAD 14.0F    // m
#define FEELER_LENGTH 11.0F // m
#define BRAKING 22.0F       // m/s^2 that it counts on
#define TURN_FRACTION 0.6F  // Of its turn rate, that it counts on.
#define MIN_SPEED 2.5F      // m/s: the slowest that it goes.
#define CREEP_SPEED 7.0F    // m/s that it may do however near a wall is
#define MAX_SWERVE 14.0F    // m/s by which it can change its velocity in time
#define HORIZON 1.0F        // s
#define SLIDE_GAIN 0.6F     // The fraction of a slide that the nose leans against.
#define MIN_DIVISOR 0.2F    // For a sine or a cosine.

static const ReplanLimits REPLANNING = {.max_age = 1, .max_goal_move = 6};

static int add_hazards(const PilotMind *mind, CrowdDisc *discs, int count) {
    const ArenaMarkers *hazards = &mind->fight->arena->markers[MARKER_HAZARD];
    for (int i = 0; i < hazards->count && count < CROWD_MOST_NEIGHBOURS; i++) {
        const ArenaMarker *hazard = &hazards->items[i];
        float gap = distance_in_plan(hazard->position, mind->position) - hazard->radius;
        if (gap < CRUISE_SPEED * HORIZON) {
            discs[count++] = (CrowdDisc){.position = vec3_to_plan(hazard->position),
                                         .radius = hazard->radius - CRAFT_WIDTH / 2,
                                         .priority = INFINITY};
        }
    }
    return count;
}

static Vec3 avoid_others(const PilotMind *mind, Vec3 preferred) {
    CrowdDisc others[CROWD_MOST_NEIGHBOURS];
    Vec2 velocity = vec3_to_plan(mind->craft->motion.velocity);
    const float radius = CRAFT_LENGTH / 2;
    int count = minds_neighbours(&mind->fight->minds, mind->body, CRUISE_SPEED * HORIZON, others,
                                 MAX_NEIGHBOURS);
    CrowdChoice choice = {.self = {.position = vec3_to_plan(mind->position),
                                   .velocity = velocity,
                                   .radius = radius,
                                   .priority = square(radius)},
                          .preferred = vec3_to_plan(preferred),
                          .reach_centre = vec3_to_plan(preferred),
                          .reach = MAX_SWERVE,
                          .top_speed = CRUISE_SPEED,
                          .horizon = HORIZON,
                          .time_step = HORIZON / 2,
                          .neighbours = others,
                          .neighbour_count = add_hazards(mind, others, count)};
    return vec3_from_plan(crowd_choose_velocity(&choice), 0);
}

// The craft goes somewhere between its velocity and its new heading. With a wall at the distance d
// that way, met at the angle t from square on, it must shed v cos t within d cos t:
//     v = sqrt(2 a d / cos t).
static float speed_for_walls(const PilotMind *mind, Vec3 heading) {
    float range = square(CRUISE_SPEED) / (2 * BRAKING);
    Vec3 from = on_floor(mind->position);
    Vec3 way =
        vec3_unit_or(vec3_add(vec3_unit(on_floor(mind->craft->motion.velocity)), heading), heading);
    NavHit hit = nav_ray(mind->fight->terrain.query, from, vec3_add_scaled(from, way, range),
                         CRAFT_WIDTH / 2);
    if (!hit.blocked) {
        return INFINITY;
    }
    float squareness = max_float(fabsf(vec2_dot(hit.normal, vec3_to_plan(way))), MIN_DIVISOR);
    return max_float(
        sqrtf(2 * BRAKING * max_float(hit.share * range - CRAFT_LENGTH, 0) / squareness),
        CREEP_SPEED);
}

static float safe_speed(const PilotMind *mind, Vec3 heading, float speed) {
    float cruise = CRUISE_SPEED * sqrtf(mind->pilot->skill.throttle);
    return min_float(min_float(speed, cruise), speed_for_walls(mind, heading));
}

// The arc that leaves along the nose and ends at a goal at the distance d and the angle t has the
// radius d / (2 sin t). Any faster than its turn rate times that, the craft would circle the goal.
static float speed_for_goal(const PilotMind *mind, Vec3 goal) {
    Vec3 offset = on_floor(vec3_sub(goal, mind->position));
    const CraftMotion *motion = &mind->craft->motion;
    float sine = vec3_dot(offset, motion->forward) > 0
                     ? fabsf(vec3_dot(vec3_unit(offset), motion->right))
                     : 1;
    float radius = vec3_length(offset) / (2 * max_float(sine, MIN_DIVISOR));
    return max_float(TURN_FRACTION * mind->craft->spec.turn_rate * radius, MIN_SPEED);
}

// Points the nose at a place, at no more than this speed.
static void face(const PilotMind *mind, Vec3 place, float speed) {
    PilotOrder *order = &mind->pilot->order;
    order->heading = vec3_unit(on_floor(vec3_sub(place, mind->position)));
    order->speed = safe_speed(mind, order->heading, min_float(speed, speed_for_goal(mind, place)));
}

static Vec3 next_corner(const PilotMind *mind, Vec3 goal, float elapsed) {
    PathFollower *path = &mind->pilot->path;
    NavQuery *query = mind->fight->terrain.query;
    NavRequest request = path_request(on_floor(mind->position), on_floor(goal), PATH_RADIUS);
    path->age += elapsed;
    if (path_follower_is_stale(path, query, &request, REPLANNING)) {
        path_follower_plan(path, query, &request);
    }
    path_follower_cut_corners(path, query, request.start);
    return path_follower_target(path, request.goal);
}

// A shortest path hugs each corner, where a drifting craft would hit it. So the pilot aims at the
// middle of the way a little ahead, until its goal is near.
static Vec3 steering_point(const PilotMind *mind, Vec3 goal, float elapsed) {
    NavQuery *query = mind->fight->terrain.query;
    Vec3 here = on_floor(mind->position);
    Vec3 way = vec3_sub(next_corner(mind, goal, elapsed), here);
    Vec3 ahead = vec3_add(here, vec3_limit(way, LOOK_AHEAD));
    if (distance_in_plan(ahead, goal) < LOOK_AHEAD) {
        return ahead;
    }
    Vec3 middle = steering_keep_to_middle(query, ahead, vec3_unit(way), FEELER_LENGTH);
    return nav_ray(query, here, middle, CRAFT_WIDTH / 2).blocked ? ahead : middle;
}

// Follows a path to a goal, keeping to the middle between walls.
static void travel(const PilotMind *mind, Vec3 goal, float elapsed) {
    Vec3 here = on_floor(mind->position);
    Vec3 heading = vec3_unit(vec3_sub(steering_point(mind, goal, elapsed), here));
    float speed = safe_speed(mind, heading, speed_for_goal(mind, goal));
    Vec3 velocity = vec3_scale(heading, speed);
    if (distance_in_plan(here, goal) > LOOK_AHEAD) {
        velocity = avoid_others(mind, velocity);
    }
    Vec3 slide = vec3_on_plane(on_floor(mind->craft->motion.velocity), vec3_unit(velocity));
    PilotOrder *order = &mind->pilot->order;
    order->heading = vec3_unit(vec3_add_scaled(velocity, slide, -SLIDE_GAIN));
    order->speed = max_float(vec3_length(velocity), MIN_SPEED);
}

Command pilot_command(const ArenaPilot *pilot, const Craft *craft) {
    const PilotOrder *order = &pilot->order;
    Command command =
        order->speed < 0
            ? (Command){.steer = controller_steer_toward(craft, order->heading), .brake = 1}
            : controller_follow_heading(craft, order->heading, order->speed, CREEP_SPEED);
    command.fire = order->fire;
    return command;
}

// ---- Fetching weapons, supplies and repairs

#define GOAL_LIFE 1.0F // s after which it asks again which is nearest

// A pick-up is taken by driving into it, so one that came back under the craft is no use yet.
#define ON_TOP 3.0F // m

static bool satisfies(const GameObject *object, PickUpGoal wanted) {
    return object->kind == wanted.kind && (wanted.variants & (1U << object->variant)) != 0 &&
           object->rest_time == 0;
}

// Whether any object that would do is ready to be taken.
static bool is_available(const Fight *fight, PickUpGoal wanted) {
    if (wanted.variants == 0) {
        return false;
    }
    FOR_EACH_OBJECT(object, fight->engine) {
        if (satisfies(object, wanted)) {
            return true;
        }
    }
    return false;
}

static void list_places(const PilotMind *mind, PickUpGoal wanted, Vec3Array *places) {
    const GameEngine *engine = mind->fight->engine;
    places->count = 0;
    FOR_EACH_OBJECT(object, engine) {
        if (satisfies(object, wanted)) {
            Vec3 place = on_floor(physics_body_pose(engine->world, object->body).position);
            if (distance_in_plan(place, mind->position) > ON_TOP) {
                ARRAY_PUSH(places, place);
            }
        }
    }
}

static void choose_nearest(const PilotMind *mind, PickUpGoal wanted) {
    Fight *fight = mind->fight;
    list_places(mind, wanted, &fight->places);
    int nearest = path_nearest_goal(fight->terrain.query, on_floor(mind->position),
                                    CRAFT_LENGTH / 2, fight->places.items, fight->places.count);
    mind->pilot->goal =
        nearest >= 0 ? fight->places.items[nearest] : fight->terrain.waypoints.items[0];
    mind->pilot->goal_wait = GOAL_LIFE;
}

// Makes for the one that is nearest by path.
static void fetch(const PilotMind *mind, PickUpGoal wanted, float elapsed) {
    if (mind->pilot->goal_wait <= 0) {
        choose_nearest(mind, wanted);
    }
    travel(mind, mind->pilot->goal, elapsed);
}

// ---- Whom it fights, and when it fires

#define DODGE 13.0F            // m/s^2 with which a target is expected to dodge
#define MAX_TARGET_HEIGHT 6.0F // m; a gun cannot be raised to a flier.
#define AIM_DRIFT 0.7F         // rad of error for each second of a pilot's reaction time
#define AIM_CHANGE 0.12F       // The chance in each thought that the error changes.
#define MINE_RANGE 30.0F       // m
#define HYSTERESIS 0.6F        // Its present target seems this much nearer.
#define BEHIND_PENALTY 15.0F   // m that a target seems further off for being abeam
#define UNSEEN_PENALTY 200.0F  // m, likewise, for being out of sight

static float target_cost(const PilotMind *mind, const AiContact *contact) {
    Vec3 offset = vec3_sub(contact->position, mind->position);
    float turn = 1 - vec3_dot(vec3_unit(offset), mind->craft->motion.forward);
    float distance =
        vec3_length(offset) + BEHIND_PENALTY * turn + (contact->in_sight ? 0 : UNSEEN_PENALTY);
    return contact->id == mind->pilot->target ? HYSTERESIS * distance : distance;
}

// The contact most worth fighting, or NULL.
static const AiContact *pick_target(const PilotMind *mind) {
    const AiMemory *memory = &mind->pilot->memory;
    const AiContact *best = NULL;
    for (int i = 0; i < memory->count; i++) {
        const AiContact *contact = &memory->contacts[i];
        if (contact->position.y < MAX_TARGET_HEIGHT &&
            (best == NULL || target_cost(mind, contact) < target_cost(mind, best))) {
            best = contact;
        }
    }
    return best;
}

// Whether the target is known, in sight, and in the same room.
static bool can_engage(const void *agent) {
    const PilotMind *mind = agent;
    const AiContact *target = mind->target;
    const Arena *arena = mind->fight->arena;
    return target != NULL && target->known && target->in_sight &&
           arena_room_at(arena, target->position) == arena_room_at(arena, mind->position);
}

// An error wider than the gun's swivel makes it miss.
static GunneryTarget as_target(const PilotMind *mind) {
    return (GunneryTarget){.position = mind->target->position,
                           .velocity = mind->target->velocity,
                           .acceleration = DODGE,
                           .aim_error = mind->pilot->aim_error};
}

// Now and then changes the error in the pilot's aim.
static void vary_aim(const PilotMind *mind) {
    Random *random = &mind->fight->engine->random;
    if (random_chance(random, AIM_CHANGE)) {
        mind->pilot->aim_error =
            AIM_DRIFT * mind->pilot->skill.reaction * random_between(random, -1, 1);
    }
}

// In a fight it never rests, and it uses a shield, a turbo or a repair at once, to make room for a
// weapon.
static bool should_use_item(const PilotMind *mind, float elapsed) {
    GameEngine *engine = mind->fight->engine;
    GunnerySituation situation = {.has_room_for_turbo = true,
                                  .hull = craft_hull(engine, mind->craft)};
    GunneryTarget target;
    if (can_engage(mind)) {
        target = as_target(mind);
        situation.target = &target;
        situation.may_lay_mine = distance_in_plan(target.position, mind->position) < MINE_RANGE;
    }
    GunneryStyle style = {.keenness = mind->pilot->skill.aggression, .max_miss = CRAFT_WIDTH};
    return gunner_update(&mind->pilot->gunner, mind->craft, &situation, &style, &engine->random,
                         elapsed);
}

// ---- The behaviour tree

#define SIGHT_RANGE 130.0F      // m
#define NEAR_RANGE 20.0F        // m within which it knows what is behind it
#define LOW_HULL 0.4F           // It breaks off to repair below this.
#define FIGHTING_RANGE 16.0F    // m that it tries to keep from its target
#define TOO_CLOSE 8.0F          // m: it backs off, out of its own missile's blast.
#define CLOSING_RATE 1.2F       // m/s for each metre beyond the fighting range
#define MIN_PASSING_SPEED 10.0F // m/s
#define ARRIVED 12.0F           // m from a patrol's or a hunt's goal
#define MAX_PATROL_TIME 15.0F   // s
#define STUCK_SPEED 1.5F        // m/s
#define STUCK_TIME 1.2F         // s
#define BACK_OUT_TIME 0.7F      // s

#define BACKING_OUT (-1.0F) // Any speed below 0 means reverse.

static const PickUpGoal REPAIRS = {.kind = OBJECT_REPAIR_PAD, .variants = 1U << 0};

static bool is_stuck(const void *agent) {
    const PilotMind *mind = agent;
    return mind->pilot->stuck_time > STUCK_TIME;
}

static bool needs_repair(const void *agent) {
    const PilotMind *mind = agent;
    return craft_hull(mind->fight->engine, mind->craft) < LOW_HULL &&
           is_available(mind->fight, REPAIRS);
}

static bool can_fetch(const void *agent) {
    const PilotMind *mind = agent;
    return is_available(mind->fight, mind->pilot->pick_up_goal);
}

static bool fetch_is_urgent(const void *agent) {
    const PilotMind *mind = agent;
    return mind->pilot->pick_up_goal.urgent;
}

static bool has_a_lead(const void *agent) {
    const PilotMind *mind = agent;
    return mind->target != NULL &&
           distance_in_plan(mind->position, mind->target->position) > ARRIVED;
}

// clang-format off
static const AiNode TREE[] = {
    {0, AI_SELECTOR},
    {1, AI_SEQUENCE}, {2, AI_IF, is_stuck}, {2, AI_CHOOSE, .choice = PILOT_BACK_OUT},
    {1, AI_SEQUENCE}, {2, AI_IF, needs_repair}, {2, AI_CHOOSE, .choice = PILOT_REPAIR},
    {1, AI_SEQUENCE}, {2, AI_IF, fetch_is_urgent}, {2, AI_IF, can_fetch},
                      {2, AI_CHOOSE, .choice = PILOT_COLLECT},
    {1, AI_SEQUENCE}, {2, AI_IF, can_engage}, {2, AI_CHOOSE, .choice = PILOT_ATTACK},
    {1, AI_SEQUENCE}, {2, AI_IF, can_fetch}, {2, AI_CHOOSE, .choice = PILOT_COLLECT},
    {1, AI_SEQUENCE}, {2, AI_IF, has_a_lead}, {2, AI_CHOOSE, .choice = PILOT_HUNT},
    {1, AI_CHOOSE, .choice = PILOT_PATROL},
};
// clang-format on

// ---- The states

static void drop_goal(void *agent) {
    const PilotMind *mind = agent;
    mind->pilot->goal_wait = 0;
}

static int patrol(void *agent, float elapsed) {
    const PilotMind *mind = agent;
    ArenaPilot *pilot = mind->pilot;
    if (pilot->goal_wait <= 0 || distance_in_plan(mind->position, pilot->goal) < ARRIVED) {
        const ArenaMarkers *places = &mind->fight->arena->markers[MARKER_WAYPOINT];
        pilot->goal =
            places->items[random_below(&mind->fight->engine->random, places->count)].position;
        pilot->goal_wait = MAX_PATROL_TIME;
    }
    travel(mind, pilot->goal, elapsed);
    return AI_NO_CHOICE;
}

static int hunt(void *agent, float elapsed) {
    const PilotMind *mind = agent;
    travel(mind, mind->target->position, elapsed);
    return AI_NO_CHOICE;
}

static int attack(void *agent, float elapsed) {
    (void)elapsed;
    const PilotMind *mind = agent;
    float distance = distance_in_plan(mind->position, mind->target->position);
    float target_speed = vec3_dot(mind->target->velocity, mind->craft->motion.forward);
    GunneryTarget target = as_target(mind);
    face(mind, vec3_add(mind->position, gunnery_aim(mind->craft, &target)),
         max_float(target_speed + CLOSING_RATE * (distance - FIGHTING_RANGE), MIN_PASSING_SPEED));
    if (distance < TOO_CLOSE) {
        mind->pilot->order.speed = BACKING_OUT;
    }
    return AI_NO_CHOICE;
}

static int collect(void *agent, float elapsed) {
    const PilotMind *mind = agent;
    fetch(mind, mind->pilot->pick_up_goal, elapsed);
    return AI_NO_CHOICE;
}

static int repair(void *agent, float elapsed) {
    fetch(agent, REPAIRS, elapsed);
    return AI_NO_CHOICE;
}

static int back_out(void *agent, float elapsed) {
    (void)elapsed;
    ArenaPilot *pilot = ((const PilotMind *)agent)->pilot;
    pilot->order.speed = BACKING_OUT;
    pilot->stuck_time = 0;
    pilot->path.count = 0;
    return pilot->machine.time > BACK_OUT_TIME ? PILOT_PATROL : AI_NO_CHOICE;
}

static const AiState STATES[] = {
    [PILOT_PATROL] = {"patrol", .enter = drop_goal, .update = patrol},
    [PILOT_HUNT] = {"hunt", .update = hunt},
    [PILOT_ATTACK] = {"attack", .update = attack},
    [PILOT_COLLECT] = {"collect", .enter = drop_goal, .update = collect},
    [PILOT_REPAIR] = {"repair", .enter = drop_goal, .update = repair},
    [PILOT_BACK_OUT] = {"back out", .update = back_out, .committed = true},
};

// ---- The pilot

ArenaPilot pilot_start(const Skill *skill, MatchMode mode) {
    ArenaPilot pilot = {.skill = *skill, .senses = ai_default_senses(), .target = NO_TARGET};
    pilot.senses.notices = mode == MODE_BATTLE ? BODY_CRAFT : BODY_ENEMY;
    pilot.senses.ray_mask = LAYER_WALL;
    pilot.senses.sight_range = SIGHT_RANGE;
    pilot.senses.near_range = NEAR_RANGE;
    pilot.senses.cone_cosine = 0;
    pilot.senses.build_time = skill->reaction;
    pilot.senses.ray_interval = 0;
    return pilot;
}

void pilot_forget(ArenaPilot *pilot) {
    *pilot = (ArenaPilot){.skill = pilot->skill, .senses = pilot->senses, .target = NO_TARGET};
}

void pilot_think(Fight *fight, const AiBody *body, float elapsed) {
    ArenaPilot *pilot = &fight->fighters[body->id].pilot;
    const Craft *craft = &fight->engine->craft[body->id];
    PilotMind mind = {.fight = fight,
                      .pilot = pilot,
                      .craft = craft,
                      .body = body,
                      .position = craft->motion.pose.position};
    mind.target = pick_target(&mind);
    pilot->target = mind.target != NULL ? mind.target->id : NO_TARGET;
    pilot->stuck_time = craft->motion.speed < STUCK_SPEED ? pilot->stuck_time + elapsed : 0;
    pilot->goal_wait -= elapsed;
    vary_aim(&mind);
    int wanted = ai_tree_choose(TREE, COUNT_OF(TREE), &mind);
    ai_machine_step(&pilot->machine, STATES, wanted, &mind, elapsed);
    pilot->order.fire = should_use_item(&mind, elapsed);
}

uint64_t pilot_hash(uint64_t hash, const ArenaPilot *pilot) {
    hash = HASH_FIELDS(hash, &pilot->pick_up_goal, kind, urgent);
    hash = HASH_FIELDS(hash, pilot, target, order.fire);
    return mind_hash(path_follower_hash(hash, &pilot->path), &pilot->memory, &pilot->machine);
}

void pilot_debug_lines(const Fight *fight, int craft, unsigned overlays, DebugLines *lines) {
    const ArenaPilot *pilot = &fight->fighters[craft].pilot;
    const CraftMotion *motion = &fight->engine->craft[craft].motion;
    if (overlays & OVERLAY_LINE) {
        path_follower_debug_lines(&pilot->path, motion->pose.position, lines);
        steering_debug_feelers(fight->terrain.query, motion->pose.position, motion->forward,
                               FEELER_LENGTH, lines);
    }
    if (overlays & OVERLAY_MINDS) {
        perception_debug_lines(&pilot->senses, &pilot->memory, motion->pose.position,
                               motion->forward, lines);
    }
}
