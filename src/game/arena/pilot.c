// An opponent or autopilot in the arena: its goals, its gunnery and its decisions.
#include "ai/perception.h"
#include "ai/steering_behaviours.h"
#include "base/hash.h"
#include "game/arena/pilot_mind.h"
#include "game/items.h"

// ---- Errands
// Fetching weapons, supplies and repairs.

static const float SECOND_LOOK = 1; // s after which it asks again which is nearest

// A pick-up is taken by driving into it, so one that came back under the craft is no use yet.
static const float ON_TOP = 3; // m

static bool would_do(const GameObject *object, PickUpGoal pick_up_goal) {
    return object->kind == pick_up_goal.kind && (pick_up_goal.variants & (1U << object->variant)) != 0 &&
           object->rest_time == 0;
}

// Whether any object that would do is ready to be taken.
static bool errand_is_possible(const Fight *fight, PickUpGoal pick_up_goal) {
    if (pick_up_goal.variants == 0) {
        return false;
    }
    FOR_EACH_OBJECT(object, fight->engine) {
        if (would_do(object, pick_up_goal)) {
            return true;
        }
    }
    return false;
}

static void list_places(const PilotThought *thought, PickUpGoal pick_up_goal, Vec3Array *places) {
    const GameEngine *engine = thought->fight->engine;
    places->count = 0;
    FOR_EACH_OBJECT(object, engine) {
        if (would_do(object, pick_up_goal)) {
            Vec3 place = on_floor(physics_body_pose(engine->world, object->body).position);
            if (distance_in_plan(place, thought->position) > ON_TOP) {
                ARRAY_PUSH(places, place);
            }
        }
    }
}

static void choose_nearest(const PilotThought *thought, PickUpGoal pick_up_goal) {
    Fight *fight = thought->fight;
    list_places(thought, pick_up_goal, &fight->places);
    Trip trip = {.start = on_floor(thought->position), .radius = CRAFT_LENGTH / 2};
    int nearest =
        trip_nearest_goal(fight->terrain.query, trip, fight->places.items, fight->places.count);
    thought->pilot->goal =
        nearest >= 0 ? fight->places.items[nearest] : fight->terrain.waypoints.items[0];
    thought->pilot->goal_wait = SECOND_LOOK;
}

// Makes for the one that is nearest by path.
static void errand_run(const PilotThought *thought, PickUpGoal pick_up_goal, float elapsed) {
    if (thought->pilot->goal_wait <= 0) {
        choose_nearest(thought, pick_up_goal);
    }
    pilot_travel(thought, thought->pilot->goal, elapsed);
}

// ---- Gunnery
// Whom a pilot fights, and when it fires.

static const float LONGEST_FLIGHT = 0.55F; // s; a target has time to dodge any longer shot.
static const float HIGHEST_TARGET = 6;     // m; a gun cannot be raised to a flier.
static const float AIM_DRIFT = 0.7F;     // rad of error for each second of a pilot's reaction time
static const float AIM_CHANGE = 0.12F;   // The chance in each thought that the error changes.
static const float MINE_RANGE = 30;      // m
static const float LOYALTY = 0.6F;       // Its present target seems this much nearer.
static const float BEHIND_PENALTY = 15;  // m that a target seems further off for being abeam
static const float UNSEEN_PENALTY = 200; // m, likewise, for being out of sight

static float seeming_distance(const PilotThought *thought, const AiContact *contact) {
    Vec3 offset = vec3_sub(contact->position, thought->position);
    float turn = 1 - vec3_dot(vec3_unit(offset), thought->craft->motion.forward);
    float distance =
        vec3_length(offset) + BEHIND_PENALTY * turn + (contact->in_sight ? 0 : UNSEEN_PENALTY);
    return contact->id == thought->pilot->target ? LOYALTY * distance : distance;
}

// The contact most worth fighting, or NULL.
static const AiContact *pilot_pick_target(const PilotThought *thought) {
    const AiMemory *memory = &thought->pilot->memory;
    const AiContact *best = NULL;
    for (int i = 0; i < memory->count; i++) {
        const AiContact *contact = &memory->contacts[i];
        if (contact->position.y < HIGHEST_TARGET &&
            (best == NULL ||
             seeming_distance(thought, contact) < seeming_distance(thought, best))) {
            best = contact;
        }
    }
    return best;
}

// Whether the target is known, in sight, and in the same room.
static bool pilot_can_engage(const PilotThought *thought) {
    const AiContact *target = thought->target;
    const Arena *arena = thought->fight->arena;
    return target != NULL && target->known && target->in_sight &&
           arena_room_at(arena, target->position) == arena_room_at(arena, thought->position);
}

