// How objects are hurt.
#pragma once

#include "game/engine.h"

// The warhead of this item, let go by `source` at `origin`.
Warhead warhead_of(const GameObject *source, const ItemSpec *item, Vec3 origin);

// Harm that is nobody's doing, such as a crash.
Blow blow_of_nobody(float damage, Vec3 point);

// Hands the blow to the object's class. False if it is nothing that can be hurt.
bool damage_deal(GameEngine *engine, GameObject *target, const Blow *blow);

// For a class's `hurt`: takes the damage from the health and announces the hit. True if this blow
// was the one that took the last of it.
bool damage_take(GameEngine *engine, GameObject *target, const Blow *blow);

// Sets off a shot or mine, which is then removed. What it struck, if anything, takes the whole
// blow; all else within the blast takes less, the further off it is. The attacker scores a hit if
// anything with a mind of its own was hurt.
void damage_detonate(GameEngine *engine, GameObject *bomb, GameObject *struck, Vec3 point);
