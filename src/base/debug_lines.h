// Coloured lines in the world. Any module can describe itself with them, knowing nothing of GL.
#pragma once

#include "base/colour.h"
#include "base/maths.h"
#include "base/memory.h"

typedef struct DebugLine {
    Vec3 from, to;
    Colour colour;
} DebugLine;

typedef ARRAY(DebugLine) DebugLines;

void debug_line(DebugLines *lines, Vec3 from, Vec3 to, Colour colour);
void debug_arrow(DebugLines *lines, Vec3 from, Vec3 to, Colour colour);
void debug_circle(DebugLines *lines, Vec3 centre, Vec3 normal, float radius, Colour colour);
void debug_sphere(DebugLines *lines, Transform pose, float radius, Colour colour);
void debug_aabb(DebugLines *lines, Aabb box, Colour colour);
