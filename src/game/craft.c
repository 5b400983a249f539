// A hovercraft as a GameObject: its rigid body, its hull, and what it does in a tick.
#include "game/craft.h"

#include "base/hash.h"
#include "game/craft_dynamics.h"
#include "game/items.h"
#include "game/objects.h"

// ---- Body
// A craft's rigid body: making it, placing it and reading it.

// A slick hull: against a wall's 0.5 the pair's friction is 0.14, so a graze scrapes and only a
// square hit stops.
static const PhysicsMaterial HULL_MATERIAL = {.friction = 0.04F, .restitution = 0.15F};

#define LONG_AGO 1000.0F // s

void craft_read_motion(const GameEngine *engine, Craft *craft) {
    CraftMotion *motion = &craft->motion;
    motion->pose = physics_body_pose(engine->world, craft->body);
    motion->forward = quat_rotate(motion->pose.rotation, VEC3_FORWARD);
    motion->up = quat_rotate(motion->pose.rotation, VEC3_UP);
    motion->right = vec3_cross(motion->forward, motion->up);
    motion->velocity = physics_body_velocity(engine->world, craft->body);
    motion->spin = physics_body_spin(engine->world, craft->body);
    motion->speed = vec3_length(motion->velocity);
}

// An absent craft keeps its body, but that stands still and meets nothing.
static void redefine(GameEngine *engine, Craft *craft) {
    PhysicsBodyDef body;
    physics_body_describe(engine->world, craft->body, &body);
    body.type = craft->absent ? PHYSICS_KINEMATIC : PHYSICS_DYNAMIC;
    body.layer = craft->absent ? 0 : LAYER_CRAFT;
    body.mass = craft->spec.mass;
    physics_body_redefine(engine->world, craft->body, &body);
}

void craft_refit(GameEngine *engine, Craft *craft) {
    redefine(engine, craft);
    ColliderMass hull = collider_mass(engine->shapes[SHAPE_CRAFT]);
    Vec3 per_kilogram = {hull.inertia[0].x, hull.inertia[1].y, hull.inertia[2].z};
    craft->inertia = vec3_scale(per_kilogram, craft->spec.mass);
}

static void stop(GameEngine *engine, Craft *craft) {
    physics_body_set_velocity(engine->world, craft->body, VEC3_ZERO);
    physics_body_set_spin(engine->world, craft->body, VEC3_ZERO);
    craft->obeyed = (Command){0};
    craft->push_time = craft->turbo_time = craft->slipstream = 0;
    craft_read_motion(engine, craft);
}

void craft_place(GameEngine *engine, Craft *craft, Transform ground) {
    craft->absent = false;
    redefine(engine, craft);
    physics_body_set_pose(engine->world, craft->body, pose_above(ground, craft->spec.ride_height));
    stop(engine, craft);
    craft->ground =
        (CraftGround){.contact = 1, .point = ground.position, .normal = craft->motion.up};
}

void craft_withdraw(GameEngine *engine, Craft *craft) {
    craft->absent = true;
    redefine(engine, craft);
    stop(engine, craft);
}

static GameObject *add_object(GameEngine *engine, int variant, Transform ground) {
    const CraftSpec *spec = tuning_craft(&engine->tuning, variant);
    PhysicsBodyDef body = physics_body_defaults();
    body.collider = engine->shapes[SHAPE_CRAFT];
    body.pose = ground;
    body.material = HULL_MATERIAL;
    body.mask = ~(uint32_t)LAYER_DEBRIS;
    body.never_sleep = true;
    GameObject object = {.kind = OBJECT_CRAFT,
                         .variant = variant,
                         .number = engine->craft_count,
                         .size = {CRAFT_WIDTH, CRAFT_HEIGHT, CRAFT_LENGTH},
                         .health = spec->hull,
                         .full_health = spec->hull};
    return engine_add(engine, object, body);
}

Craft *craft_add(GameEngine *engine, int variant, Transform ground) {
    GameObject *object =
        engine->craft_count < MAX_CRAFT ? add_object(engine, variant, ground) : NULL;
    if (object == NULL) {
        return NULL;
    }
    Craft *craft = &engine->craft[engine->craft_count++];
    *craft = (Craft){.spec = *tuning_craft(&engine->tuning, variant),
                     .surface_grip = 1,
                     .id = object->number,
                     .variant = variant,
                     .object = object->id,
                     .body = object->body,
                     .boost_energy = 1,
                     .off_wall_time = LONG_AGO};
    craft_refit(engine, craft);
    craft_place(engine, craft, ground);
    return craft;
}

