// Draws scenes. Between begin and end, calls only queue their work, in any order; the end culls
// it, sorts it and draws each mesh's instances together:
//
//     renderer_begin(renderer, &camera, &environment);
//     renderer_draw(renderer, mesh, &instance);
//     renderer_end(renderer);
//
// A scene fills its camera's viewport in the bound framebuffer, which must have a depth buffer.
// Split screen is two scenes.
#pragma once

#include "base/debug_lines.h"
#include "base/error.h"
#include "render/camera.h"
#include "render/gl/context.h"
#include "render/scene.h"

typedef struct Renderer Renderer;

// What the last scene came to, after culling.
typedef struct RenderCounts {
    int draw_calls, instances, triangles;
} RenderCounts;

// Needs gl_start. Fails where a shader is missing or wrong.
Renderer *renderer_create(const char *shader_folder, Quality quality, Error *error);

// Accepts NULL.
void renderer_destroy(Renderer *renderer);

// Between scenes only. On failure the quality stays as it was.
bool renderer_set_quality(Renderer *renderer, Quality quality, Error *error);
Quality renderer_quality(const Renderer *renderer);

void renderer_begin(Renderer *renderer, const Camera *camera, const Environment *environment);

// The camera of the scene that was last begun.
const Camera *renderer_camera(const Renderer *renderer);

// Whether any of a ball may be in view: lets a caller skip work that would be culled anyway.
bool renderer_sees(const Renderer *renderer, Vec3 centre, float radius);

// The mesh must last until renderer_end.
void renderer_draw(Renderer *renderer, const Mesh *mesh, const Instance *instance);

// A round glow that faces the camera.
void renderer_sprite(Renderer *renderer, Vec3 centre, float radius, Glow glow);

// An oval glow with these two half axes, such as a shadow on the ground.
void renderer_patch(Renderer *renderer, Vec3 centre, Vec3 half_width, Vec3 half_length, Glow glow);

// A band of light through the points, turned toward the camera: a trail, a beam or a spark.
void renderer_ribbon(Renderer *renderer, const RibbonPoint *points, int count);

// Both copy the lines. The first are hidden by what is in front of them.
void renderer_lines(Renderer *renderer, const DebugLines *lines);
void renderer_lines_on_top(Renderer *renderer, const DebugLines *lines);

// Leaves depth testing, face culling, blending and the scissor off, texture unit 0 active, and
// GL's viewport as the camera's.
void renderer_end(Renderer *renderer);

RenderCounts renderer_counts(const Renderer *renderer);
