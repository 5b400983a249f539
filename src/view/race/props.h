// Shapes that several settings build their props from. Lengths are in metres, in the frame of the
// tile's pose. Those that take a section or a landmark are whole props, and end themselves.
#pragma once

#include "view/race/tile.h"

// ---- Places by the road

// Whether the road is level enough to have things standing beside it and over it.
bool section_is_upright(const TrackSection *section);

// Level with the middle of the road, with -z along it and y straight up.
Transform section_level_pose(const TrackSection *section);

// The point in plan `beyond` metres outside the left (side -1) or the right (side 1) edge.
Vec2 section_beside(const TrackSection *section, float side, float beyond);

// Upright at a point, and turned any way.
Transform prop_random_pose(Tile *tile, Vec3 position);

// ---- Stone

// Irregular rings of (radius, height), as fractions of its size, from its foot to its top.
typedef struct StoneColumn {
    const Vec2 *profile;
    int ring_count;
    int sides;       // At most 8.
    float roughness; // The fraction by which a corner may be drawn in.
} StoneColumn;

void prop_column(Tile *tile, const Rock *rock, const StoneColumn *column, float radius,
                 float height);

// A natural bridge over the road, whose legs reach the ground. Returns whether it had room.
bool prop_arch(Tile *tile, const Rock *rock, const TrackSection *section, float thickness);

// ---- Building work

// A three-sided bar with open ends: half the triangles of a beam.
void prop_bar(MeshBuilder *builder, Vec3 from, Vec3 to, float thickness);

// A lattice girder of triangular section. Its braces are details.
void prop_truss(Tile *tile, Colour colour, Vec3 from, Vec3 to, float depth);

typedef struct Facade {
    Colour wall;
    Colour foot;        // The wall's colour at the bottom, where the street lights it.
    Colour light;       // Of its lit windows.
    float lit_fraction; // Of its windows.
    Vec2 window;        // m from one to the next
    float glow;         // As for a Paint.
} Facade;

// Four walls with windows, which stand round `base`. A block has a roof and a floor as well.
void prop_walls(Tile *tile, const Facade *facade, Vec3 base, Vec3 size);
void prop_block(Tile *tile, const Facade *facade, Vec3 base, Vec3 size);

// Holds up the road, where that is well above the ground.
void prop_pier(Tile *tile, const TrackSection *section);

// Holds up a landmark that would otherwise hang in the air.
void prop_pedestal(Tile *tile, const Landmark *landmark);