// A shot keeps its craft's velocity, so the lead is worked out in the craft's own frame. An error
// wider than the gun's swivel makes it miss.
static Vec3 lead(const PilotThought *thought) {
    Vec3 offset = vec3_sub(thought->target->position, thought->position);
    Vec3 velocity = vec3_sub(thought->target->velocity, thought->craft->motion.velocity);
    float shot_speed = thought->craft->item.speed;
    Vec3 aim;
    bool can_lead = shot_speed > 0 && ai_lead_shot(offset, velocity, shot_speed, &aim);
    return quat_rotate(quat_from_axis_angle(VEC3_UP, thought->pilot->aim_error),
                       can_lead ? aim : offset);
}

// Now and then changes the error in the pilot's aim.
static void pilot_waver(const PilotThought *thought) {
    Random *random = &thought->fight->engine->random;
    if (random_chance(random, AIM_CHANGE)) {
        thought->pilot->aim_error =
            AIM_DRIFT * thought->pilot->skill.reaction * random_between(random, -1, 1);
    }
}

// Where the nose must point for a shot to meet the target.
static Vec3 pilot_aim_point(const PilotThought *thought) {
    return vec3_add(thought->position, lead(thought));
}

static bool shot_would_hit(const PilotThought *thought) {
    const ItemSpec *item = &thought->craft->item;
    Vec3 aim = lead(thought);
    float range = vec3_length(aim);
    return range < item->speed * LONGEST_FLIGHT && range > item->blast_radius &&
           vec3_dot(aim, thought->craft->motion.forward) > range * trig_cos(AIM_SWIVEL);
}

static bool pilot_wants_to_fire(const PilotThought *thought) {
    ItemKind item = thought->craft->item.kind;
    if (!item_is_shot(item) && item != ITEM_MINE) {
        return item != ITEM_NONE; // A shield, turbo or repair is used at once, to free the hand.
    }
    if (!pilot_can_engage(thought) ||
        !random_chance(&thought->fight->engine->random, thought->pilot->skill.aggression)) {
        return false;
    }
    return item == ITEM_MINE
               ? distance_in_plan(thought->target->position, thought->position) < MINE_RANGE
               : shot_would_hit(thought);
}

// ---- Pilot
// What a pilot decides to do.

static const float SIGHT_RANGE = 130;    // m
static const float NEAR_RANGE = 20;      // m within which it knows what is behind it
static const float LOW_HULL = 0.4F;      // It breaks off to repair below this.
static const float FIGHTING_RANGE = 16;  // m that it tries to keep from its target
static const float TOO_CLOSE = 8;        // m: it backs off, out of its own missile's blast.
static const float CLOSING_RATE = 1.2F;  // m/s for each metre beyond the fighting range
static const float SLOWEST_PASS = 10;    // m/s
static const float ARRIVED = 12;         // m from a patrol's or a hunt's goal
static const float LONGEST_PATROL = 15;  // s
static const float STUCK_SPEED = 1.5F;   // m/s
static const float STUCK_TIME = 1.2F;    // s
static const float BACK_OUT_TIME = 0.7F; // s

static const float BACKING_OUT = -1; // Any speed below 0 orders the helm to reverse.

static const PickUpGoal REPAIRS = {.kind = OBJECT_REPAIR_PAD, .variants = 1U << 0};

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

// ---- The tree

static bool is_stuck(const void *agent) {
    const PilotThought *thought = agent;
    return thought->pilot->stuck_time > STUCK_TIME;
}

static bool needs_repair(const void *agent) {
    const PilotThought *thought = agent;
    return craft_hull(thought->fight->engine, thought->craft) < LOW_HULL &&
           errand_is_possible(thought->fight, REPAIRS);
}

static bool has_errand(const void *agent) {
    const PilotThought *thought = agent;
    return errand_is_possible(thought->fight, thought->pilot->pick_up_goal);
}

static bool errand_is_urgent(const void *agent) {
    const PilotThought *thought = agent;
    return thought->pilot->pick_up_goal.urgent;
}

static bool can_engage(const void *agent) {
    return pilot_can_engage(agent);
}

static bool has_a_lead(const void *agent) {
    const PilotThought *thought = agent;
    return thought->target != NULL &&
           distance_in_plan(thought->position, thought->target->position) > ARRIVED;
}

// clang-format off
static const AiNode TREE[] = {
    {0, AI_SELECTOR},
    {1, AI_SEQUENCE}, {2, AI_IF, is_stuck}, {2, AI_CHOOSE, .choice = PILOT_BACK_OUT},
    {1, AI_SEQUENCE}, {2, AI_IF, needs_repair}, {2, AI_CHOOSE, .choice = PILOT_REPAIR},
    {1, AI_SEQUENCE}, {2, AI_IF, errand_is_urgent}, {2, AI_IF, has_errand},
                      {2, AI_CHOOSE, .choice = PILOT_COLLECT},
    {1, AI_SEQUENCE}, {2, AI_IF, can_engage}, {2, AI_CHOOSE, .choice = PILOT_ATTACK},
    {1, AI_SEQUENCE}, {2, AI_IF, has_errand}, {2, AI_CHOOSE, .choice = PILOT_COLLECT},
    {1, AI_SEQUENCE}, {2, AI_IF, has_a_lead}, {2, AI_CHOOSE, .choice = PILOT_HUNT},
    {1, AI_CHOOSE, .choice = PILOT_PATROL},
};
// clang-format on

