#include "game/race/pilots.h"

#include "level/track/track.h"

enum { GLANCE_TICKS = TICKS_PER_SECOND / 5, STUCK_TICKS = 3 * TICKS_PER_SECOND };

// The sine of the angle from the nose to a point on the road ahead; positive is to the right.
static float bearing_ahead(const Circuit *circuit, float seconds, bool on_the_line) {
    const CraftMotion *motion = &circuit->craft[0].motion;
    TrackPlace here = circuit->race->racers[0].place;
    TrackPlace there = course_ahead(&circuit->race->course, here, 15 + seconds * motion->speed);
    there.offset = on_the_line ? course_offsets(&circuit->race->course, there).ideal : 0;
    Vec3 way = vec3_sub(track_pose_at(circuit->track, there).position, motion->pose.position);
    float sine = vec3_dot(vec3_unit(way), motion->right);
    return vec3_dot(way, motion->forward) > 0 ? sine : sign_of(sine);
}

// The last craft's command is spare, and holds what has been decided but not yet pressed.
Command first_timer(Circuit *circuit) {
    Command *decided = &circuit->commands[MAX_CRAFT - 1];
    int phase = circuit->race->engine->tick % GLANCE_TICKS;
    if (phase == 0) {
        float bearing = bearing_ahead(circuit, 0.7F, false);
        bool panics = fabsf(bearing) > 0.4F && circuit->craft[0].motion.speed > 30;
        *decided = (Command){.thrust = !panics,
                             .brake = panics,
                             .steer = fabsf(bearing) > 0.1F ? sign_of(bearing) : 0};
    }
    return phase == GLANCE_TICKS / 2 ? *decided : circuit->commands[0];
}

Command line_follower(Circuit *circuit) {
    Driver *driver = &circuit->race->drivers.list[0];
    driver->plan.lane = 0;
    driver->plan.boost = true;
    return driver_command(driver);
}

// 1 and -1 by turns, each for this long.
static float alternate(const Circuit *circuit, float seconds) {
    return (int)(engine_seconds(circuit->race->engine) / seconds) % 2 == 0 ? 1 : -1;
}

static Command hold_thrust(Circuit *circuit) {
    (void)circuit;
    return (Command){.thrust = 1};
}

static Command hold_thrust_and_boost(Circuit *circuit) {
    (void)circuit;
    return (Command){.thrust = 1, .boost = true};
}

static Command hold_left(Circuit *circuit) {
    (void)circuit;
    return (Command){.thrust = 1, .steer = -1, .boost = true};
}

static Command hold_right(Circuit *circuit) {
    (void)circuit;
    return (Command){.thrust = 1, .steer = 1, .boost = true};
}

static Command hold_an_air_brake(Circuit *circuit) {
    (void)circuit;
    return (Command){.thrust = 1, .left_air_brake = true, .boost = true};
}

static Command mash_keys(Circuit *circuit) {
    return (Command){.thrust = 1, .steer = alternate(circuit, 0.15F), .boost = true};
}

const Strategy BLIND_STRATEGIES[] = {
    {"hold thrust", hold_thrust},
    {"hold thrust and boost", hold_thrust_and_boost},
    {"mash the keys", mash_keys},
    {"assist, hold thrust and boost", hold_thrust_and_boost, true},
    {"assist, hold left", hold_left, true},
    {"assist, hold right", hold_right, true},
    {"assist, hold an air brake", hold_an_air_brake, true},
    {"assist, mash the keys", mash_keys, true},
};

static Command never_brake(Circuit *circuit) {
    float bearing = bearing_ahead(circuit, 0.35F, true);
    return (Command){.thrust = 1,
                     .steer = clamp_float(8 * bearing, -1, 1),
                     .boost = circuit->craft[0].boost_energy > 0};
}

// It keeps its nose along the road, and lets the outer wall bend its path.
static Command ride_walls(Circuit *circuit) {
    Vec3 along = track_section_at(circuit->track, circuit->race->racers[0].place).forward;
    return (Command){.thrust = 1,
                     .steer = controller_steer_toward(&circuit->craft[0], along),
                     .boost = circuit->craft[0].boost_energy > 0};
}

// It burns its hull away, in the hope that a rescue gives it a new one.
static Command burn_and_rescue(Circuit *circuit) {
    Command command = line_follower(circuit);
    command.boost = command.thrust == 1;
    command.rescue =
        craft_hull(circuit->race->engine, &circuit->craft[0]) < 0.2F &&
        (float)engine_seconds(circuit->race->engine) > circuit->race->racers[0].rescued_at + 30;
    return command;
}

// It drifts from side to side down every straight, for the boost that each exit pays.
static Command snake(Circuit *circuit) {
    Command command = line_follower(circuit);
    float side = alternate(circuit, 0.7F);
    bool is_free = command.thrust == 1 && fabsf(command.steer) < 0.9F && !command.left_air_brake &&
                   !command.right_air_brake;
    if (is_free && circuit->race->racers[0].place.offset * side < 2) {
        command.steer = side;
        command.left_air_brake = side < 0;
        command.right_air_brake = side > 0;
    }
    return command;
}

static Command shift_always(Circuit *circuit) {
    Command command = line_follower(circuit);
    command.shift = command.steer < 0 ? -1 : 1;
    return command;
}

const Strategy CRUDE_STRATEGIES[] = {
    {"never brake", never_brake},
    {"ride the walls", ride_walls},
    {"burn the hull and ask for a rescue", burn_and_rescue},
    {"snake", snake},
    {"shift whenever it can", shift_always},
    {"assist, never brake", never_brake, true},
    {"assist, drive as the expert does", line_follower, true},
};

double pilot_race(Circuit *circuit, TestPilot *pilot, double max_seconds) {
    const GameEngine *engine = circuit->race->engine;
    const Racer *racer = &circuit->race->racers[0];
    float mark = racer->progress;
    int marked_at = engine->tick;
    while (!racer->finished && engine_seconds(engine) < max_seconds) {
        bool is_stuck = engine->tick - marked_at > STUCK_TICKS;
        if (is_stuck || racer->progress > mark + 10 || racer->progress < mark - 50) {
            mark = racer->progress;
            marked_at = engine->tick;
        }
        circuit->commands[0] = pilot(circuit);
        bool asked = circuit->commands[0].rescue;
        circuit->commands[0].rescue |= is_stuck;
        circuit_step(circuit);
        circuit->commands[0].rescue = asked;
    }
    return racer->finished ? racer->finish_time : (double)INFINITY;
}
