// One square of the world round a track, while it is being built: its ground and its props.
// A tile depends only on the track and on where it is, so it can be built at any time.
#pragma once

#include "base/random.h"
#include "view/race/road.h"

enum { TILE_CELLS = 9, TILE_NODES = TILE_CELLS + 1 }; // Of ground, along each side.

#define CELL_SIZE 20.0F                    // m
#define TILE_SIZE (TILE_CELLS * CELL_SIZE) // m
#define MAX_OVERHANG 145.0F                // m that a prop may reach beyond its tile
#define FAR_FROM_ROAD 150.0F               // m; a greater distance is given as this.

// ---- The clear zone
// The room that scenery must leave for craft, cameras and landmarks, as upright cylinders. They
// hold a stretch of road however it is tilted, so a loop needs no special case.

typedef struct ClearCylinder {
    Vec2 centre;       // m, in plan
    float radius;      // m
    float bottom, top; // m
} ClearCylinder;

typedef ARRAY(ClearCylinder) ClearCylinders;

typedef struct ClearZone {
    const Track *track;
    ClearCylinders cylinders;
    ARRAY(Vec3) levels; // Points of the road that the ground's general height follows.
} ClearZone;

ClearZone clear_zone_create(const Track *track);
void clear_zone_free(ClearZone *zone);

// ---- Tiles

typedef enum TileLayer {
    TILE_ROCK,    // SURFACE_STRATA
    TILE_FACADES, // SURFACE_FACADE
    TILE_PLAIN,
    TILE_DETAIL, // Drawn only from close by, as rock is, and so after the buildings that hide it.
    TILE_LAYERS,
} TileLayer;

typedef struct TileIndex {
    int x, z; // Its lowest corner is at TILE_SIZE times these.
} TileIndex;

// How much of a tile had been built at some moment.
typedef struct TileMark {
    int vertices[TILE_LAYERS], indices[TILE_LAYERS];
    int lamps;
} TileMark;

typedef struct Tile {
    const ClearZone *zone;
    const SettingStyle *style;
    TrackPalette palette;
    Vec2 corner;                           // m, its lowest in plan
    ClearCylinders nearby;                 // Those that can matter to it.
    float heights[TILE_NODES][TILE_NODES]; // m, of the ground; NaN until each is asked for
    Random random;
    MeshBuilder layers[TILE_LAYERS];
    Lamps lamps;
    TileMark kept; // All that comes after this is the prop in hand.
} Tile;

// Needs no GL.
Tile tile_build(const ClearZone *zone, TileIndex index);
void tile_free(Tile *tile);

// ---- The ground

// What a setting shapes its ground from.
typedef struct GroundPoint {
    Vec2 plan;     // m
    float to_road; // m in plan to the clear zone; negative within it
    float level;   // m, the height of the road nearby
} GroundPoint;

// The look of a face of ground or stone, by its slope.
typedef struct Rock {
    Colour flat, steep;
    float strata;   // 0 to 1: how plainly a steep face shows its layers.
    float glow;     // As for a Paint.
    bool is_detail; // It goes in TILE_DETAIL.
} Rock;

GroundPoint tile_ground_point(const Tile *tile, Vec2 plan);

// The point of the ground's mesh at a place in or near the tile.
Vec3 tile_ground_at(Tile *tile, Vec2 plan);

// Smooth noise from 0 to 1 over the plan, with features about `size` metres apart.
float ground_noise(Vec2 plan, float size);

// A facet, which is darker the nearer it is to the height `floor`.
void tile_add_facet(Tile *tile, const Rock *rock, const Vec3 corners[3], float floor);

// ---- Props
// Add a prop's shapes to the layers, and then end it. One that would reach into the clear zone, or
// too far from the tile, is taken out again whole, so no design has to know where the roads are.

// Moves every layer's builder.
void tile_set_pose(Tile *tile, Transform pose);

// The lamp's position is in the frame of that pose.
void tile_add_lamp(Tile *tile, Lamp lamp);

// Returns whether the prop was kept. The pose goes back to the world's.
bool tile_end_prop(Tile *tile);

// Ends a prop that is meant to touch the road, with no test.
void tile_keep_prop(Tile *tile);

static inline float tile_between(Tile *tile, float low, float high) {
    return random_between(&tile->random, low, high);
}

// Anywhere in the tile.
static inline Vec2 tile_random_point(Tile *tile) {
    float x = tile_between(tile, 0, TILE_SIZE);
    return vec2_add(tile->corner, (Vec2){x, tile_between(tile, 0, TILE_SIZE)});
}