// ---- The states

static void drop_goal(void *agent) {
    const PilotThought *thought = agent;
    thought->pilot->goal_wait = 0;
}

static int patrol(void *agent, float elapsed) {
    const PilotThought *thought = agent;
    ArenaPilot *pilot = thought->pilot;
    if (pilot->goal_wait <= 0 || distance_in_plan(thought->position, pilot->goal) < ARRIVED) {
        const ArenaMarkers *places = &thought->fight->arena->markers[MARKER_WAYPOINT];
        pilot->goal =
            places->items[random_below(&thought->fight->engine->random, places->count)].position;
        pilot->goal_wait = LONGEST_PATROL;
    }
    pilot_travel(thought, pilot->goal, elapsed);
    return AI_NO_CHOICE;
}

static int hunt(void *agent, float elapsed) {
    const PilotThought *thought = agent;
    pilot_travel(thought, thought->target->position, elapsed);
    return AI_NO_CHOICE;
}

static int attack(void *agent, float elapsed) {
    (void)elapsed;
    const PilotThought *thought = agent;
    float distance = distance_in_plan(thought->position, thought->target->position);
    float target_speed = vec3_dot(thought->target->velocity, thought->craft->motion.forward);
    pilot_face(thought, pilot_aim_point(thought),
               max_float(target_speed + CLOSING_RATE * (distance - FIGHTING_RANGE), SLOWEST_PASS));
    if (distance < TOO_CLOSE) {
        thought->pilot->order.speed = BACKING_OUT;
    }
    return AI_NO_CHOICE;
}

static int collect(void *agent, float elapsed) {
    const PilotThought *thought = agent;
    errand_run(thought, thought->pilot->pick_up_goal, elapsed);
    return AI_NO_CHOICE;
}

static int repair(void *agent, float elapsed) {
    errand_run(agent, REPAIRS, elapsed);
    return AI_NO_CHOICE;
}

static int back_out(void *agent, float elapsed) {
    (void)elapsed;
    ArenaPilot *pilot = ((const PilotThought *)agent)->pilot;
    pilot->order.speed = BACKING_OUT;
    pilot->stuck_time = 0;
    pilot->route.count = 0;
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

void pilot_think(Fight *fight, int body, float elapsed) {
    int id = fight->bodies.items[body].id;
    ArenaPilot *pilot = &fight->fighters[id].pilot;
    const Craft *craft = &fight->engine->craft[id];
    PilotThought thought = {.fight = fight,
                            .pilot = pilot,
                            .craft = craft,
                            .body = body,
                            .position = craft->motion.pose.position};
    thought.target = pilot_pick_target(&thought);
    pilot->target = thought.target != NULL ? thought.target->id : NO_TARGET;
    pilot->stuck_time = craft->motion.speed < STUCK_SPEED ? pilot->stuck_time + elapsed : 0;
    pilot->goal_wait -= elapsed;
    pilot_waver(&thought);
    int wanted = ai_tree_choose(TREE, COUNT_OF(TREE), &thought);
    ai_machine_step(&pilot->machine, STATES, wanted, &thought, elapsed);
    pilot->order.fire = pilot_wants_to_fire(&thought);
}

uint64_t pilot_hash(uint64_t hash, const ArenaPilot *pilot) {
    const PickUpGoal *wanted = &pilot->pick_up_goal;
    const float values[] = {pilot->aim_error, pilot->route_age, pilot->goal_wait, pilot->stuck_time, pilot->order.speed};
    const int choices[] = {(int)wanted->kind, (int)wanted->variants, wanted->urgent, pilot->target, pilot->order.fire};
    hash = hash_bytes(hash_bytes(hash, values, sizeof values), choices, sizeof choices);
    hash = hash_vec3(hash_vec3(hash, pilot->goal), pilot->order.heading);
    return mind_hash(route_hash(hash, &pilot->route), &pilot->memory, &pilot->machine);
}

void pilot_debug_lines(const Fight *fight, int craft, unsigned overlays, DebugLines *lines) {
    const ArenaPilot *pilot = &fight->fighters[craft].pilot;
    const CraftMotion *motion = &fight->engine->craft[craft].motion;
    if (overlays & OVERLAY_LINE) {
        route_debug_lines(&pilot->route, motion->pose.position, lines);
        roaming_debug_feelers(fight->terrain.query, motion->pose.position, motion->forward,
                              FEELER_REACH, lines);
    }
    if (overlays & OVERLAY_MINDS) {
        AiMemory memory = pilot->memory;
        AiBody body = {.position = motion->pose.position,
                       .facing = motion->forward,
                       .senses = &pilot->senses,
                       .memory = &memory};
        ai_debug_perception(&body, lines);
    }
}
