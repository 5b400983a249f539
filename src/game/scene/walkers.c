// The walkers of a scene's crowds: what each decides, and how they all move together.
#include "game/scene/walkers.h"

#include "ai/perception.h"
#include "base/hash.h"
#include "game/scene/scene_navmesh.h"
#include "nav/crowd.h"

// ---- One walker

#define BRAKING 4.0F         // m/s^2
#define ARRIVAL_SLACK 0.6F   // m
#define SURROUND_RADIUS 2.0F // m from the quarry
#define PATH_MARGIN 0.1F     // m more than its radius that its path keeps from walls

// The states and tests see this as their agent.
typedef struct WalkerMind {
    Walker *walker;
    const SceneCrowd *crowd;
} WalkerMind;

const AiContact *walker_quarry(const Walker *walker) {
    const AiContact *contact = &walker->memory.contacts[0];
    return walker->memory.count > 0 && contact->known ? contact : NULL;
}

static bool is_near(const Walker *walker, Vec3 place) {
    return vec3_distance(walker->position, place) < ARRIVAL_SLACK;
}

static bool knows_quarry(const void *agent) {
    return walker_quarry(((const WalkerMind *)agent)->walker) != NULL;
}

static bool has_fresh_news(const void *agent) {
    const float fresh = 0.6F; // s
    return walker_quarry(((const WalkerMind *)agent)->walker)->age < fresh;
}

static bool has_arrived(const void *agent) {
    const WalkerMind *mind = agent;
    return !mind->crowd->patrols && is_near(mind->walker, mind->walker->goal);
}

static const AiNode TREE[] = {
    {0, AI_SELECTOR},
    {1, AI_SEQUENCE},
    {2, AI_IF, knows_quarry},
    {2, AI_IF, has_fresh_news},
    {2, AI_CHOOSE, .choice = WALKER_CHASING},
    {1, AI_SEQUENCE},
    {2, AI_IF, knows_quarry},
    {2, AI_CHOOSE, .choice = WALKER_SEARCHING},
    {1, AI_SEQUENCE},
    {2, AI_IF, has_arrived},
    {2, AI_CHOOSE, .choice = WALKER_ARRIVED},
    {1, AI_CHOOSE, .choice = WALKER_WALKING},
};

static int walk(void *agent, float time_step) {
    (void)time_step;
    const WalkerMind *mind = agent;
    Walker *walker = mind->walker;
    if (mind->crowd->patrols && is_near(walker, walker->goal)) {
        Vec3 reached = walker->goal;
        walker->goal = walker->home;
        walker->home = reached;
    }
    walker->destination = walker->goal;
    return AI_NO_CHOICE;
}

// Each of the pack makes for its own place on a ring round the quarry.
static int chase(void *agent, float time_step) {
    (void)time_step;
    const WalkerMind *mind = agent;
    Walker *walker = mind->walker;
    float angle = 2 * PI * (float)walker->rank / (float)mind->crowd->count;
    Vec3 outward = {trig_cos(angle), 0, trig_sin(angle)};
    walker->destination =
        vec3_add_scaled(ai_contact_predict(walker_quarry(walker)), outward, SURROUND_RADIUS);
    walker->destination.y = walker->position.y; // It sees a quarry only on its own storey.
    return AI_NO_CHOICE;
}

static int search(void *agent, float time_step) {
    (void)time_step;
    Walker *walker = ((WalkerMind *)agent)->walker;
    walker->destination = walker_quarry(walker)->position;
    walker->destination.y = walker->position.y;
    return AI_NO_CHOICE;
}

static const AiState STATES[WALKER_STATE_COUNT] = {
    [WALKER_WALKING] = {"walk", .update = walk},
    [WALKER_ARRIVED] = {"arrived", .update = walk},
    [WALKER_CHASING] = {"chase", .update = chase},
    [WALKER_SEARCHING] = {"search", .update = search},
};

const char *walker_state_name(const Walker *walker) {
    return STATES[walker->machine.state].name;
}

static void find_path(Walker *walker, NavQuery *query, const SceneCrowd *crowd) {
    NavRequest request = navigation_request(
        (SceneRoute){true, walker->position, walker->destination, crowd->radius + PATH_MARGIN});
    request.partial = true;
    path_follower_plan(&walker->path, query, &request);
}

// Every tick: the velocity that it would like, in m/s.
static Vec3 walker_steer(Walker *walker, const SceneCrowd *crowd) {
    PathFollower *path = &walker->path;
    path_follower_pass_near(path, walker->position, 2 * crowd->radius);
    Vec3 corner = path_follower_target(path, walker->position);
    corner.y = walker->position.y; // Its speed is in plan.
    return path->next + 1 < path->count
               ? ai_seek(walker->position, corner, crowd->speed)
               : ai_arrive(walker->position, corner, crowd->speed, BRAKING);
}

