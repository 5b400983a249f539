// 4,000 cubes and balls dropped into a pit, as plain numbers, and the same scene in Bullet.
#pragma once

#include "hover/base.h"

HOVER_API_BEGIN

#define PILE_TIME_STEP (1.0F / 60) // s
#define PILE_FRICTION 0.5F         // Of every pair.

typedef struct PileWall {
    HoverVec3 centre, size; // m
} PileWall;

// A 1 m cube or a ball of 0.5 m radius, of 1 kg.
typedef struct PilePiece {
    HoverVec3 centre; // m
    bool is_cube;
} PilePiece;

enum { PILE_WIDTH = 20, PILE_HEIGHT = 10, PILE_WALLS = 5 };
enum { PILE_PIECES = PILE_WIDTH * PILE_WIDTH * PILE_HEIGHT };

typedef struct Pile {
    PileWall walls[PILE_WALLS];
    PilePiece pieces[PILE_PIECES];
} Pile;

typedef struct BulletPile BulletPile;

BulletPile *bullet_pile_create(const Pile *pile);
void bullet_pile_destroy(BulletPile *bullet);
void bullet_pile_step(BulletPile *bullet);
double bullet_pile_mean_speed(const BulletPile *bullet);  // m/s
double bullet_pile_mean_height(const BulletPile *bullet); // m

HOVER_API_END