uint64_t craft_hash(uint64_t hash, const Craft *craft) {
    hash = HASH_FIELDS(hash, &craft->command, thrust, retire);
    hash = HASH_FIELDS(hash, &craft->obeyed, thrust, retire);
    hash = HASH_FIELDS(hash, craft, spec.mass, held);
    hash = HASH_FIELDS(hash, craft, id, ground);
    return HASH_FIELDS(hash, craft, boost_energy, absent);
}

// ---- Hull
// What weapons and crashes do to a craft, and how a wreck comes back.

#define HARMLESS_SPEED 10.0F      // m/s of closing speed that a hull shrugs off.
#define DAMAGE_PER_SPEED 0.4F     // Hull points for each m/s beyond that.
#define CRASH_PROOF_FRACTION 0.1F // Crashes never take the last tenth: only weapons wreck.
#define WALL_HIT_GAP 0.5F         // s: touches closer together than this are one hit.
#define RATTLE_TIME 0.15F         // s: a hull that touches this often is still grinding.
#define HEATING_TIME 0.6F         // s of grinding that make the skid plates fully hot,
#define HOT_FRICTION 0.55F        // and their coefficient of friction then.
#define MIN_WRECK_TIME 2.0F       // s
#define MAX_WRECK_TIME 5.0F       // s, for one that slides on down a slope.
#define STOPPED_SPEED 1.0F        // m/s
#define REVIVAL_SHIELD 3.0F       // s

enum { MAX_CONTACTS = 8 };

float craft_hull(const GameEngine *engine, const Craft *craft) {
    const GameObject *object = engine_find(engine, craft->object);
    return object->health / object->full_health;
}

void craft_mend(GameEngine *engine, Craft *craft, float fraction) {
    GameObject *object = engine_find(engine, craft->object);
    object->health =
        min_float(object->health + fraction * object->full_health, object->full_health);
}

void craft_revive(GameEngine *engine, Craft *craft) {
    craft_mend(engine, craft, 1);
    craft->wrecked = false;
    craft->shield_time = REVIVAL_SHIELD;
    engine_announce(engine, EVENT_REVIVED, craft->id, craft->motion.pose.position, 0);
}

// Revives a wreck once it has stopped, if the mode allows that.
static void hull_update_wreck(GameEngine *engine, Craft *craft, float time_step) {
    craft->wreck_time += time_step;
    bool has_stopped = craft->motion.speed < STOPPED_SPEED || craft->wreck_time > MAX_WRECK_TIME;
    if (engine->wrecks_revive && has_stopped && craft->wreck_time > MIN_WRECK_TIME) {
        craft_revive(engine, craft);
    }
}

static void wreck(GameEngine *engine, Craft *craft, int attacker) {
    craft->wrecked = true;
    craft->wreck_time = 0;
    craft->turbo_time = 0;
    craft->tally.deaths++;
    if (attacker != NO_CRAFT && attacker != craft->id) {
        engine->craft[attacker].tally.kills++;
    }
    GameEvent *event =
        engine_announce(engine, EVENT_WRECKED, craft->id, craft->motion.pose.position, 0);
    event->other = attacker;
}

static void hull_hurt(GameEngine *engine, GameObject *object, const Damage *damage) {
    Craft *craft = engine_craft_of(engine, object);
    if (craft->shield_time > 0 || craft->wrecked) {
        engine_announce(engine, EVENT_SHOT_LANDED, craft->id, damage->point, 0);
        return;
    }
    // J = -s m v takes the fraction s of the speed.
    float impulse_per_speed = -damage->warhead.slowing * craft->spec.mass;
    physics_apply_impulse(engine->world, craft->body,
                          vec3_scale(craft->motion.velocity, impulse_per_speed));
    if (damage_take(engine, object, damage)) {
        wreck(engine, craft, damage->warhead.attacker);
    }
}

static void dent(const Craft *craft, GameObject *object, float closing_speed) {
    float damage = DAMAGE_PER_SPEED * (closing_speed - HARMLESS_SPEED);
    float spare = object->health - CRASH_PROOF_FRACTION * object->full_health;
    if (craft->shield_time == 0) {
        object->health -= max_float(min_float(damage, spare), 0);
    }
}

