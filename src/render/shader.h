// Reads GLSL files, compiles them into programs, and sets their uniforms.
//
// A file's first line is its #version. A line `#include "name"` stands for that file of the same
// folder.
#pragma once

#include "base/error.h"
#include "base/maths.h"
#include "render/gl.h"

typedef struct ShaderFiles {
    const char *folder;
    const char *vertex;   // Such as "ui.vert".
    const char *fragment; // Such as "ui.frag".
    const char *defines;  // Whole lines put after #version, or NULL.
} ShaderFiles;

// Returns 0 and "FILE:LINE: cause" where a file is missing or wrong. Free with glDeleteProgram.
GLuint shader_load(ShaderFiles files, Error *error);

// The program must be in use. A uniform that it lacks is passed over.
void shader_set_int(GLuint program, const char *name, int value);
void shader_set_float(GLuint program, const char *name, float value);
void shader_set_vec2(GLuint program, const char *name, Vec2 value);
