// From where a pilot wants to be to the thrust and steering that take it there.
#include "ai/steering_behaviours.h"
#include "game/arena/pilot_mind.h"
#include "game/race/driver.h"

enum { CRAFT_HEEDED = 4 };

static const float CRUISE = 34;         // m/s, for a pilot of full pace
static const float ROUTE_RADIUS = 2.6F; // m: half a craft's length, and some to spare.
static const float ROUTE_LIFE = 1;      // s
static const float GOAL_MOVED = 6;      // m
static const float LOOK_AHEAD = 14;     // m
static const float BRAKING = 22;        // m/s^2 that it counts on
static const float TURN_SHARE = 0.6F;   // Of its turn rate, that it counts on.
static const float SHUFFLE = 2.5F;      // m/s: the slowest that it goes.
static const float CREEP = 7;           // m/s that it may do however near a wall is
static const float SWERVE = 14;         // m/s by which it can change its velocity in time
static const float HORIZON = 1;         // s

static const float DRIFT_GAIN = 0.6F; // The share of a slide that the nose leans against.

// Cosines of the angle between the nose and the heading.
static const float AHEAD = 0.88F;
static const float HARD_TURN = 0.8F;
static const float ABEAM = 0.2F;

static int add_hazards(const PilotThought *thought, CrowdDisc *discs, int count) {
    const ArenaMarkers *hazards = &thought->fight->arena->markers[MARKER_HAZARD];
    for (int i = 0; i < hazards->count && count < CROWD_MOST_NEIGHBOURS; i++) {
        const ArenaMarker *hazard = &hazards->items[i];
        float gap = distance_in_plan(hazard->position, thought->position) - hazard->radius;
        if (gap < CRUISE * HORIZON) {
            discs[count++] = (CrowdDisc){.position = vec3_to_plan(hazard->position),
                                         .radius = hazard->radius - CRAFT_WIDTH / 2,
                                         .priority = INFINITY};
        }
    }
    return count;
}

static Vec3 avoid_others(const PilotThought *thought, Vec3 preferred) {
    CrowdDisc others[CROWD_MOST_NEIGHBOURS];
    Vec2 velocity = vec3_to_plan(thought->craft->motion.velocity);
    float radius = thought->fight->radii.items[thought->body];
    int count =
        fight_neighbours(thought->fight, thought->body, CRUISE * HORIZON, others, CRAFT_HEEDED);
    CrowdChoice choice = {.self = {.position = vec3_to_plan(thought->position),
                                   .velocity = velocity,
                                   .radius = radius,
                                   .priority = square(radius)},
                          .preferred = vec3_to_plan(preferred),
                          .reach_centre = vec3_to_plan(preferred),
                          .reach = SWERVE,
                          .top_speed = CRUISE,
                          .horizon = HORIZON,
                          .time_step = HORIZON / 2,
                          .neighbours = others,
                          .neighbour_count = add_hazards(thought, others, count)};
    return vec3_from_plan(crowd_choose_velocity(&choice), 0);
}

// The craft goes somewhere between its velocity and its new heading. With a wall at the distance d
// that way, met at the angle t from square on, it must shed v cos t within d cos t:
//     v = sqrt(2 a d / cos t).
static float speed_for_walls(const PilotThought *thought, Vec3 heading) {
    float reach = square(CRUISE) / (2 * BRAKING);
    Vec3 from = on_floor(thought->position);
    Vec3 way = vec3_unit_or(vec3_add(vec3_unit(on_floor(thought->craft->motion.velocity)), heading),
                            heading);
    NavHit hit = nav_ray(thought->fight->terrain.query, from, vec3_add_scaled(from, way, reach),
                         CRAFT_WIDTH / 2);
    if (!hit.blocked) {
        return INFINITY;
    }
    float squareness = max_float(fabsf(vec2_dot(hit.normal, vec3_to_plan(way))), ABEAM);
    return max_float(
        sqrtf(2 * BRAKING * max_float(hit.share * reach - CRAFT_LENGTH, 0) / squareness), CREEP);
}

static float safe_speed(const PilotThought *thought, Vec3 heading, float speed) {
    float cruise = CRUISE * sqrtf(thought->pilot->skill.throttle);
    return min_float(min_float(speed, cruise), speed_for_walls(thought, heading));
}

