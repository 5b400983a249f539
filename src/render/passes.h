// The render passes: shadows, solids, glows, debug lines and post-processing.
#pragma once

#include "base/debug_lines.h"
#include "render/camera.h"
#include "render/gl.h"
#include "render/renderer.h"
#include "render/shader.h"

// ---- Programs
// Every shader program that a renderer of one quality needs, and the uniforms that they share.

// A Surface is also the number of its program; the others follow.
typedef enum Program {
    PROGRAM_TEXTURED = SURFACE_COUNT,
    PROGRAM_SKY,
    PROGRAM_GLOW,
    PROGRAM_LINE,
    PROGRAM_SHADOW, // This and those below belong to the high quality.
    PROGRAM_BLUR,
    PROGRAM_BLOOM,
    PROGRAM_COUNT,
} Program;

// Where each sampler reads from.
typedef enum TextureUnit {
    UNIT_PICTURE,
    UNIT_GRUNGE,
    UNIT_SHADOW,
    UNIT_BLOOM,
    UNIT_EMISSIVE
} TextureUnit;

typedef struct Programs {
    GLuint ids[PROGRAM_COUNT];
    GLuint scene_uniforms;
} Programs;

// On failure there is nothing to free.
bool programs_load(Programs *programs, const char *folder, Quality quality, Error *error);
void programs_free(Programs *programs);

// Fills in shaders/scene.glsl's block.
void programs_set_scene(const Programs *programs, const Camera *camera,
                        const Environment *environment, mat4s world_to_shadow);

// Leaves UNIT_PICTURE active.
void programs_bind_texture(TextureUnit unit, GLuint texture);

// ---- Shadows
// The shadow map: how far the sun can see. Whatever lies farther from it than that is in shadow.

enum { SHADOW_MAP_SIDE = 2048 }; // pixels

// The sun's own projection, fitted round the part of the world just in front of the camera.
mat4s shadow_matrix(const Camera *camera, const Environment *environment);

// ---- Solids
// The meshes of a scene: queued in any order, then culled, sorted and drawn in batches.

typedef struct Solid {
    const Mesh *mesh; // At the level of detail that suits its distance.
    Instance instance;
    Vec3 centre;  // m, of a ball that holds it
    float radius; // m
} Solid;

// Zeroed, it is empty and ready.
typedef struct Solids {
    ARRAY(Solid) queued;
    ARRAY(const Solid *) chosen;
    ARRAY(Instance) instances; // Of the chosen, in their order.
    GLuint instance_buffer;
} Solids;

typedef enum SolidPass { PASS_SHADOW, PASS_OPAQUE, PASS_SEE_THROUGH } SolidPass;

// Passes over what would be too small for the camera to show.
void solids_add(Solids *solids, const Camera *camera, const Mesh *mesh, const Instance *instance);

// Draws those that belong to the pass and touch the frustum, and adds them to the counts.
void solids_draw(Solids *solids, SolidPass pass, const Frustum *frustum, const Programs *programs,
                 RenderCounts *counts);

void solids_free(Solids *solids);

// ---- Glows
// The soft, see-through things of a scene: flames, trails, sparks, smoke and blob shadows.

typedef struct GlowVertex {
    Vec3 position; // m
    Vec2 corner;   // The glow ends where this is 1 long.
    Glow glow;
} GlowVertex;

typedef ARRAY(GlowVertex) GlowVertices;

// Light adds up the same in any order, so nothing is sorted: what covers is simply drawn first.
typedef struct Glows {
    GlowVertices covering, shining;
    VertexBuffer buffer;
} Glows;

Glows glows_create(void);
void glows_free(Glows *glows);

void glows_add_oval(Glows *glows, Vec3 centre, Vec3 half_width, Vec3 half_length, Glow glow);
void glows_add_ribbon(Glows *glows, Vec3 eye, const RibbonPoint *points, int count);

// With the glow program in use. Leaves none queued.
void glows_draw(Glows *glows);

// ---- Lines
// A scene's debug lines.

typedef struct LineVertex {
    Vec3 position; // m
    Colour colour;
} LineVertex;

typedef struct Lines {
    ARRAY(LineVertex) ends;
    VertexBuffer buffer;
} Lines;

Lines lines_create(void);
void lines_free(Lines *lines);

void lines_add(Lines *lines, const DebugLines *more);

// With the line program in use. Leaves none queued.
void lines_draw(Lines *lines);

// ---- Finish
// Anti-aliasing and bloom. The scene is drawn aside with several samples a pixel; these are
// averaged, and a blurred copy of the brightest parts is added on the way to the real picture.

// Zeroed, it is ready.
typedef struct Finish {
    Target sampled, averaged;
    Target small[2]; // The blur goes back and forth between these.
    GLuint no_vertices;
} Finish;

// Binds a picture of the viewport's size, for the scene to be drawn in.
void finish_begin(Finish *finish, Viewport viewport);

// Lays the finished scene over the viewport of this framebuffer, and leaves that bound.
void finish_end(const Finish *finish, const Programs *programs, GLuint framebuffer,
                Viewport viewport);

void finish_free(Finish *finish);
