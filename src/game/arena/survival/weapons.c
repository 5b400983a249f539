// Survival's two weapons. They need no ammunition, but each shot wears them.
#include "game/arena/survival/survival.h"
#include "game/items/aim.h"
#include "game/items/items.h"
#include "game/objects/objects.h"

enum { PERK_ON_ONE_PICK_UP_IN = 5 };

static const ItemKind ITEMS[WEAPONS] = {ITEM_GUN, ITEM_MISSILE};
static const float SHOTS_IN_A_GRADE[WEAPONS] = {110, 5};

// A broken gun still fires, so that a craft is never helpless. A broken launcher does not.
static const float DAMAGE_BY_GRADE[GEAR_BEST_GRADE + 1] = {0.5F, 0.75F, 1, 1.3F};

static const float PERK_FACTORS[PERKS] = {
    [PERK_RAPID] = 0.7F,  // Times the reload.
    [PERK_HEAVY] = 1.4F,  // Times the damage.
    [PERK_STURDY] = 0.5F, // Times the wear.
    [PERK_SWIFT] = 1.6F,  // Times the shot's speed.
};

static const float FOUND_CONDITION = 1.5F; // Grades.
static const float RESTOCK_TIME = 30;      // s

static float perk_factor(Gear gear, Perk perk) {
    return (gear.perks & (1U << perk)) != 0 ? PERK_FACTORS[perk] : 1;
}

static ItemSpec item_of(const Survival *survival, int craft, Weapon weapon) {
    const Survivor *survivor = &survival->survivors[craft];
    Gear gear = survivor->weapons[weapon];
    ItemSpec item = survival->fight.engine->tuning.items[ITEMS[weapon]];
    item.damage *= DAMAGE_BY_GRADE[gear_grade(gear)] * perk_factor(gear, PERK_HEAVY);
    item.reload *= perk_factor(gear, PERK_RAPID) * ailment_effect(survivor, AILMENT_HEAT);
    item.speed *= perk_factor(gear, PERK_SWIFT);
    return item;
}

void weapons_ready(Survival *survival, Craft *craft) {
    craft->item = item_of(survival, craft->id, WEAPON_GUN);
}

// Whether there is a target within the gun's swivel, and nothing in the way so near that the craft
// would be caught in the blast.
static bool has_a_safe_shot(GameEngine *engine, const Craft *craft, const ItemSpec *missile) {
    Vec3 direction = aim_direction(engine, craft, missile->speed);
    PhysicsRay ray = {craft->motion.pose.position, direction, missile->blast_radius + CRAFT_LENGTH};
    PhysicsFilter solid = {.mask = LAYER_WALL | LAYER_PROP | LAYER_ENEMY};
    PhysicsHit hit;
    bool has_swivelled = vec3_distance(direction, craft->motion.forward) > 0;
    return has_swivelled && !physics_cast_sphere(engine->world, ray, 2 * SHOT_RADIUS, solid, &hit);
}

// It waits for a good shot, so that holding the trigger does not waste it.
void weapons_fire_launcher(Survival *survival, Craft *craft) {
    GameEngine *engine = survival->fight.engine;
    Survivor *survivor = &survival->survivors[craft->id];
    survivor->launcher_reload -= TICK_SECONDS;
    if (!craft->obeyed.fire || survivor->launcher_reload > 0 ||
        gear_grade(survivor->weapons[WEAPON_LAUNCHER]) == 0) {
        return;
    }
    ItemSpec missile = item_of(survival, craft->id, WEAPON_LAUNCHER);
    if (!has_a_safe_shot(engine, craft, &missile)) {
        return;
    }
    float gun_reload = craft->reload;
    craft->item = missile;
    craft->reload = 0;
    item_use(engine, craft);
    survivor->launcher_reload = missile.reload;
    craft->reload = gun_reload;
}

void weapons_wear(Survival *survival, int craft, Weapon weapon) {
    Survivor *survivor = &survival->survivors[craft];
    Gear *gear = &survivor->weapons[weapon];
    int grade = gear_grade(*gear);
    gear_wear(gear, perk_factor(*gear, PERK_STURDY) * ailment_effect(survivor, AILMENT_CORROSION) /
                        SHOTS_IN_A_GRADE[weapon]);
    if (gear_grade(*gear) < grade) {
        GameEngine *engine = survival->fight.engine;
        engine_announce(engine, EVENT_WEAPON_WORN, craft, engine->craft[craft].motion.pose.position,
                        (float)weapon);
    }
}

static Gear gear_in(const GameObject *pick_up) {
    bool has_perk = pick_up->number % PERK_ON_ONE_PICK_UP_IN == 0;
    int perk = pick_up->number % PERKS;
    return (Gear){.condition = FOUND_CONDITION, .perks = has_perk ? 1U << perk : 0};
}

static void pick_up_touch(GameEngine *engine, GameObject *pick_up, const Touch *touch) {
    const Craft *craft = engine_craft_of(engine, touch->other);
    if (craft == NULL || craft->wrecked || pick_up->rest_time > 0) {
        return;
    }
    Survival *survival = engine->mode;
    Weapon weapon = pick_up->variant == ITEM_GUN ? WEAPON_GUN : WEAPON_LAUNCHER;
    Gear *held = &survival->survivors[craft->id].weapons[weapon];
    unsigned perks_before = held->perks;
    *held = gear_join(*held, gear_in(pick_up), PERKS, &engine->random);
    unsigned new_perks = held->perks & ~perks_before;
    pick_up->rest_time = RESTOCK_TIME;
    engine_announce(engine, EVENT_PICKED_UP, craft->id, touch->point, (float)pick_up->variant);
    for (int perk = 0; perk < PERKS; perk++) {
        if ((new_perks & (1U << perk)) != 0) {
            engine_announce(engine, EVENT_PERK, craft->id, touch->point, (float)perk);
        }
    }
}

static const ObjectClass WEAPON_PICK_UP_CLASS = {.touch = pick_up_touch};

void weapons_add_pick_ups(Survival *survival) {
    GameEngine *engine = survival->fight.engine;
    engine->classes[OBJECT_PICK_UP] = &WEAPON_PICK_UP_CLASS;
    const Spots *spots = &survival->fight.arena->spots[SPOT_WEAPON];
    for (int i = 0; i < spots->count; i++) {
        GameObject *pick_up = pick_up_add(engine, spot_pose(&spots->items[i]), ITEMS[i % WEAPONS]);
        if (pick_up != NULL) {
            pick_up->number = i;
        }
    }
}
