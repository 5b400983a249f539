// The plain descriptions of what a Renderer is asked to draw.
#pragma once

#include "render/mesh/mesh.h"
#include "render/sky/sky.h"

// The shader that colours a mesh. All are lit at the vertices; in software the first is quickest.
typedef enum Surface {
    SURFACE_PLAIN,    // Matt.
    SURFACE_HULL,     // Glossy, and shows wear. A textured mesh always uses it.
    SURFACE_GRID,     // Ruled every 1 m and 5 m of the world, in the accent colour: for floors.
    SURFACE_WINDOWS,  // Rows of windows, some lit in the accent colour; uv is in metres.
    SURFACE_ROAD,     // See shaders/road.frag for what its vertices carry.
    SURFACE_BARRIER,  // See shaders/barrier.frag.
    SURFACE_HOLOGRAM, // See-through, brightest at the outline; the tint's alpha is its strength.
    SURFACE_COUNT,
} Surface;

// One appearance of a mesh.
typedef struct Instance {
    Transform pose;
    Vec3 scale;
    Colour tint, accent; // The mesh's Paint says where each shows.
    float glow;          // 0 to 1: lights the whole of it, as for a selection or a hit.
    float wear;          // 0 is new and 1 is wrecked; needs SURFACE_HULL.
    Surface surface;
} Instance;

// At the mesh's own size, plain, with a white accent.
static inline Instance instance_at(Transform pose, Colour tint) {
    return (Instance){.pose = pose, .scale = {1, 1, 1}, .tint = tint, .accent = WHITE};
}

// The light that a scene stands in, and what is behind it.
typedef struct Environment {
    Vec3 toward_sun; // Of unit length.
    Colour sun;
    Colour light_from_above, light_from_below;
    Colour fog;
    float fog_distance; // m at which fog is half of a colour; 0 for none
    const Sky *sky;     // Or NULL, for the background colour.
    Colour background;  // With no alpha, what is in the picture already shows through.
    float shadow_reach; // m in front of the camera that the shadow map covers
    float time;         // s, for patterns that move
} Environment;

// White light on a dark blue background.
Environment environment_default(void);

// A soft patch of light or of smoke. The colour's alpha is its strength.
typedef struct Glow {
    Colour colour;
    float opacity;  // 0 adds light to what is behind; 1 covers it, as smoke or a shadow does.
    float hardness; // 0 fades all the way from the middle; near 1 it has a sharp edge.
    float hollow;   // 0 is a disc; near 1 it is a thin ring.
} Glow;

typedef struct RibbonPoint {
    Vec3 position;    // m
    float half_width; // m
    Colour colour;    // Its alpha is its strength.
} RibbonPoint;