// ---- All of them

#define THINK_TIME 0.25F   // s between one walker's thoughts
#define EYE_HEIGHT 0.8F    // m
#define TURN_RATE 5.0F     // 1/s at which its gaze follows where it goes
#define CONE_COSINE 0.766F // 40 degrees to either side
#define MEMORY_TIME 4.0F   // s

enum { FIRST_QUARRY_ID = MAX_SCENE_AGENTS };

Swarm *swarm_create(void) {
    Swarm *swarm = NEW(Swarm, 1);
    swarm->avoidance = crowd_create();
    return swarm;
}

void swarm_destroy(Swarm *swarm) {
    if (swarm != NULL) {
        crowd_destroy(swarm->avoidance);
        minds_free(&swarm->minds);
        ARRAY_FREE(&swarm->walkers);
        free(swarm);
    }
}

void swarm_copy(Swarm *to, const Swarm *from) {
    ARRAY_COPY(&to->walkers, &from->walkers);
    crowd_copy(to->avoidance, from->avoidance);
}

size_t swarm_bytes(const Swarm *swarm) {
    const size_t in_avoidance = 2 * sizeof(CrowdDisc);
    return sizeof *swarm + (size_t)swarm->walkers.capacity * (sizeof(Walker) + in_avoidance);
}

uint64_t swarm_hash(uint64_t hash, const Swarm *swarm) {
    for (int i = 0; i < swarm->walkers.count; i++) {
        const Walker *walker = &swarm->walkers.items[i];
        hash = HASH_FIELDS(hash, walker, crowd, goal);
        hash = hash_vec3(hash, walker->destination);
        hash = path_follower_hash(hash, &walker->path);
        hash = mind_hash(hash, &walker->memory, &walker->machine);
    }
    return crowd_hash(hash, swarm->avoidance);
}

// A crowd stands in a square.
static Vec2 place_in_crowd(const SceneCrowd *crowd, int rank) {
    int side = (int)ceilf(sqrtf((float)crowd->count));
    int row = rank / side;
    int last_row = (crowd->count - 1) / side;
    Vec2 cell = {(float)(rank % side) - (float)(side - 1) / 2, (float)row - (float)last_row / 2};
    return vec2_scale(cell, crowd->spacing);
}

// A place in a crowd that stands about `middle`, at the height of the floor that leads there.
static bool find_room(NavQuery *query, const SceneCrowd *crowd, Vec3 middle, Vec2 offset,
                      Vec3 *found) {
    const float max_move = 4; // m
    Vec3 wanted = vec3_add(middle, vec3_from_plan(offset, 0));
    wanted.y = nav_move(query, middle, wanted).y;
    NavPlace place;
    bool has_room = nav_nearest(query, wanted, crowd->radius, max_move, &place);
    *found = has_room ? place.position : wanted;
    return has_room;
}

static AiSenses senses_of(const SceneCrowd *crowd) {
    AiSenses senses = ai_default_senses();
    senses.notices = crowd->quarry.index != NO_BODY ? BODY_QUARRY : 0;
    senses.sight_range = crowd->sight;
    senses.cone_cosine = CONE_COSINE;
    senses.near_range = 3 * crowd->radius;
    senses.fade_time = MEMORY_TIME;
    return senses;
}

void swarm_send(SceneWorld *world, int crowd) {
    const SceneCrowd *definition = &world->scene.crowds.items[crowd];
    Swarm *swarm = world->swarm;
    NavQuery *query = navigation_use(world)->query;
    for (int rank = 0; rank < definition->count && swarm->walkers.count < MAX_SCENE_AGENTS;
         rank++) {
        Walker walker = {.crowd = crowd, .rank = rank, .senses = senses_of(definition)};
        Vec2 offset = place_in_crowd(definition, rank);
        find_room(query, definition, definition->goal, offset, &walker.goal);
        if (!find_room(query, definition, definition->start, offset, &walker.home)) {
            continue;
        }
        walker.position = walker.previous_position = walker.home;
        walker.facing = vec3_unit_or(vec3_sub(walker.goal, walker.home), VEC3_FORWARD);
        CrowdAgentDef disc = crowd_default_agent();
        disc.position = vec3_to_plan(walker.home);
        disc.radius = definition->radius;
        disc.top_speed = definition->speed;
        walker.disc = crowd_add(swarm->avoidance, &disc);
        crowd_set_height(swarm->avoidance, walker.disc, walker.home.y);
        ARRAY_PUSH(&swarm->walkers, walker);
    }
}

