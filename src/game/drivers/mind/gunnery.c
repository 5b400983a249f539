// When to boost, and when to use the item in hand.
#include "game/drivers/mind/mind.h"
#include "game/items/aim.h"

#define SHORTEST_RANGE 35.0F              // m, for the most reluctant
#define LONGEST_RANGE (0.75F * AIM_RANGE) // m, for the keenest
#define SUREST_MISS 0.4F      // Hull widths by which the most reluctant will risk missing.
#define BURST_TIME 0.8F       // s
#define SHORTEST_REST 1.5F    // s between attacks, for the keenest
#define LONGEST_REST 12.0F    // s
#define MINE_RANGE 45.0F      // m behind
#define LONGEST_KEEP 12.0F    // s, after which an item is used to make room for another.
#define WORN_HULL 0.6F        // Below this share of its hull, it uses a repair.
#define BOOST_ENERGY 0.3F     // The least with which it begins a boost.
#define BOOST_CLEAR_TIME 1.5F // s

static float keenness(const Driver *driver) {
    return driver->personality->weapon_use * driver->skill.aggression;
}

const Sighting *gunnery_target(const Driver *driver) {
    const ItemSpec *item = &driver->craft->item;
    if (!item_is_shot(item->kind) || !driver->may_fire || driver->hold_fire > 0) {
        return NULL;
    }
    float range = lerp(SHORTEST_RANGE, LONGEST_RANGE, keenness(driver));
    const Sighting *rival =
        sightings_nearest(&driver->survey.rivals, NOSE_TO_TAIL + item->blast_radius, range);
    bool is_fit = rival != NULL && !driver->engine->craft[rival->id].wrecked &&
                  ai_memory_find(&driver->memory, rival->id)->known;
    return is_fit ? rival : NULL;
}

// The shot is led for the target's velocity, but flies straight while the target follows the
// bend: it misses by a t^2 / 2.
static bool has_a_shot(const Driver *driver, const Sighting *target) {
    const CraftMotion *motion = &driver->craft->motion;
    float shot_speed = driver->craft->item.speed;
    Vec3 aim;
    if (!ai_lead_shot(vec3_sub(target->position, motion->pose.position),
                      vec3_sub(target->velocity, motion->velocity), shot_speed, &aim)) {
        return false;
    }
    float flight_time = vec3_length(aim) / shot_speed;
    float curvature = course_curvatures(driver->course, target->place).ideal;
    float miss = fabsf(square(target->speed) * curvature) * square(flight_time) / 2;
    return vec3_dot(vec3_unit(aim), motion->forward) > trig_cos(AIM_SWIVEL) &&
           miss < CRAFT_WIDTH * lerp(SUREST_MISS, 1, keenness(driver));
}

// An attack is one burst of the gun, or one missile, and then a rest. A driver takes a share of its
// chances, and rests after one that it lets go as well.
static bool should_shoot(Driver *driver, float elapsed) {
    if (driver->machine.state != STATE_ATTACK || !has_a_shot(driver, gunnery_target(driver))) {
        return false;
    }
    bool fires = driver->burst_time > 0 || random_chance(&driver->random, keenness(driver));
    driver->burst_time += elapsed;
    float longest_burst = driver->craft->item.kind == ITEM_GUN ? BURST_TIME : 0;
    if (!fires || driver->burst_time > longest_burst) {
        driver->burst_time = 0;
        driver->hold_fire = lerp(LONGEST_REST, SHORTEST_REST, keenness(driver));
    }
    return fires;
}

static bool should_drop_mine(const Driver *driver) {
    const Survey *survey = &driver->survey;
    const Sighting *behind =
        sightings_nearest(&survey->rivals, -MINE_RANGE * keenness(driver), -2 * NOSE_TO_TAIL);
    bool is_in_line = behind != NULL && fabsf(behind->offset - survey->self.offset) < CRAFT_WIDTH;
    bool is_on_main_road =
        driver->craft->footing.contact == 1 && driver->place.route == TRACK_MAIN_ROUTE;
    return driver->may_fire && is_on_main_road && (is_in_line || driver->item_time > LONGEST_KEEP);
}

static bool has_open_road(const Driver *driver) {
    return driver->survey.clear_time >= BOOST_CLEAR_TIME && driver->plan.speed_cap == INFINITY &&
           driver->machine.state != STATE_RECOVER;
}

static bool should_use_item(Driver *driver, float elapsed) {
    bool is_stale = driver->item_time > LONGEST_KEEP;
    switch (driver->craft->item.kind) {
    case ITEM_GUN:
    case ITEM_MISSILE:
        return should_shoot(driver, elapsed);
    case ITEM_MINE:
        return should_drop_mine(driver);
    case ITEM_SHIELD:
        return driver->machine.state == STATE_EVADE || driver->survey.hears_firing || is_stale;
    case ITEM_TURBO:
        return has_open_road(driver);
    case ITEM_REPAIR:
        return craft_hull(driver->engine, driver->craft) < WORN_HULL || is_stale;
    default:
        return false;
    }
}

// A boost that has begun runs until the road closes or the energy is gone.
static bool should_boost(Driver *driver, float elapsed) {
    if (!has_open_road(driver)) {
        return false;
    }
    if (driver->plan.boost) {
        return driver->craft->boost_energy > 0;
    }
    return driver->craft->boost_energy > BOOST_ENERGY &&
           random_chance(&driver->random, driver->skill.boost_rate * elapsed);
}

void gunnery_step(Driver *driver, float elapsed) {
    driver->plan.boost = should_boost(driver, elapsed);
    driver->plan.fire = should_use_item(driver, elapsed);
    driver->hold_fire -= elapsed;
    bool keeps_item = driver->craft->item.kind != ITEM_NONE && !driver->plan.fire;
    driver->item_time = keeps_item ? driver->item_time + elapsed : 0;
}