// The arc that leaves along the nose and ends at a goal at the distance d and the angle t has the
// radius d / (2 sin t). Any faster than its turn rate times that, the craft would circle the goal.
static float speed_for_goal(const PilotThought *thought, Vec3 goal) {
    Vec3 offset = on_floor(vec3_sub(goal, thought->position));
    const CraftMotion *motion = &thought->craft->motion;
    float sine = vec3_dot(offset, motion->forward) > 0
                     ? fabsf(vec3_dot(vec3_unit(offset), motion->right))
                     : 1;
    float radius = vec3_length(offset) / (2 * max_float(sine, ABEAM));
    return max_float(TURN_SHARE * thought->craft->spec.turn_rate * radius, SHUFFLE);
}

void pilot_face(const PilotThought *thought, Vec3 place, float speed) {
    HelmOrder *order = &thought->pilot->order;
    order->heading = vec3_unit(on_floor(vec3_sub(place, thought->position)));
    order->speed =
        safe_speed(thought, order->heading, min_float(speed, speed_for_goal(thought, place)));
}

static Vec3 next_point(const PilotThought *thought, Vec3 goal, float elapsed) {
    ArenaPilot *pilot = thought->pilot;
    NavQuery *query = thought->fight->terrain.query;
    Vec3 here = on_floor(thought->position);
    pilot->route_age += elapsed;
    if (pilot->route_age > ROUTE_LIFE ||
        distance_in_plan(pilot->route.trip.goal, goal) > GOAL_MOVED ||
        route_is_lost(&pilot->route, query, here)) {
        pilot->route_age = 0;
        route_plan(&pilot->route, query, (Trip){here, on_floor(goal), ROUTE_RADIUS});
    }
    return pilot->route.count > 0 ? route_follow(&pilot->route, query, here) : on_floor(goal);
}

// A shortest path hugs each corner, where a drifting craft would hit it. So the pilot aims at the
// middle of the way a little ahead, until its goal is near.
static Vec3 steering_point(const PilotThought *thought, Vec3 goal, float elapsed) {
    NavQuery *query = thought->fight->terrain.query;
    Vec3 here = on_floor(thought->position);
    Vec3 way = vec3_sub(next_point(thought, goal, elapsed), here);
    Vec3 ahead = vec3_add(here, vec3_limit(way, LOOK_AHEAD));
    if (distance_in_plan(ahead, goal) < LOOK_AHEAD) {
        return ahead;
    }
    Vec3 middle = roaming_keep_to_middle(query, ahead, vec3_unit(way), FEELER_REACH);
    return nav_ray(query, here, middle, CRAFT_WIDTH / 2).blocked ? ahead : middle;
}

void pilot_travel(const PilotThought *thought, Vec3 goal, float elapsed) {
    Vec3 here = on_floor(thought->position);
    Vec3 heading = vec3_unit(vec3_sub(steering_point(thought, goal, elapsed), here));
    float speed = safe_speed(thought, heading, speed_for_goal(thought, goal));
    Vec3 velocity = vec3_scale(heading, speed);
    if (distance_in_plan(here, goal) > LOOK_AHEAD) {
        velocity = avoid_others(thought, velocity);
    }
    Vec3 slide = vec3_on_plane(on_floor(thought->craft->motion.velocity), vec3_unit(velocity));
    HelmOrder *order = &thought->pilot->order;
    order->heading = vec3_unit(vec3_add_scaled(velocity, slide, -DRIFT_GAIN));
    order->speed = max_float(vec3_length(velocity), SHUFFLE);
}

// Far off its heading it slows to a creep, and uses an air brake to come round.
Command pilot_command(const ArenaPilot *pilot, const Craft *craft) {
    const HelmOrder *order = &pilot->order;
    Command command = {.steer = controller_steer_toward(craft, order->heading), .fire = order->fire};
    if (order->speed < 0) {
        command.brake = 1;
        return command;
    }
    float alignment = vec3_dot(order->heading, craft->motion.forward);
    float creeping = min_float(order->speed, CREEP);
    controller_hold_speed(craft, lerp(creeping, order->speed, ramp(alignment, ABEAM, AHEAD)), &command);
    command.left_air_brake = alignment < HARD_TURN && command.steer < 0 && order->speed > 0;
    command.right_air_brake = alignment < HARD_TURN && command.steer > 0 && order->speed > 0;
    return command;
}
