// What an enemy does on the ground.
#include "ai/ways/roaming.h"
#include "game/arena/enemies/mind.h"
#include "game/objects/objects.h"

static const float STROLL = 0.45F;         // Of its speed, when it has nothing to chase.
static const float NEAREST_WAYPOINT = 10;  // m
static const float FARTHEST_WAYPOINT = 90; // m
static const float LONGEST_LEG = 20;       // s after which a wanderer gives a waypoint up
static const float ARRIVED = 3;            // m, beyond its own radius
static const float STATION_SPACING = 3;    // Radii between the rows of a pack.
static const float CLOSING_RANGE = 2;      // Attack ranges within which it makes for its post.
static const float LEAD_SHARE = 0.7F;      // Of the quarry's velocity that a shot allows for.
static const float SHOT_REACH = 2;         // Attack ranges that a shot flies.
static const float SHOT_MASS = 0.5F;       // kg
static const float RELOAD_SPREAD = 0.3F;   // So that a ring of them does not fire as one.

static bool has_reached(const Mind *mind, Vec3 place) {
    return distance_in_plan(mind->enemy->position, place) < mind->spec->radius + ARRIVED;
}

// It turns on the spot, and so looks all round.
static void look_about(const Mind *mind) {
    Enemy *enemy = mind->enemy;
    enemy_move(mind, VEC3_ZERO);
    enemy->wanted_facing = vec3_unit(
        vec3_add_scaled(on_floor(enemy->facing), vec3_cross(enemy->facing, VEC3_UP), 0.5F));
}

int enemy_wander(void *agent, float elapsed) {
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    const Terrain *terrain = &mind->enemies->fight->terrain;
    enemy->route_age += elapsed;
    if (enemy->waypoint == NO_WAYPOINT || enemy->route_age > LONGEST_LEG ||
        has_reached(mind, terrain->waypoints.items[enemy->waypoint])) {
        Waypoints choice = {terrain->waypoints.items, terrain->waypoints.count, NEAREST_WAYPOINT,
                            FARTHEST_WAYPOINT};
        enemy->waypoint = roaming_pick_waypoint(terrain->query, choice, on_floor(enemy->position),
                                                mind->spec->radius, &mind->enemies->random);
        enemy->route_age = 0;
        enemy->route.count = 0;
    }
    if (enemy->waypoint == NO_WAYPOINT) {
        look_about(mind);
        return AI_NO_CHOICE;
    }
    Vec3 goal = terrain->waypoints.items[enemy->waypoint];
    enemy_move(mind, ai_seek(on_floor(enemy->position), goal, STROLL * mind->spec->speed));
    enemy_look_at(enemy, goal);
    return AI_NO_CHOICE;
}

// As far from one place toward another as the walls allow.
static Vec3 short_of_walls(const Mind *mind, Vec3 from, Vec3 to) {
    from = on_floor(from);
    to = on_floor(to);
    return vec3_lerp(
        from, to, nav_ray(mind->enemies->fight->terrain.query, from, to, mind->spec->radius).share);
}

int enemy_follow(void *agent, float elapsed) {
    const Mind *mind = agent;
    const Packs *packs = &mind->enemies->packs;
    const Enemy *leader = &mind->enemies->all.items[packs->items[mind->number].leader];
    Vec3 station =
        pack_station(packs, mind->number, leader->facing, STATION_SPACING * mind->spec->radius);
    enemy_travel(mind, short_of_walls(mind, leader->position, station), mind->spec->speed, elapsed);
    if (has_reached(mind, station)) {
        enemy_look_at(mind->enemy, vec3_add(mind->enemy->position, leader->facing));
    }
    return AI_NO_CHOICE;
}

int enemy_investigate(void *agent, float elapsed) {
    const Mind *mind = agent;
    if (has_reached(mind, mind->quarry->position)) {
        look_about(mind);
    } else {
        enemy_travel(mind, mind->quarry->position, mind->spec->speed, elapsed);
    }
    return AI_NO_CHOICE;
}

int enemy_chase(void *agent, float elapsed) {
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    Vec3 quarry = mind->quarry->position;
    Vec3 goal = quarry;
    if (distance_in_plan(enemy->position, quarry) < CLOSING_RANGE * mind->spec->attack_range) {
        float post = enemy->ring > 0 ? enemy->post : horde_bearing(enemy->position, quarry);
        float ring = enemy->ring > 0 ? enemy->ring : mind->spec->attack_range / 2;
        goal = short_of_walls(mind, quarry, horde_way_to_post(enemy->position, quarry, post, ring));
    }
    enemy_travel(mind, goal, mind->spec->speed, elapsed);
    enemy_look_at(enemy, quarry);
    return AI_NO_CHOICE;
}

static void fire(const Mind *mind) {
    const EnemySpec *spec = mind->spec;
    const Enemy *enemy = mind->enemy;
    GameEngine *engine = mind->enemies->fight->engine;
    ItemSpec shot = {.kind = spec->blast_radius > 0 ? ITEM_MISSILE : ITEM_GUN,
                     .damage = spec->damage,
                     .mass = SHOT_MASS,
                     .duration = SHOT_REACH * spec->attack_range / spec->shot_speed,
                     .blast_radius = spec->blast_radius};
    Vec3 direction = vec3_unit_or(on_floor(vec3_sub(enemy->aim, enemy->position)), enemy->facing);
    Vec3 muzzle = vec3_add_scaled(enemy->position, direction, spec->radius + 2 * SHOT_RADIUS);
    projectile_add(engine, engine_find(engine, enemy->object), &shot, muzzle,
                   vec3_scale(direction, spec->shot_speed));
}

static void take_aim(const Mind *mind) {
    Vec3 offset = vec3_sub(mind->quarry->position, mind->enemy->position);
    Vec3 lead;
    bool can_lead = ai_lead_shot(offset, vec3_scale(mind->quarry->velocity, LEAD_SHARE),
                                 mind->spec->shot_speed, &lead);
    mind->enemy->aim = vec3_add(mind->enemy->position, can_lead ? lead : offset);
}

// Once begun it always ends in a shot: if the quarry has gone, at the place last aimed for.
int enemy_wind_up(void *agent, float elapsed) {
    (void)elapsed;
    const Mind *mind = agent;
    Enemy *enemy = mind->enemy;
    if (mind->quarry != NULL && mind->quarry->in_sight) {
        take_aim(mind);
    }
    enemy_move(mind, VEC3_ZERO);
    enemy_look_at(enemy, enemy->aim);
    if (enemy->machine.time < mind->spec->wind_up) {
        return AI_NO_CHOICE;
    }
    fire(mind);
    enemy->reload = mind->spec->reload *
                    random_between(&mind->enemies->random, 1 - RELOAD_SPREAD, 1 + RELOAD_SPREAD);
    return ENEMY_CHASE;
}
