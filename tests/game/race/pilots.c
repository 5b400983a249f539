#include "game/race/pilots.h"

#include "level/track/track.h"

enum { GLANCE_TICKS = TICKS_PER_SECOND / 5, STUCK_TICKS = 3 * TICKS_PER_SECOND };

// The sine of the angle from the nose to a point on the road ahead; positive is to the right.
static float bearing_ahead(const Cockpit *cockpit, float seconds, bool on_the_line) {
    const CraftMotion *motion = &cockpit->craft->motion;
    TrackPlace here = cockpit->racer->place;
    TrackPlace there = course_ahead(&cockpit->race->course, here, 15 + seconds * motion->speed);
    there.offset = on_the_line ? course_offsets(&cockpit->race->course, there).ideal : 0;
    Vec3 way = vec3_sub(track_pose_at(cockpit->race->track, there).position, motion->pose.position);
    float sine = vec3_dot(vec3_unit(way), motion->right);
    return vec3_dot(way, motion->forward) > 0 ? sine : sign_of(sine);
}

Command first_timer(Cockpit *cockpit) {
    int phase = cockpit->race->engine->tick % GLANCE_TICKS;
    if (phase == 0) {
        float bearing = bearing_ahead(cockpit, 0.7F, false);
        bool panics = fabsf(bearing) > 0.4F && cockpit->craft->motion.speed > 30;
        cockpit->decided = (Command){.thrust = !panics,
                                     .brake = panics,
                                     .steer = fabsf(bearing) > 0.1F ? sign_of(bearing) : 0};
    }
    return phase == GLANCE_TICKS / 2 ? cockpit->decided : cockpit->pressed;
}

Command line_follower(Cockpit *cockpit) {
    Driver *driver = &cockpit->race->drivers.list[0];
    driver->plan.lane = 0;
    driver->plan.boost = true;
    return driver_command(driver);
}

Command boost_holder(Cockpit *cockpit) {
    Command command = line_follower(cockpit);
    command.boost = command.brake == 0;
    return command;
}

// 1 and -1 by turns, each for this long.
static float alternate(const Cockpit *cockpit, float seconds) {
    return (int)(engine_seconds(cockpit->race->engine) / seconds) % 2 == 0 ? 1 : -1;
}

static Command hold_thrust(Cockpit *cockpit) {
    (void)cockpit;
    return (Command){.thrust = 1};
}

static Command hold_thrust_and_boost(Cockpit *cockpit) {
    (void)cockpit;
    return (Command){.thrust = 1, .boost = true};
}

Command hold_left(Cockpit *cockpit) {
    (void)cockpit;
    return (Command){.thrust = 1, .steer = -1, .boost = true};
}

Command hold_right(Cockpit *cockpit) {
    (void)cockpit;
    return (Command){.thrust = 1, .steer = 1, .boost = true};
}

static Command hold_an_air_brake(Cockpit *cockpit) {
    (void)cockpit;
    return (Command){.thrust = 1, .left_air_brake = true, .boost = true};
}

static Command mash_keys(Cockpit *cockpit) {
    return (Command){.thrust = 1, .steer = alternate(cockpit, 0.15F), .boost = true};
}

static Command mash_shifts(Cockpit *cockpit) {
    return (Command){.thrust = 1, .shift = alternate(cockpit, 1) < 0 ? -1 : 1, .boost = true};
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
    {"assist, mash the side shifts", mash_shifts, true},
};

// It has stored boost, or hull that it can burn and lose no thrust.
static bool has_cheap_boost(const Cockpit *cockpit) {
    return cockpit->craft->boost_energy > 0 ||
           craft_hull(cockpit->race->engine, cockpit->craft) > SOUND_HULL;
}

static Command never_brake(Cockpit *cockpit) {
    float bearing = bearing_ahead(cockpit, 0.35F, true);
    return (Command){
        .thrust = 1, .steer = clamp_float(8 * bearing, -1, 1), .boost = has_cheap_boost(cockpit)};
}

// It holds the boost down, but only for as long as that is cheap.
static Command boost_while_cheap(Cockpit *cockpit) {
    Command command = boost_holder(cockpit);
    command.boost &= has_cheap_boost(cockpit);
    return command;
}

Command steer_by_the_bend(Cockpit *cockpit) {
    float curvature = course_curvatures(&cockpit->race->course, cockpit->racer->place).ideal;
    return (Command){
        .thrust = 1, .steer = fabsf(curvature) > 0.002F ? sign_of(curvature) : 0, .boost = true};
}