static void list_quarry(SceneWorld *world, int body) {
    PhysicsBody handle = scene_world_handle(world, body);
    AiBody quarry = {.id = FIRST_QUARRY_ID + body,
                     .kind = BODY_QUARRY,
                     .position = physics_body_centre_of_mass(world->engine->world, handle),
                     .velocity = physics_body_velocity(world->engine->world, handle),
                     .facing = VEC3_FORWARD};
    Minds *minds = &world->swarm->minds;
    for (int i = world->swarm->walkers.count; i < minds->bodies.count; i++) {
        if (minds->bodies.items[i].id == quarry.id) {
            return; // Two crowds chase it.
        }
    }
    minds_add_body(minds, quarry, 0);
}

static void list_bodies(SceneWorld *world) {
    Swarm *swarm = world->swarm;
    for (int i = 0; i < swarm->walkers.count; i++) {
        Walker *walker = &swarm->walkers.items[i];
        AiBody body = {.id = i,
                       .position = vec3_add_scaled(walker->position, VEC3_UP, EYE_HEIGHT),
                       .facing = walker->facing,
                       .senses = &walker->senses,
                       .memory = &walker->memory};
        minds_add_body(&swarm->minds, body, world->scene.crowds.items[walker->crowd].radius);
    }
    for (int i = 0; i < world->scene.crowds.count; i++) {
        int quarry = world->scene.crowds.items[i].quarry.index;
        if (scene_world_has(world, quarry)) {
            list_quarry(world, quarry);
        }
    }
}

// One that sees the quarry calls out where it is, and so brings the pack.
static void call_pack(Swarm *swarm, const Walker *caller) {
    const AiContact *seen = walker_quarry(caller);
    for (int i = 0; seen != NULL && seen->in_sight && i < swarm->walkers.count; i++) {
        Walker *other = &swarm->walkers.items[i];
        const AiContact *own = walker_quarry(other);
        if (other->senses.notices != 0 && (own == NULL || !own->in_sight) &&
            vec3_distance(other->position, caller->position) < 2 * caller->senses.sight_range) {
            ai_memory_alert(&other->memory, seen->id, BODY_QUARRY, seen->position);
        }
    }
}

static void think(void *owner, const AiBody *body, float elapsed) {
    SceneWorld *world = owner;
    Walker *walker = &world->swarm->walkers.items[body->id];
    call_pack(world->swarm, walker);
    WalkerMind mind = {walker, &world->scene.crowds.items[walker->crowd]};
    int choice = ai_tree_choose(TREE, COUNT_OF(TREE), &mind);
    ai_machine_step(&walker->machine, STATES, choice, &mind, elapsed);
    find_path(walker, world->navigation->query, mind.crowd);
}

static void follow_disc(Walker *walker, const Crowd *crowd, float time_step) {
    CrowdDisc disc = crowd_agent(crowd, walker->disc);
    const AiContact *quarry = walker_quarry(walker);
    walker->previous_position = walker->position;
    walker->position = vec3_from_plan(disc.position, crowd_height(crowd, walker->disc));
    Vec3 gaze = quarry != NULL && walker->machine.state == WALKER_CHASING
                    ? vec3_on_plane(vec3_sub(quarry->position, walker->position), VEC3_UP)
                    : vec3_from_plan(disc.velocity, 0);
    Vec3 turned = vec3_add_scaled(walker->facing, vec3_limit(gaze, 1), TURN_RATE * time_step);
    walker->facing = vec3_unit_or(turned, walker->facing);
}

void swarm_advance(SceneWorld *world) {
    Swarm *swarm = world->swarm;
    float time_step = world->engine->time_step;
    list_bodies(world);
    swarm->minds.def = (MindsDef){.floor_plan = world->navigation->query,
                                  .eye_height = EYE_HEIGHT,
                                  .owner = world,
                                  .think = think};
    minds_update(&swarm->minds, world->engine->tick, time_step,
                 max_int(1, (int)(THINK_TIME / time_step)));
    for (int i = 0; i < swarm->walkers.count; i++) {
        Walker *walker = &swarm->walkers.items[i];
        Vec3 wanted = walker_steer(walker, &world->scene.crowds.items[walker->crowd]);
        crowd_prefer(swarm->avoidance, walker->disc, vec3_to_plan(wanted));
    }
    crowd_step_on_mesh(swarm->avoidance, time_step, world->navigation->query);
    for (int i = 0; i < swarm->walkers.count; i++) {
        follow_disc(&swarm->walkers.items[i], swarm->avoidance, time_step);
    }
}

int swarm_count(const Swarm *swarm, WalkerState state) {
    int count = 0;
    for (int i = 0; i < swarm->walkers.count; i++) {
        count += swarm->walkers.items[i].machine.state == (int)state;
    }
    return count;
}

bool swarm_has_crowd(const Swarm *swarm, int crowd) {
    for (int i = 0; i < swarm->walkers.count; i++) {
        if (swarm->walkers.items[i].crowd == crowd) {
            return true;
        }
    }
    return false;
}