static bool is_wall(const GameObject *object) {
    return object != NULL && object->kind == OBJECT_SCENERY && object->variant == LAYER_WALL;
}

// N with which walls pressed on the hull in the last step.
static float wall_force(const GameEngine *engine, const Craft *craft) {
    PhysicsContact contacts[MAX_CONTACTS];
    int count = physics_body_contacts(engine->world, craft->body, contacts, MAX_CONTACTS);
    float impulse = 0;
    for (int i = 0; i < count; i++) {
        if (is_wall(engine_owner(engine, contacts[i].user_a))) {
            impulse += contacts[i].normal_impulse;
        }
    }
    return impulse / engine->time_step;
}

// The skid plates are slick only while they are cool: F = mu N, with mu rising as they are leant
// on. So a graze costs little, but riding the wall round a bend is slower than steering.
static void hull_grind_on_walls(GameEngine *engine, Craft *craft, float time_step) {
    float pressing = craft->off_wall_time < WALL_HIT_GAP ? wall_force(engine, craft) : 0;
    craft->off_wall_time = pressing > 0 ? 0 : craft->off_wall_time + time_step;
    bool is_heating = craft->off_wall_time < RATTLE_TIME;
    craft->plate_heat = approach(craft->plate_heat, is_heating ? 1 : 0, time_step / HEATING_TIME);
    if (pressing > 0) {
        float limit = HOT_FRICTION * square(craft->plate_heat) * pressing;
        Vec3 friction = dry_friction_force(craft->motion.velocity, VEC3_ZERO, craft->spec.mass,
                                           limit, time_step);
        physics_apply_force(engine->world, craft->body, friction);
    }
}

static void count_wall_hit(Craft *craft) {
    if (craft->off_wall_time > WALL_HIT_GAP) {
        craft->tally.wall_hits++;
    }
    craft->off_wall_time = 0;
}

static void hull_touch(GameEngine *engine, GameObject *object, const Touch *touch) {
    ObjectKind other_kind = touch->other != NULL ? touch->other->kind : OBJECT_BODY;
    if (other_kind == OBJECT_PROJECTILE) {
        return; // Its own touch deals the damage.
    }
    Craft *craft = engine_craft_of(engine, object);
    const Craft *other_craft = engine_craft_of(engine, touch->other);
    if (is_wall(touch->other)) {
        count_wall_hit(craft);
    }
    if (other_kind != OBJECT_CRATE) {
        dent(craft, object, touch->closing_speed);
    }
    GameEvent *impact =
        engine_announce(engine, EVENT_IMPACT, craft->id, touch->point, touch->closing_speed);
    impact->other = other_craft != NULL ? other_craft->id : NO_CRAFT;
    impact->normal = touch->normal;
}

// ---- One tick
// From a craft's command to the forces on its body.

#define WRECK_BRAKE 0.6F       // A wreck's skirt drags like this much brake.
#define BOOST_RESTART 0.1F     // The energy that a boost needs to begin, so that it cannot stutter.
#define SLIPSTREAM_RANGE 40.0F // m behind a craft at which its slipstream ends,
#define SLIPSTREAM_CORE (SLIPSTREAM_RANGE / 3) // and within which it is at its strongest.
#define SLIPSTREAM_RADIUS 0.8F                 // m
#define MIN_SLIPSTREAM_SPEED 25.0F             // m/s

enum { TICKS_BETWEEN_SLIPSTREAM_CHECKS = 12 };

void craft_add_boost(Craft *craft, float energy) {
    craft->boost_energy = clamp_float(craft->boost_energy + energy, 0, 1);
}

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

// 1 close behind another craft, fading to 0 at the end of its slipstream.
static float slipstream_ahead(const GameEngine *engine, const Craft *craft) {
    if (craft->motion.speed < MIN_SLIPSTREAM_SPEED) {
        return 0;
    }
    PhysicsRay ahead = {craft->motion.pose.position, vec3_unit(craft->motion.velocity),
                        SLIPSTREAM_RANGE};
    PhysicsFilter others = {.mask = LAYER_CRAFT, .ignore = craft->body};
    PhysicsHit hit;
    if (!physics_cast_sphere(engine->world, ahead, SLIPSTREAM_RADIUS, others, &hit)) {
        return 0;
    }
    return ramp(hit.distance, SLIPSTREAM_RANGE, SLIPSTREAM_CORE);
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
