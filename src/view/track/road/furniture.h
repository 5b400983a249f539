// Things that stand by or over a road. Each is built in the frame of the builder's pose, whose
// origin is the middle of the road and whose -z is the way that craft drive. Lengths are in metres.
#pragma once

#include "level/track/description.h"
#include "render/mesh/builder.h"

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

// A frame over the road, with a strip of light on the side that drivers see.
void furniture_frame(MeshBuilder *builder, FrameShape shape, Colour metal, Colour light);

// A leaning blade with a lit edge, whose foot is `offset` to the right. Returns where its tip is.
Vec3 furniture_mast(MeshBuilder *builder, float offset, Colour metal, Colour light);

// A dark board with a lit rim and a word on both faces, in the xy plane.
void furniture_board(MeshBuilder *builder, Vec2 size, const char *word, Colour light);

// A rectangle painted on the road; `centre` and `size` are (x, z).
void furniture_marking(MeshBuilder *builder, Vec2 centre, Vec2 size);
