// The one query that the public header lacks.
#pragma once

#include "collide/collider.h"
#include "hover/physics.h"

// Finds for each ray what physics_cast_ray finds, but searches the world only once. It suits short
// rays that lie close together, such as those under a vehicle. A miss has no body, and if any
// ray is not finite they all miss.
void physics_cast_packet(const PhysicsWorld *world, const PhysicsRay rays[PACKET_RAYS],
                         PhysicsFilter filter, PhysicsHit hits[PACKET_RAYS]);
