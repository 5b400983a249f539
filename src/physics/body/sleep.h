// An island that has stayed in one place falls asleep, and costs nothing until it is disturbed.
#pragma once

#include "physics/body/body.h"

// Wakes a body with its island, and restarts its wait for sleep. A static body stays as it is.
void sleep_wake(PhysicsWorld *world, int index);

// Wakes the bodies within a body's reach.
void sleep_wake_around(PhysicsWorld *world, int index);

// Notes that a body has moved by `travel` in a step of `dt` seconds.
void sleep_note_travel(Body *body, const Motion *travel, float dt);

// Puts to sleep each island whose bodies have all been still, and kinematic bodies that stand.
void sleep_settle(PhysicsWorld *world);

// Brings the world's list of awake bodies up to date.
void sleep_list_awake(PhysicsWorld *world);
