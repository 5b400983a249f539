// Solids to add to a MeshBuilder, in the frame of its pose. Lengths are in metres.
#pragma once

#include "render/mesh/builder.h"

void builder_box(MeshBuilder *builder, Vec3 centre, Vec3 size);

// A bar of square section.
void builder_beam(MeshBuilder *builder, Vec3 from, Vec3 to, float thickness);

// Turns an outline of (radius, height) points about the y axis, in flat facets. An outline that
// runs upward faces outward.
void builder_lathe(MeshBuilder *builder, const Vec2 *outline, int point_count, int sides);

// A smooth capsule along y, or with no length a sphere, of about 16 x detail^2 triangles. Every
// other eighth is darker by the share `contrast`, so that it can be seen to spin.
void builder_capsule(MeshBuilder *builder, float radius, float length, int detail, float contrast);

// In flat facets.
void builder_triangle_list(MeshBuilder *builder, const TriangleList *triangles);
