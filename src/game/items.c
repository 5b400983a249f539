// Items: aiming them, the damage that they do, and their use.
#include "game/items.h"

#include "game/objects.h"
#include "hover/ai.h"

// ---- Aim

enum { MAX_TARGETS = 64 };

static bool is_live_target(GameEngine *engine, PhysicsBody body) {
    const Craft *craft = engine_craft_of(engine, engine_owner_of_body(engine, body));
    return craft == NULL || !craft->wrecked;
}

// A shot keeps its gun's velocity, so the lead is worked out in the gun's own frame.
static Vec3 intercept_direction(const GameEngine *engine, const Craft *craft, PhysicsBody target,
                                float shot_speed) {
    Vec3 offset =
        vec3_sub(physics_body_centre_of_mass(engine->world, target), craft->motion.pose.position);
    Vec3 velocity = vec3_sub(physics_body_velocity(engine->world, target), craft->motion.velocity);
    Vec3 aim;
    return ai_lead_shot(offset, velocity, shot_speed, &aim) ? vec3_unit(aim) : VEC3_ZERO;
}

Vec3 aim_direction(GameEngine *engine, const Craft *craft, float shot_speed) {
    const CraftMotion *motion = &craft->motion;
    Vec3 halfway = vec3_add_scaled(motion->pose.position, motion->forward, AIM_RANGE / 2);
    PhysicsFilter others = {.mask = LAYER_CRAFT | LAYER_ENEMY, .ignore = craft->body};
    PhysicsBody targets[MAX_TARGETS];
    int count =
        physics_overlap_sphere(engine->world, halfway, AIM_RANGE / 2, others, targets, MAX_TARGETS);
    Vec3 best = motion->forward;
    float best_cosine = trig_cos(AIM_SWIVEL);
    for (int i = 0; i < count; i++) {
        Vec3 direction = intercept_direction(engine, craft, targets[i], shot_speed);
        float cosine = vec3_dot(direction, motion->forward);
        if (cosine > best_cosine && is_live_target(engine, targets[i])) {
            best = direction;
            best_cosine = cosine;
        }
    }
    return best;
}

// ---- Damage

enum { MAX_IN_A_BLAST = 32 };

#define SPLASH_FRACTION 0.5F // Of the whole damage, at the centre of a blast.

Warhead warhead_of(const GameObject *source, const ItemSpec *item, Vec3 origin) {
    return (Warhead){.attacker = source->kind == OBJECT_CRAFT ? source->number : NO_CRAFT,
                     .source = source->id,
                     .origin = origin,
                     .damage = item->damage,
                     .slowing = item->slowing,
                     .blast_radius = item->blast_radius};
}

Damage damage_by_nobody(float points, Vec3 point) {
    return (Damage){.warhead = {.attacker = NO_CRAFT, .origin = point, .damage = points},
                    .point = point};
}

bool damage_deal(GameEngine *engine, GameObject *target, const Damage *damage) {
    if (target == NULL || target->doomed || engine->classes[target->kind]->hurt == NULL) {
        return false;
    }
    engine->classes[target->kind]->hurt(engine, target, damage);
    return true;
}

bool damage_take(GameEngine *engine, GameObject *target, const Damage *damage) {
    bool was_alive = target->health > 0;
    target->health = max_float(target->health - damage->warhead.damage, 0);
    target->rest_time = GLOW_TIME;
    int craft = target->kind == OBJECT_CRAFT ? target->number : NO_CRAFT;
    GameEvent *hit =
        engine_announce(engine, EVENT_HIT, craft, damage->point, damage->warhead.damage);
    hit->other = damage->warhead.attacker;
    return was_alive && target->health == 0;
}

static bool is_worth_a_hit(const GameObject *target, const Warhead *warhead) {
    bool has_a_mind = target->kind == OBJECT_CRAFT || target->kind >= OBJECT_FIRST_OF_MODE;
    return has_a_mind && !handle_equal(target->id, warhead->source);
}

// The damage falls off in a straight line, to nothing at the blast's edge.
static Damage splash_at(const Damage *damage, Vec3 target) {
    float distance = vec3_distance(damage->point, target);
    float fraction = SPLASH_FRACTION * ramp(distance, damage->warhead.blast_radius, 0);
    Damage splash = {.warhead = damage->warhead, .point = target};
    splash.warhead.damage *= fraction;
    splash.warhead.slowing *= fraction;
    return splash;
}

// Returns whether it scored a hit.
static bool blast(GameEngine *engine, const Damage *damage, const GameObject *struck) {
    PhysicsBody bodies[MAX_IN_A_BLAST];
    PhysicsFilter breakable = {.mask = LAYER_CRAFT | LAYER_PROP | LAYER_ENEMY};
    int count = physics_overlap_sphere(engine->world, damage->point, damage->warhead.blast_radius,
                                       breakable, bodies, MAX_IN_A_BLAST);
    bool scored = false;
    for (int i = 0; i < count; i++) {
        GameObject *target = engine_owner_of_body(engine, bodies[i]);
        Damage splash = splash_at(damage, physics_body_centre_of_mass(engine->world, bodies[i]));
        if (target != struck && splash.warhead.damage > 0 && damage_deal(engine, target, &splash)) {
            scored |= is_worth_a_hit(target, &damage->warhead);
        }
    }
    return scored;
}

