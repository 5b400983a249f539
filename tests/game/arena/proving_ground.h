// Matches to stage the arena's scenarios in.
#pragma once

#include "game/arena/survival.h"
#include "support/test.h"

// The default level. Every craft is a player's, and so does nothing unless it is told to.
MatchDef arena_def(MatchMode mode, uint64_t seed, int craft_count);

// The same in one large room, with nothing in it within 60 m of the origin.
MatchDef open_ground_def(MatchMode mode, int craft_count);

// Past its countdown. In survival no wave comes.
Fight *start_fight(const MatchDef *def);

// Survival on open ground, with one craft at the origin that faces -z.
Survival *start_open_survival(void);

void put_craft(Fight *fight, int craft, Vec3 floor, Vec3 facing);
int put_enemy(Survival *survival, EnemyKind kind, Vec3 floor, Vec3 facing);

// A box on the floor that blocks bodies, sight and paths.
void put_wall(Fight *fight, Vec3 floor, Vec3 size);

// Craft 0 obeys the command.
void play(Fight *fight, float seconds, Command command);
void play_tick(Fight *fight);

// Hurts an enemy as a shot of craft 0's would.
void shoot_enemy(Survival *survival, int number, float damage, Vec3 origin);

int count_objects(const Fight *fight, ObjectKind kind);

// The first of this kind and variant.
GameObject *find_object(const Fight *fight, ObjectKind kind, int variant);
Vec3 position_of(const Fight *fight, const GameObject *object);

#define VEC3_BACKWARD ((Vec3){0, 0, 1})
