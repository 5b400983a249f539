// Lines that show what the physics sees.
#pragma once

#include "base/debug_lines.h"
#include "hover/physics.h"

// Each adds to `lines`, leaving out what lies wholly outside `region`.

// Coloured by kind: static, kinematic, trigger, asleep, awake.
void physics_draw_colliders(const PhysicsWorld *world, Aabb region, DebugLines *lines);

// An arrow along the normal at each point of contact.
void physics_draw_contacts(const PhysicsWorld *world, Aabb region, DebugLines *lines);

// The cells of the spatial hash that hold a body.
void physics_draw_hash_cells(const PhysicsWorld *world, Aabb region, DebugLines *lines);

void physics_draw_joints(const PhysicsWorld *world, Aabb region, DebugLines *lines);
