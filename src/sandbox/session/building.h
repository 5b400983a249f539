// Adding to a running scene. Each of these is one gesture, and selects what it adds.
#pragma once

#include "sandbox/session/session.h"

typedef enum Stock {
    STOCK_BALL,
    STOCK_BOX,
    STOCK_CAPSULE,
    STOCK_ROCK,   // A convex hull.
    STOCK_HAMMER, // A compound.
    STOCK_BOWL,   // A static mesh.
    STOCK_CRAFT,
    STOCK_WALL, // A static box.
    STOCK_COUNT,
} Stock;

extern const char *const STOCK_NAMES[STOCK_COUNT];

typedef struct Order {
    Stock stock;
    float size;    // m across, roughly
    float mass;    // kg
    Vec3 ground;   // m: the point that it is to stand on.
    float heading; // rad about y
} Order;

bool building_add(Session *session, Order order, Error *error);

// The copy stands on top of the original.
bool building_copy(Session *session, int body, Error *error);

// A ball that lasts a while, and is not selected.
bool building_shoot(Session *session, Vec3 from, Vec3 direction, Error *error);

// Makes a body static, or frees it again.
bool building_toggle_frozen(Session *session, int body, Error *error);

// The scene must have a floor.
bool building_send_crowd(Session *session, Vec2 start, Vec2 goal, Error *error);
