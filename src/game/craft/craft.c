// One tick of a craft: from its command to the forces on its body.
#include "game/craft/craft.h"

#include "game/craft/forces.h"
#include "game/craft/hover.h"
#include "game/craft/hull.h"
#include "game/craft/steering.h"
#include "game/items/items.h"

#define WRECK_BRAKE 0.6F       // A wreck's skirt drags like this much brake.
#define BOOST_RESTART 0.1F     // The energy that a boost needs to begin, so that it cannot stutter.
#define SLIPSTREAM_REACH 40.0F // m behind a craft at which its slipstream ends,
#define SLIPSTREAM_CORE (SLIPSTREAM_REACH / 3) // and within which it is at its strongest.
#define SLIPSTREAM_RADIUS 0.8F                 // m
#define SLIPSTREAM_LEAST_SPEED 25.0F           // m/s

enum { TICKS_BETWEEN_SLIPSTREAM_CHECKS = 12 };

static bool can_boost(const Craft *craft) {
    bool is_boosting = craft->obeyed.boost;
    return craft->boost_energy > (is_boosting ? 0 : BOOST_RESTART);
}

// What the craft will really do with its command.
static Command command_obeyed(const Craft *craft, float time_step) {
    Command command = command_limit(craft->command);
    if (craft->wrecked) {
        command = (Command){.brake = WRECK_BRAKE};
    } else if (craft->held) {
        command = (Command){.thrust = command.thrust, .brake = 1, .steer = command.steer};
    }
    command.steer = rudder_follow(craft->obeyed.steer, command.steer, time_step);
    command.boost = command.boost && can_boost(craft);
    return command;
}

static void count_down(float *time_left, float time_step) {
    *time_left = max_float(*time_left - time_step, 0);
}

static void spend_time(Craft *craft, float time_step) {
    float drain_rate = 1 / craft->spec.boost_time;
    float recharge_rate = 1 / craft->spec.recharge_time;
    float energy_rate = craft->obeyed.boost ? -drain_rate : recharge_rate;
    craft->boost_energy = clamp_float(craft->boost_energy + energy_rate * time_step, 0, 1);
    count_down(&craft->push_time, time_step);
    count_down(&craft->turbo_time, time_step);
    count_down(&craft->shield_time, time_step);
    count_down(&craft->reload, time_step);
}

// 1 close behind another craft, fading to 0 at the slipstream's reach.
static float slipstream_ahead(const GameEngine *engine, const Craft *craft) {
    if (craft->motion.speed < SLIPSTREAM_LEAST_SPEED) {
        return 0;
    }
    PhysicsRay ahead = {craft->motion.pose.position, vec3_unit(craft->motion.velocity),
                        SLIPSTREAM_REACH};
    PhysicsFilter others = {.mask = LAYER_CRAFT, .ignore = craft->body};
    PhysicsHit hit;
    if (!physics_cast_sphere(engine->world, ahead, SLIPSTREAM_RADIUS, others, &hit)) {
        return 0;
    }
    return ramp(hit.distance, SLIPSTREAM_REACH, SLIPSTREAM_CORE);
}

static void craft_update(GameEngine *engine, GameObject *object, float time_step) {
    Craft *craft = engine_craft_of(engine, object);
    if (craft->absent) {
        return;
    }
    craft_read_motion(engine, craft);
    craft->obeyed = command_obeyed(craft, time_step);
    // Adding the id spreads the craft's checks over different ticks.
    if ((engine->tick + craft->id) % TICKS_BETWEEN_SLIPSTREAM_CHECKS == 0) {
        craft->slipstream = slipstream_ahead(engine, craft);
    }
    hover_update(engine, craft);
    physics_apply_force(engine->world, craft->body, craft_driving_force(engine, craft));
    physics_apply_torque(engine->world, craft->body, craft_steering_torque(engine, craft));
    hull_grind_on_walls(engine, craft, time_step);
    if (craft->obeyed.fire) {
        item_use(engine, craft);
    }
    if (craft->wrecked) {
        hull_update_wreck(engine, craft, time_step);
    }
    spend_time(craft, time_step);
}

// A craft is never removed. Its mode may place it again.
static void craft_lost(GameEngine *engine, GameObject *object) {
    craft_withdraw(engine, engine_craft_of(engine, object));
}

const ObjectClass CRAFT_CLASS = {
    .update = craft_update, .touch = hull_touch, .hurt = hull_hurt, .lost = craft_lost};
