// The meshes of a track's roads, with everything that is fixed to them.
#pragma once

#include "level/track/track.h"
#include "render/renderer.h"

// ---- Chunks
// A track is built a chunk at a time, so that what is out of view or far off costs little.

// A tunnel's lining lies just outside the walls and roof that craft collide with.
#define TUNNEL_BULGE 2.0F                        // m beyond the edge,
#define TUNNEL_WAIST 4.2F                        // m above the road, where it is widest
#define TUNNEL_ROOF (TRACK_TUNNEL_HEIGHT + 0.3F) // m

#define BOARD_WIDTH 15.0F // m, of a sign by the road

enum { STUNT_STRIPS = 12 }; // Across the deck of a stunt, in the fine mesh.

typedef struct SettingStyle SettingStyle; // See setting.h.

// What the meshes need to know of a section, beyond its geometry.
typedef struct SectionNotes {
    float bend;                // See bend_ahead.
    const TrackWall *walls[2]; // Left and right; NULL where none is drawn.
} SectionNotes;

typedef ARRAY(SectionNotes) RouteNotes;

// A point of light that is drawn as a halo.
typedef struct Lamp {
    Vec3 position; // m
    float radius;  // m
    Colour colour;
} Lamp;

typedef ARRAY(Lamp) Lamps;

// Those near the camera; they fade with distance.
void lamps_draw(const Lamps *lamps, Renderer *renderer);

// One chunk while it is being built, at one level of detail.
typedef struct RoadChunk {
    const Track *track;
    const TrackRoute *route;
    const SectionNotes *notes; // By section.
    const TrackPalette *palette;
    const SettingStyle *style;
    bool fine;
    MeshBuilder deck;      // In the style's road surface,
    MeshBuilder barriers;  // its wall surface,
    MeshBuilder furniture; // and SURFACE_PLAIN.
    Lamps *lamps;          // Added to when it is fine.
} RoadChunk;

// The corner that a driver here must think of next: from -1 (hard left) to 1 (hard right), and 0
// where the road ahead can be taken flat out.
float bend_ahead(const TrackRoute *route, int section);

// The last section up to `limit` that one flat span from `first` can reach: the road's edges stray
// from it by under `tolerance` metres, and nothing about the road changes on the way.
int span_end(const TrackRoute *route, int first, int limit, float tolerance);

// Whether a ball is clear of every road, and of the room above it in which craft fly.
bool track_has_room(const Track *track, Vec3 centre, float radius);

// On the road, midway between its edges, with -z along it.
Transform section_pose(const TrackSection *section);

// Half the straight line from edge to edge, which in a half-pipe is less than half the width.
static inline float section_half_span(const TrackSection *section) {
    return vec3_distance(section->left_edge, section->right_edge) / 2;
}

// Whether a sign board belongs beside this section, and if so where its middle is.
bool route_board_at(const TrackRoute *route, int index, Vec3 *centre);

// Whatever stands at one section: a mast, a sign, an arch, a tunnel's rib, a jump's markings.
void chunk_add_furniture(RoadChunk *chunk, int index);

// The gate, the chequered line and the marks of the grid.
void chunk_add_start(RoadChunk *chunk);

// The gate's three lamps, which count down to the start.
void start_lamps_draw(const Track *track, Renderer *renderer, float time);

// ---- The whole road

typedef struct RoadPiece {
    Mesh *mesh;
    Surface surface;
} RoadPiece;

typedef struct Roadway {
    ARRAY(RoadPiece) pieces;
    Lamps lamps;
    Colour edge, accent;
} Roadway;

Roadway roadway_build(const Track *track);
void roadway_draw(const Roadway *roadway, Renderer *renderer);
void roadway_free(Roadway *roadway);
