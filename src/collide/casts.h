// The casts that the public header lacks: every hit along a ray, and a packet of rays at once.
#pragma once

#include "collide/collider.h"

typedef void HitVisitor(void *context, const RayHit *hit);

// Visits, in no set order, each place where the ray enters a part or crosses a triangle. An edge
// that it meets exactly is visited once for each of its triangles.
void collider_visit_hits(const Placed *target, Ray ray, HitVisitor *visit, void *context);

// Finds for each ray of the packet what collider_cast_ray finds. A miss has an infinite distance.
void collider_cast_packet(const Placed *target, const Ray rays[PACKET_RAYS],
                          RayHit hits[PACKET_RAYS]);
