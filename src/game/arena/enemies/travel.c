// How an enemy gets about on the ground.
#include "game/arena/enemies/mind.h"

enum { NEIGHBOURS_HEEDED = 6 };

static const float WALL_MARGIN = 0.3F;     // m that a route keeps between its body and a wall
static const float PERSONAL_SPACE = 0.25F; // m
static const float ROUTE_LIFE = 2;         // s
static const float GOAL_MOVED = 12;        // m
static const float LONGEST_RAY = 45; // m; a further goal is not worth trying a straight line for.
static const float HORIZON = 0.8F;   // s
static const float WALL_HORIZON = 0.35F; // s
static const float REACH_TIME = 0.3F;    // s of acceleration that it plans with

void enemy_look_at(Enemy *enemy, Vec3 place) {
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

void enemy_move(const Mind *mind, Vec3 velocity) {
    const Fight *fight = mind->enemies->fight;
    const EnemySpec *spec = mind->spec;
    Enemy *enemy = mind->enemy;
    CrowdDisc neighbours[NEIGHBOURS_HEEDED];
    CrowdWall walls[CROWD_MOST_WALLS];
    CrowdChoice choice = {.self = disc_of(enemy, spec),
                          .preferred = vec3_to_plan(velocity),
                          .reach_centre = vec3_to_plan(enemy->velocity),
                          .reach = spec->acceleration * REACH_TIME,
                          .top_speed = spec->speed,
                          .horizon = HORIZON,
                          .wall_horizon = WALL_HORIZON,
                          .time_step = REACH_TIME,
                          .neighbours = neighbours,
                          .walls = walls};
    choice.neighbour_count = fight_neighbours(
        fight, mind->body, spec->radius + spec->speed * HORIZON, neighbours, NEIGHBOURS_HEEDED);
    choice.wall_count =
        terrain_walls_near(&fight->terrain, enemy->position,
                           spec->radius + vec3_length(velocity) * WALL_HORIZON, walls);
    enemy->wanted_velocity = vec3_from_plan(crowd_choose_velocity(&choice), 0);
}

static Vec3 next_point(const Mind *mind, Trip trip, float elapsed) {
    Enemy *enemy = mind->enemy;
    NavQuery *query = mind->enemies->fight->terrain.query;
    if (vec3_distance(trip.start, trip.goal) < LONGEST_RAY &&
        !nav_ray(query, trip.start, trip.goal, mind->spec->radius).blocked) {
        enemy->route.count = 0;
        return trip.goal;
    }
    enemy->route_age += elapsed;
    bool stale = enemy->route_age > ROUTE_LIFE ||
                 vec3_distance(enemy->route.trip.goal, trip.goal) > GOAL_MOVED ||
                 route_is_lost(&enemy->route, query, trip.start);
    if (stale && horde_find_route(&mind->enemies->horde, query, &enemy->route, trip)) {
        enemy->route_age = 0;
    }
    return enemy->route.count > 0 ? route_follow(&enemy->route, query, trip.start) : trip.goal;
}

void enemy_travel(const Mind *mind, Vec3 goal, float speed, float elapsed) {
    Trip trip = {on_floor(mind->enemy->position), on_floor(goal), mind->spec->radius + WALL_MARGIN};
    Vec3 point = next_point(mind, trip, elapsed);
    float arriving =
        vec3_length(ai_arrive(trip.start, trip.goal, speed, mind->spec->acceleration / 3));
    enemy_move(mind, ai_seek(trip.start, point, arriving));
    enemy_look_at(mind->enemy, point);
}
