// Reads GLSL files, compiles them into programs, and sets their uniforms.
#pragma once

#include "base/colour.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/model.h"

#include <GL/glew.h>

#include <cglm/types-struct.h>

// ---- Shader source
// The text of one shader, with its #include lines replaced by the files that they name.

enum { MAX_SHADER_FILES = 8 };

// #line directives number each piece of the text by its file, so a driver's errors can be traced.
typedef struct ShaderSource {
    const char *folder;
    ARRAY(char) text; // With a terminator, which `count` leaves out.
    char files[MAX_SHADER_FILES][NAME_SIZE];
    int file_count;
} ShaderSource;

// ---- Shader
// Compiles GLSL files into programs, and sets their uniforms.
//
// A file's first line is its #version. A line `#include "name"` stands for that file of the same
// folder.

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
void shader_set_vec3(GLuint program, const char *name, Vec3 value);
void shader_set_rgb(GLuint program, const char *name, Colour value); // To a vec3.
void shader_set_matrix(GLuint program, const char *name, mat4s value);
