// Every shader program that a renderer of one quality needs, and the uniforms that they share.
#pragma once

#include "render/camera.h"
#include "render/gl/context.h"
#include "render/gl/shader.h"
#include "render/scene.h"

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
