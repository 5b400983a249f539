// The plain types that Hover's libraries share.
// Units are SI. The world is right-handed with y up; a body faces along its own -z.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a public header declares between these two has C linkage and is exported.
// clang-format off
#ifdef __cplusplus
#define HOVER_API_BEGIN extern "C" { _Pragma("GCC visibility push(default)")
#define HOVER_API_END _Pragma("GCC visibility pop") }
#else
#define HOVER_API_BEGIN _Pragma("GCC visibility push(default)")
#define HOVER_API_END _Pragma("GCC visibility pop")
#endif
// clang-format on

typedef struct HoverVec2 {
    float x, y;
} HoverVec2;

typedef struct HoverVec3 {
    float x, y, z;
} HoverVec3;

// A rotation by the angle a about the unit axis n: (x, y, z) = n sin(a/2), w = cos(a/2).
typedef struct HoverQuat {
    float x, y, z, w;
} HoverQuat;

// Takes a body's own coordinates to the world's: rotate, then move.
typedef struct HoverTransform {
    HoverVec3 position; // m
    HoverQuat rotation;
} HoverTransform;

// A box whose edges lie along the axes.
typedef struct HoverAabb {
    HoverVec3 min, max; // m
} HoverAabb;

// Names a thing in a pool. Once the thing is removed the handle is stale, and stays so even when
// the slot is used again. A handle of zeros names nothing.
typedef struct HoverHandle {
    int32_t index;
    uint32_t generation;
} HoverHandle;
