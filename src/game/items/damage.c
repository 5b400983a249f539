#include "game/items/damage.h"

#include "game/objects/objects.h"

enum { MOST_IN_A_BLAST = 32 };

#define SPLASH_SHARE 0.5F // Of the whole blow, at the centre of a blast.

Warhead warhead_of(const GameObject *source, const ItemSpec *item, Vec3 origin) {
    return (Warhead){.attacker = source->kind == OBJECT_CRAFT ? source->number : NO_CRAFT,
                     .source = source->id,
                     .origin = origin,
                     .damage = item->damage,
                     .slowing = item->slowing,
                     .blast_radius = item->blast_radius};
}

Blow blow_of_nobody(float damage, Vec3 point) {
    return (Blow){.warhead = {.attacker = NO_CRAFT, .origin = point, .damage = damage},
                  .point = point};
}

bool damage_deal(GameEngine *engine, GameObject *target, const Blow *blow) {
    if (target == NULL || target->doomed || engine->classes[target->kind]->hurt == NULL) {
        return false;
    }
    engine->classes[target->kind]->hurt(engine, target, blow);
    return true;
}

bool damage_take(GameEngine *engine, GameObject *target, const Blow *blow) {
    bool was_alive = target->health > 0;
    target->health = max_float(target->health - blow->warhead.damage, 0);
    target->rest_time = GLOW_TIME;
    int craft = target->kind == OBJECT_CRAFT ? target->number : NO_CRAFT;
    GameEvent *hit = engine_announce(engine, EVENT_HIT, craft, blow->point, blow->warhead.damage);
    hit->other = blow->warhead.attacker;
    return was_alive && target->health == 0;
}

static bool is_worth_a_hit(const GameObject *target, const Warhead *warhead) {
    bool has_a_mind = target->kind == OBJECT_CRAFT || target->kind >= OBJECT_FIRST_OF_MODE;
    return has_a_mind && !handle_equal(target->id, warhead->source);
}

// The blow falls off in a straight line, to nothing at the blast's edge.
static Blow splash_at(const Blow *blow, Vec3 target) {
    float distance = vec3_distance(blow->point, target);
    float share = SPLASH_SHARE * ramp(distance, blow->warhead.blast_radius, 0);
    Blow splash = {.warhead = blow->warhead, .point = target};
    splash.warhead.damage *= share;
    splash.warhead.slowing *= share;
    return splash;
}

// Returns whether it scored a hit.
static bool blast(GameEngine *engine, const Blow *blow, const GameObject *struck) {
    PhysicsBody bodies[MOST_IN_A_BLAST];
    PhysicsFilter breakable = {.mask = LAYER_CRAFT | LAYER_PROP | LAYER_ENEMY};
    int count = physics_overlap_sphere(engine->world, blow->point, blow->warhead.blast_radius,
                                       breakable, bodies, MOST_IN_A_BLAST);
    bool scored = false;
    for (int i = 0; i < count; i++) {
        GameObject *target = engine_owner_of_body(engine, bodies[i]);
        Blow splash = splash_at(blow, physics_body_centre_of_mass(engine->world, bodies[i]));
        if (target != struck && splash.warhead.damage > 0 && damage_deal(engine, target, &splash)) {
            scored |= is_worth_a_hit(target, &blow->warhead);
        }
    }
    return scored;
}

void damage_detonate(GameEngine *engine, GameObject *bomb, GameObject *struck, Vec3 point) {
    Blow blow = {.warhead = bomb->warhead, .point = point};
    int attacker = blow.warhead.attacker;
    engine_remove(bomb);
    bool hurt = damage_deal(engine, struck, &blow);
    bool scored = hurt && is_worth_a_hit(struck, &blow.warhead);
    if (blow.warhead.blast_radius > 0) {
        engine_announce(engine, EVENT_EXPLOSION, attacker, point, blow.warhead.blast_radius);
        scored |= blast(engine, &blow, struck);
    } else if (!hurt) {
        engine_announce(engine, EVENT_SHOT_LANDED, NO_CRAFT, point, 0);
    }
    if (scored && attacker != NO_CRAFT) {
        engine->craft[attacker].tally.hits++;
    }
}
