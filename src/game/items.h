// Items: aiming and using them, and the damage that they do.
#pragma once

#include "game/engine.h"

// ---- Aim
// Every gun swivels a little toward a target ahead, for players and opponents alike.

#define AIM_SWIVEL 0.12F // rad to either side of the nose
#define AIM_RANGE 120.0F // m

// The unit direction in which a shot that leaves the craft at `shot_speed` meets the craft or
// enemy most nearly ahead; the nose's own direction if the gun can reach none.
Vec3 aim_direction(GameEngine *engine, const Craft *craft, float shot_speed);

// ---- Damage
// How objects are hurt.

// The warhead of this item, let go by `source` at `origin`.
Warhead warhead_of(const GameObject *source, const ItemSpec *item, Vec3 origin);

// Harm that is nobody's doing, such as a crash.
Damage damage_by_nobody(float points, Vec3 point);

// Hands the damage to the object's class. False if it is nothing that can be hurt.
bool damage_deal(GameEngine *engine, GameObject *target, const Damage *damage);

// For a class's `hurt`: takes the damage from the health and announces the hit. True if this damage
// took the last of it.
bool damage_take(GameEngine *engine, GameObject *target, const Damage *damage);

// Sets off a shot or mine, which is then removed. What it struck, if anything, takes the whole
// damage; all else within the blast takes less, the further off it is. The attacker scores a hit if
// anything with a mind of its own was hurt.
void damage_detonate(GameEngine *engine, GameObject *bomb, GameObject *struck, Vec3 point);

// ---- Items
// What a craft holds, and what happens when it fires.

// Replaces what the craft holds with a fresh item from the table; ITEM_NONE empties its hands.
void item_give(const GameEngine *engine, Craft *craft, ItemKind kind);

// Whether the craft would take a new item: it holds none, or only a gun.
bool item_has_room(const Craft *craft);

// Draws a kind by the table's weights, blended by `standing` from the leader's to the last's.
ItemKind item_draw(const Tuning *tuning, float standing, Random *random);

// Uses the item if the craft holds one and has reloaded.
void item_use(GameEngine *engine, Craft *craft);
