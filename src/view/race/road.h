// The meshes of a track's roads, with everything that is fixed to them.
#pragma once

#include "level/track/track.h"
#include "level/track/track_description.h"
#include "render/mesh_builder.h"
#include "render/renderer.h"

// ---- Furniture
// Things that stand by or over a road. Each is built in the frame of the builder's pose, whose
// origin is the middle of the road and whose -z is the way that craft drive. Lengths are in metres.

#define MARKING_LIFT 0.05F // m above the road
#define MAST_HEIGHT 7.5F   // m
#define ARCH_HEIGHT 11.5F  // m
#define BOARD_HEIGHT 4.4F  // m

// The outline of one half of a frame over the road, from its foot to the middle of its top.
typedef struct FrameShape {
    float half_width; // At the road.
    float bulge;      // How much wider it is at its waist,
    float waist;      // which is this high.
    float height;
    float thickness;
} FrameShape;

// ---- Stretch
// A track is dressed a stretch at a time, so that what is out of view or far off costs little.

// A tunnel's lining lies just outside the walls and roof that craft collide with.
#define TUNNEL_BULGE 2.0F                        // m beyond the edge,
#define TUNNEL_WAIST 4.2F                        // m above the road, where it is widest
#define TUNNEL_ROOF (TRACK_TUNNEL_HEIGHT + 0.3F) // m

// What the dressing needs to know of a section, beyond its geometry.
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

// One stretch while it is being built, at one level of detail.
typedef struct Stretch {
    const Track *track;
    const TrackRoute *route;
    const SectionNotes *notes; // By section.
    const TrackPalette *palette;
    bool fine;
    MeshBuilder deck;     // SURFACE_ROAD
    MeshBuilder barriers; // SURFACE_BARRIER
    MeshBuilder fittings; // SURFACE_PLAIN
    Lamps *lamps;         // Added to when it is fine.
} Stretch;

// The corner that a driver here must think of next: from -1 (hard left) to 1 (hard right), and 0
// where the road ahead can be taken flat out.
float bend_ahead(const TrackRoute *route, int section);

// The last section up to `limit` that one flat span from `first` can reach: the road's edges stray
// from it by under `tolerance` metres, and nothing about the road changes on the way.
int span_end(const TrackRoute *route, int first, int limit, float tolerance);

// Whether a ball is clear of every road, and of the room above it in which craft fly.
bool track_has_room(const Track *track, Vec3 centre, float radius);

// Whatever stands at one section: a mast, a sign, an arch, a tunnel's rib, a jump's markings.
void stretch_add_fittings(Stretch *stretch, int index);

// The gate, the chequered line and the marks of the grid.
void stretch_add_start(Stretch *stretch);

// The gate's three lamps, which count down to the start.
void start_lamps_draw(const Track *track, Renderer *renderer, float time);

// A point of the cross-section, `out` metres beyond one edge and `up` metres above the road.
static inline Vec3 beside_edge(const TrackSection *section, bool on_right, float out, float up) {
    Vec3 edge = on_right ? section->right_edge : section->left_edge;
    return vec3_add_scaled(vec3_add_scaled(edge, section->right, on_right ? out : -out),
                           section->up, up);
}

// On the road, midway between its edges, with -z along it.
static inline Transform section_pose(const TrackSection *section) {
    return (Transform){vec3_lerp(section->left_edge, section->right_edge, 0.5F),
                       quat_facing(section->forward, section->up)};
}

// The lamp's position is in the frame of the fittings' pose.
static inline void stretch_add_lamp(Stretch *stretch, Lamp lamp) {
    if (stretch->fine) {
        lamp.position = transform_to_world(stretch->fittings.pose, lamp.position);
        ARRAY_PUSH(stretch->lamps, lamp);
    }
}

// ---- Roadway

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
