// What every computer pilot does alike, in a race or an arena: control and gunnery.
#pragma once

#include "base/random.h"
#include "game/craft.h"

// ---- The controller
// It turns what a pilot wants into the command that a keyboard could have sent. It works by inverse
// dynamics, running the craft's equations backward, so it asks only for what the craft can do.

// m/s^2 to its right that the craft has now, from its keel and its thrust.
float controller_lateral_acceleration(const Craft *craft);

// The steering that gives a moving craft this acceleration to its right, in m/s^2.
float controller_steer_for_acceleration(const Craft *craft, float acceleration);

// The steering that turns the nose toward a direction.
float controller_steer_toward(const Craft *craft, Vec3 direction);

// Sets the thrust and the brake that bring the craft to a speed in m/s.
void controller_hold_speed(const Craft *craft, float speed, Command *command);

// The whole command for going along a unit heading at a speed in m/s. While its nose is far from
// that heading, the craft slows to the turning speed.
Command controller_follow_heading(const Craft *craft, Vec3 heading, float speed,
                                  float turning_speed);

// ---- Gunnery
// When to use the item in hand. The rules are the same everywhere; a mode says what the situation
// is, and how sparing the pilot should be.

typedef struct GunneryTarget {
    Vec3 position;      // m
    Vec3 velocity;      // m/s
    float acceleration; // m/s^2 with which it may leave its straight line
    float aim_error;    // rad by which the pilot misjudges its bearing
} GunneryTarget;

typedef struct GunnerySituation {
    const GunneryTarget *target; // What it may shoot at, or NULL.
    bool may_lay_mine;
    bool mine_has_victim;
    bool is_threatened;
    bool has_room_for_turbo;
    float hull; // From 0 to 1.
} GunnerySituation;

typedef struct GunneryStyle {
    float keenness;      // The fraction of its chances to shoot that it takes.
    float max_miss;      // m by which it will risk missing
    float burst_time;    // s for which it keeps a gun firing
    float rest_time;     // s between attacks
    float max_hold_time; // s after which it uses what it can, to make room for another item
} GunneryStyle;

// Zeroed, it is ready.
typedef struct Gunner {
    float item_time;  // s for which it has held its item
    float burst_time; // s for which it has fired in this attack
    float cooldown;   // s until it attacks again
} Gunner;

// The offset from the craft at which its nose must point for a shot to meet the target.
Vec3 gunnery_aim(const Craft *craft, const GunneryTarget *target);

// Once in each thought: whether to use the item until the next.
bool gunner_update(Gunner *gunner, const Craft *craft, const GunnerySituation *situation,
                   const GunneryStyle *style, Random *random, float elapsed);
