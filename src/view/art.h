// The game's models, made ready to draw, and the liveries that tell craft apart.
#pragma once

#include "base/colour.h"
#include "game/frame.h"
#include "render/mesh.h"

// ---- Livery
// The colours that tell one craft from another.

typedef struct Livery {
    Colour body; // The brightest to mark it with, on a map or in a table.
    Colour stripe;
    Colour flame;
} Livery;

// For any craft id from 0 up. The first eight all differ in their bodies.
Livery livery_of(int craft);

// ---- Art
// The game's models, made ready to draw. The view reads no files: app/resources.h hands them in.

enum { MAX_NOZZLES = 4 };

typedef enum Prop {
    PROP_BUMPER,
    PROP_CRATE,
    PROP_PICK_UP,
    PROP_MINE,
    PROP_MISSILE,
    PROP_COUNT,
} Prop;

typedef struct ArtModels {
    Model craft[CRAFT_VARIANTS]; // At their true size, nose toward -z.
    Model props[PROP_COUNT];     // Each within a cube of 1 m about the origin.
    Model own_craft;             // A user's model for craft 0; it has no parts if there is none.
} ArtModels;

// Where an engine's flame starts, in the craft's own frame.
typedef struct Nozzle {
    Vec3 position; // m
    float radius;  // m
} Nozzle;

typedef struct CraftArt {
    Mesh *mesh;
    Nozzle nozzles[MAX_NOZZLES];
    int nozzle_count;
} CraftArt;

typedef struct Art {
    CraftArt craft[CRAFT_VARIANTS];
    CraftArt own_craft; // Its mesh may be NULL.
    Mesh *props[PROP_COUNT];
    Mesh *pad; // 1 m square, pointing along -z.
    Mesh *ball;
} Art;

// Needs a current GL context. The models may be freed afterwards.
Art *art_create(const ArtModels *models);

// Accepts NULL.
void art_destroy(Art *art);

// The look of the craft with this id and variant.
const CraftArt *art_for_craft(const Art *art, int craft, int variant);

// Finds a nozzle at each separate patch of the material "exhaust", and returns how many. A model
// with no such material has one, in the middle of its tail.
int art_find_nozzles(const Model *model, Nozzle nozzles[MAX_NOZZLES]);
