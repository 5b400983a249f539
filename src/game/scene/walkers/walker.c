#include "game/scene/walkers/walker.h"

#include "game/scene/walkers/navigation.h"

#define BRAKING 4.0F         // m/s^2
#define ARRIVAL_SLACK 0.6F   // m
#define SURROUND_RADIUS 2.0F // m from the quarry
#define PATH_MARGIN 0.1F     // m more than its radius that its path keeps from walls

// The states and tests see this as their agent.
typedef struct Mind {
    Walker *walker;
    const SceneCrowd *crowd;
} Mind;

const AiContact *walker_quarry(const Walker *walker) {
    const AiContact *contact = &walker->memory.contacts[0];
    return walker->memory.count > 0 && contact->known ? contact : NULL;
}

static bool is_near(const Walker *walker, Vec3 place) {
    return vec3_distance(walker->position, place) < ARRIVAL_SLACK;
}

static bool knows_quarry(const void *agent) {
    return walker_quarry(((const Mind *)agent)->walker) != NULL;
}

static bool has_fresh_news(const void *agent) {
    const float fresh = 0.6F; // s
    return walker_quarry(((const Mind *)agent)->walker)->age < fresh;
}

static bool has_arrived(const void *agent) {
    const Mind *mind = agent;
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
    const Mind *mind = agent;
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
    const Mind *mind = agent;
    Walker *walker = mind->walker;
    float angle = 2 * PI * (float)walker->rank / (float)mind->crowd->count;
    Vec3 outward = {trig_cos(angle), 0, trig_sin(angle)};
    walker->destination =
        vec3_add_scaled(ai_contact_predict(walker_quarry(walker)), outward, SURROUND_RADIUS);
    return AI_NO_CHOICE;
}

static int search(void *agent, float time_step) {
    (void)time_step;
    Walker *walker = ((Mind *)agent)->walker;
    walker->destination = walker_quarry(walker)->position;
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
    NavRequest request = navigation_request((SceneRoute){true, vec3_to_plan(walker->position),
                                                         vec3_to_plan(walker->destination),
                                                         crowd->radius + PATH_MARGIN});
    request.partial = true;
    NavPath path = nav_find_path(query, &request);
    walker->corner_count = clamp_int(path.count - 1, 0, WALKER_CORNERS);
    walker->path_ends_there = path.count - 1 <= WALKER_CORNERS;
    for (int i = 0; i < walker->corner_count; i++) {
        walker->corners[i] = path.points[i + 1];
    }
}

void walker_think(Walker *walker, SceneWorld *world, float elapsed) {
    Mind mind = {walker, &world->scene.crowds.items[walker->crowd]};
    int choice = ai_tree_choose(TREE, COUNT_OF(TREE), &mind);
    ai_machine_step(&walker->machine, STATES, choice, &mind, elapsed);
    find_path(walker, world->navigation->query, mind.crowd);
}

Vec3 walker_steer(Walker *walker, const SceneCrowd *crowd) {
    while (walker->corner_count > 1 &&
           vec3_distance(walker->position, walker->corners[0]) < 2 * crowd->radius) {
        walker->corner_count--;
        COPY_ITEMS(walker->corners, walker->corners + 1, walker->corner_count);
    }
    if (walker->corner_count == 0) {
        return VEC3_ZERO;
    }
    if (walker->corner_count == 1 && walker->path_ends_there) {
        return ai_arrive(walker->position, walker->corners[0], crowd->speed, BRAKING);
    }
    return ai_seek(walker->position, walker->corners[0], crowd->speed);
}
