// Bullet's btDbvtBroadphase, behind a C interface.
#pragma once

#include "hover/base.h"

HOVER_API_BEGIN

typedef struct BulletBroadphase BulletBroadphase;

BulletBroadphase *bullet_broadphase_create(const HoverAabb *boxes, int count);
void bullet_broadphase_destroy(BulletBroadphase *bullet);

// Moves the boxes from `first_moving` on, and brings the list of pairs up to date.
void bullet_broadphase_step(BulletBroadphase *bullet, const HoverAabb *boxes, int first_moving);

// Bullet lists some pairs that have parted. This counts those whose boxes do overlap.
int bullet_broadphase_overlaps(BulletBroadphase *bullet);

HOVER_API_END