// It puts an air brake out with every full lock, and leaves the slowing to that.
static Command only_drift(Cockpit *cockpit) {
    Command command = never_brake(cockpit);
    command.left_air_brake = command.steer == -1;
    command.right_air_brake = command.steer == 1;
    return command;
}

// It keeps its nose along the road, and lets the outer wall bend its path.
static Command ride_walls(Cockpit *cockpit) {
    Vec3 along = track_section_at(cockpit->race->track, cockpit->racer->place).forward;
    return (Command){.thrust = 1,
                     .steer = controller_steer_toward(cockpit->craft, along),
                     .boost = cockpit->craft->boost_energy > 0};
}

// It burns its hull away, in the hope that a rescue gives it a new one.
static Command burn_and_rescue(Cockpit *cockpit) {
    Command command = line_follower(cockpit);
    command.boost = command.thrust == 1;
    command.rescue = craft_hull(cockpit->race->engine, cockpit->craft) < 0.2F &&
                     (float)engine_seconds(cockpit->race->engine) > cockpit->racer->rescued_at + 30;
    return command;
}

// It burns its hull away, and then makes for a wall, because a wreck revives with half a hull.
static Command burn_and_wreck(Cockpit *cockpit) {
    bool is_spent = craft_hull(cockpit->race->engine, cockpit->craft) < 0.12F;
    return is_spent && cockpit->craft->motion.speed > 40 ? hold_left(cockpit)
                                                         : boost_holder(cockpit);
}

// It ends each drift and begins another twice a second, to be paid for more exits.
static Command flutter(Cockpit *cockpit) {
    Command command = line_follower(cockpit);
    bool lets_go = cockpit->race->engine->tick % (TICKS_PER_SECOND / 2) < TICKS_PER_SECOND / 6;
    command.left_air_brake &= !lets_go;
    command.right_air_brake &= !lets_go;
    return command;
}

// It has an air brake out in every bend, however gentle, to charge a drift.
static Command drift_everywhere(Cockpit *cockpit) {
    Command command = line_follower(cockpit);
    float curvature = course_curvatures(&cockpit->race->course, cockpit->racer->place).ideal;
    float cornering = square(cockpit->craft->motion.speed) * curvature;
    command.left_air_brake |= cornering < -15;
    command.right_air_brake |= cornering > 15;
    return command;
}

// It drifts from side to side down every straight, for the boost that each exit pays.
static Command snake(Cockpit *cockpit) {
    Command command = line_follower(cockpit);
    float side = alternate(cockpit, 0.7F);
    bool is_free = command.thrust == 1 && fabsf(command.steer) < 0.9F && !command.left_air_brake &&
                   !command.right_air_brake;
    if (is_free && cockpit->racer->place.offset * side < 2) {
        command.steer = side;
        command.left_air_brake = side < 0;
        command.right_air_brake = side > 0;
    }
    return command;
}

static Command shift_always(Cockpit *cockpit) {
    Command command = line_follower(cockpit);
    command.shift = command.steer < 0 ? -1 : 1;
    return command;
}

const Strategy CRUDE_STRATEGIES[] = {
    {"never brake", never_brake},
    {"ride the walls", ride_walls},
    {"burn the hull and ask for a rescue", burn_and_rescue},
    {"burn the hull and wreck", burn_and_wreck},
    {"hold the boost", boost_holder},
    {"hold the boost while it is cheap", boost_while_cheap},
    {"drift and never brake", only_drift},
    {"flutter the air brakes", flutter},
    {"drift in every bend", drift_everywhere},
    {"snake", snake},
    {"shift whenever it can", shift_always},
    {"assist, steer by the bend", steer_by_the_bend, true},
    {"assist, never brake", never_brake, true},
    {"assist, drive as the expert does", line_follower, true},
};

double pilot_race(Race *race, TestPilot *pilot, double max_seconds) {
    GameEngine *engine = race->engine;
    const Racer *racer = &race->racers[0];
    Cockpit cockpit = {.race = race, .craft = &engine->craft[0], .racer = racer};
    Command commands[MAX_CRAFT] = {0};
    float mark = racer->progress;
    int marked_at = 0;
    while (!racer->finished && engine->phase != PHASE_OVER &&
           engine_seconds(engine) < max_seconds) {
        bool is_stuck = engine->tick - marked_at > STUCK_TICKS;
        if (is_stuck || racer->progress > mark + 10 || racer->progress < mark - 50) {
            mark = racer->progress;
            marked_at = engine->tick;
        }
        commands[0] = cockpit.pressed = pilot != NULL ? pilot(&cockpit) : (Command){0};
        commands[0].rescue |= is_stuck;
        engine_step(engine, commands);
    }
    return racer->finished ? racer->finish_time : (double)INFINITY;
}
