// Where craft start, respawn and are rescued to.
#include "game/arena/fight.h"

enum { HEADINGS = 16 };

static const float LONGEST_RUN = 200; // m
static const float RUN_WIDTH = 2;     // m to either side
static const float FREE_RADIUS = 4;   // m
static const float RESCUE_WAIT = 5;   // s before a craft may ask again

Transform fight_start_pose(const Fight *fight, int waypoint) {
    Transform best = spot_pose(&fight->arena->spots[SPOT_WAYPOINT].items[waypoint]);
    float best_share = 0;
    for (int i = 0; i < HEADINGS; i++) {
        Quat turn = quat_from_axis_angle(VEC3_UP, 2 * PI * (float)i / HEADINGS);
        Vec3 end = vec3_add_scaled(best.position, quat_rotate(turn, VEC3_FORWARD), LONGEST_RUN);
        float share = nav_ray(fight->terrain.query, best.position, end, RUN_WIDTH).share;
        if (share > best_share) {
            best_share = share;
            best.rotation = turn;
        }
    }
    return best;
}

static bool is_free(const Fight *fight, Vec3 place) {
    PhysicsFilter solid = {.mask = LAYER_CRAFT | LAYER_PROP | LAYER_ENEMY};
    PhysicsBody body;
    return physics_overlap_sphere(fight->engine->world, place, FREE_RADIUS, solid, &body, 1) == 0;
}

int fight_loneliest_start(const Fight *fight) {
    const Spots *starts = &fight->arena->spots[SPOT_WAYPOINT];
    int best = 0;
    float best_distance = 0;
    for (int i = 0; i < starts->count; i++) {
        float distance = fight_distance_to_craft(fight, starts->items[i].position);
        if (distance > best_distance && is_free(fight, starts->items[i].position)) {
            best = i;
            best_distance = distance;
        }
    }
    return best;
}

int fight_nearest_start(const Fight *fight, Vec3 place) {
    const Spots *starts = &fight->arena->spots[SPOT_WAYPOINT];
    int best = 0;
    float best_distance = INFINITY;
    for (int i = 0; i < starts->count; i++) {
        float distance = distance_in_plan(place, starts->items[i].position);
        if (distance < best_distance && is_free(fight, starts->items[i].position)) {
            best = i;
            best_distance = distance;
        }
    }
    return best;
}

void fight_respawn(Fight *fight, Craft *craft, int waypoint) {
    if (fight->fighters[craft->id].retired) {
        return;
    }
    craft_place(fight->engine, craft, fight_start_pose(fight, waypoint));
    craft_revive(fight->engine, craft);
    pilot_forget(&fight->fighters[craft->id].pilot);
}

void fight_rescue(Fight *fight, Craft *craft) {
    int start = fight_nearest_start(fight, craft->motion.pose.position);
    craft_place(fight->engine, craft, fight_start_pose(fight, start));
    craft->tally.rescues++;
    fight->fighters[craft->id].rescue_wait = RESCUE_WAIT;
    engine_announce(fight->engine, EVENT_RESCUED, craft->id, craft->motion.pose.position, 0);
}