void damage_detonate(GameEngine *engine, GameObject *bomb, GameObject *struck, Vec3 point) {
    Damage damage = {.warhead = bomb->warhead, .point = point};
    int attacker = damage.warhead.attacker;
    engine_remove(bomb);
    bool hurt = damage_deal(engine, struck, &damage);
    bool scored = hurt && is_worth_a_hit(struck, &damage.warhead);
    if (damage.warhead.blast_radius > 0) {
        engine_announce(engine, EVENT_EXPLOSION, attacker, point, damage.warhead.blast_radius);
        scored |= blast(engine, &damage, struck);
    } else if (!hurt) {
        engine_announce(engine, EVENT_SHOT_LANDED, NO_CRAFT, point, 0);
    }
    if (scored && attacker != NO_CRAFT) {
        engine->craft[attacker].tally.hits++;
    }
}

// ---- Items

// m from the hull's centre
#define MUZZLE_OFFSET (CRAFT_LENGTH / 2 + 2 * SHOT_RADIUS)
#define MINE_OFFSET (CRAFT_LENGTH / 2 + 2 * MINE_RADIUS)

void item_give(const GameEngine *engine, Craft *craft, ItemKind kind) {
    craft->item = kind == ITEM_NONE ? (ItemSpec){0} : engine->tuning.items[kind];
}

bool item_has_room(const Craft *craft) {
    return craft->item.kind == ITEM_NONE || craft->item.kind == ITEM_GUN;
}

static float weight_of(const Tuning *tuning, int kind, float standing) {
    return lerp(tuning->items[kind].weight_leading, tuning->items[kind].weight_last, standing);
}

// Roulette-wheel selection: lays the weights end to end, and finds where a random point falls.
ItemKind item_draw(const Tuning *tuning, float standing, Random *random) {
    float total = 0;
    for (int kind = ITEM_GUN; kind < ITEM_KINDS; kind++) {
        total += weight_of(tuning, kind, standing);
    }
    float draw = random_between(random, 0, total);
    for (int kind = ITEM_GUN; kind < ITEM_KINDS; kind++) {
        draw -= weight_of(tuning, kind, standing);
        if (draw < 0) {
            return (ItemKind)kind;
        }
    }
    return ITEM_GUN;
}

// The craft recoils by the shot's momentum: J = -m u.
static void shoot(GameEngine *engine, Craft *craft) {
    const CraftMotion *motion = &craft->motion;
    const ItemSpec *item = &craft->item;
    Vec3 launch = vec3_scale(aim_direction(engine, craft, item->speed), item->speed);
    Vec3 muzzle = vec3_add_scaled(motion->pose.position, motion->forward, MUZZLE_OFFSET);
    projectile_add(engine, engine_find(engine, craft->object), item, muzzle,
                   vec3_add(motion->velocity, launch));
    physics_apply_impulse(engine->world, craft->body, vec3_scale(launch, -item->mass));
    craft->tally.shots++;
}

static void drop_mine(GameEngine *engine, Craft *craft) {
    const CraftMotion *motion = &craft->motion;
    Vec3 behind = vec3_add_scaled(motion->pose.position, motion->forward, -MINE_OFFSET);
    Transform ground = {vec3_add_scaled(behind, craft->ground.normal, -craft->spec.ride_height),
                        quat_facing(motion->forward, craft->ground.normal)};
    mine_add(engine, engine_find(engine, craft->object), &craft->item, ground);
    craft->tally.shots++;
}

static void take_effect(GameEngine *engine, Craft *craft) {
    const ItemSpec *item = &craft->item;
    if (item_is_shot(item->kind)) {
        shoot(engine, craft);
    } else if (item->kind == ITEM_MINE) {
        drop_mine(engine, craft);
    } else if (item->kind == ITEM_SHIELD) {
        craft->shield_time = item->duration;
    } else if (item->kind == ITEM_TURBO) {
        craft->turbo_time = item->duration;
    } else if (item->kind == ITEM_REPAIR) {
        craft_mend(engine, craft, item->mending);
    }
}

void item_use(GameEngine *engine, Craft *craft) {
    ItemKind kind = craft->item.kind;
    if (kind == ITEM_NONE || craft->reload > 0) {
        return;
    }
    take_effect(engine, craft);
    engine_announce(engine, EVENT_ITEM_USED, craft->id, craft->motion.pose.position, (float)kind);
    craft->reload = craft->item.reload;
    craft->item.uses--;
    if (craft->item.uses <= 0) {
        item_give(engine, craft, ITEM_NONE);
    }
}
