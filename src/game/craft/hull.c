#include "game/craft/hull.h"

#include "game/craft/forces.h"
#include "game/items/damage.h"

#define HARMLESS_SPEED 10.0F   // m/s of closing speed that a hull shrugs off.
#define DAMAGE_PER_SPEED 0.4F  // Hull points for each m/s beyond that.
#define CRASH_PROOF_SHARE 0.1F // Crashes never take the last tenth: only weapons wreck.
#define WALL_HIT_GAP 0.5F      // s: touches closer together than this are one hit.
#define RATTLE_TIME 0.15F      // s: a hull that touches this often is still grinding.
#define HEATING_TIME 0.6F      // s of grinding that make the skid plates fully hot,
#define HOT_FRICTION 0.55F     // and their coefficient of friction then.
#define SHORTEST_WRECK 2.0F    // s
#define LONGEST_WRECK 5.0F     // s, for one that slides on down a slope.
#define STOPPED_SPEED 1.0F     // m/s
#define REVIVAL_SHIELD 3.0F    // s

enum { MOST_CONTACTS = 8 };

float craft_hull(const GameEngine *engine, const Craft *craft) {
    const GameObject *object = engine_find(engine, craft->object);
    return object->health / object->full_health;
}

void craft_mend(GameEngine *engine, Craft *craft, float share) {
    GameObject *object = engine_find(engine, craft->object);
    object->health = min_float(object->health + share * object->full_health, object->full_health);
}

void craft_revive(GameEngine *engine, Craft *craft) {
    craft_mend(engine, craft, 1);
    craft->wrecked = false;
    craft->shield_time = REVIVAL_SHIELD;
    engine_announce(engine, EVENT_REVIVED, craft->id, craft->motion.pose.position, 0);
}

void hull_update_wreck(GameEngine *engine, Craft *craft, float time_step) {
    craft->wreck_time += time_step;
    bool has_stopped = craft->motion.speed < STOPPED_SPEED || craft->wreck_time > LONGEST_WRECK;
    if (engine->wrecks_revive && has_stopped && craft->wreck_time > SHORTEST_WRECK) {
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

void hull_hurt(GameEngine *engine, GameObject *object, const Blow *blow) {
    Craft *craft = engine_craft_of(engine, object);
    if (craft->shield_time > 0 || craft->wrecked) {
        engine_announce(engine, EVENT_SHOT_LANDED, craft->id, blow->point, 0);
        return;
    }
    // J = -s m v takes the share s of the speed.
    float impulse_per_speed = -blow->warhead.slowing * craft->spec.mass;
    physics_apply_impulse(engine->world, craft->body,
                          vec3_scale(craft->motion.velocity, impulse_per_speed));
    if (damage_take(engine, object, blow)) {
        wreck(engine, craft, blow->warhead.attacker);
    }
}

static void dent(const Craft *craft, GameObject *object, float closing_speed) {
    float damage = DAMAGE_PER_SPEED * (closing_speed - HARMLESS_SPEED);
    float spare = object->health - CRASH_PROOF_SHARE * object->full_health;
    if (craft->shield_time == 0) {
        object->health -= max_float(min_float(damage, spare), 0);
    }
}

static bool is_wall(const GameObject *object) {
    return object != NULL && object->kind == OBJECT_SCENERY && object->variant == LAYER_WALL;
}

// N with which walls pressed on the hull in the last step.
static float wall_force(const GameEngine *engine, const Craft *craft) {
    PhysicsContact contacts[MOST_CONTACTS];
    int count = physics_body_contacts(engine->world, craft->body, contacts, MOST_CONTACTS);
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
void hull_grind_on_walls(GameEngine *engine, Craft *craft, float time_step) {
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

void hull_touch(GameEngine *engine, GameObject *object, const Touch *touch) {
    ObjectKind other_kind = touch->other != NULL ? touch->other->kind : OBJECT_BODY;
    if (other_kind == OBJECT_PROJECTILE) {
        return; // Its own touch deals the blow.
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
