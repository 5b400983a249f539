#include "render/gl/shader.h"

#include "render/gl/shader_source.h"

static bool compile(GLuint shader, const ShaderSource *source, Error *error) {
    const char *text = source->text.items;
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        return true;
    }
    char log[ERROR_MESSAGE_SIZE] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return shader_source_blame(source, log, error);
}

static bool attach(GLuint program, GLenum stage, ShaderFiles files, Error *error) {
    const char *name = stage == GL_VERTEX_SHADER ? files.vertex : files.fragment;
    GLuint shader = glCreateShader(stage);
    ShaderSource source;
    bool compiled = shader_source_read(&source, files.folder, name, files.defines, error) &&
                    compile(shader, &source, error);
    shader_source_free(&source);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lives on for as long as the program does.
    return compiled;
}

static bool link_stages(GLuint program, ShaderFiles files, Error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        return true;
    }
    char log[ERROR_MESSAGE_SIZE] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return error_set(error, "%s/%s: the shader does not link with %s: %.*s", files.folder,
                     files.fragment, files.vertex, (int)strcspn(log, "\n"), log);
}

GLuint shader_load(ShaderFiles files, Error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, files, error) &&
        attach(program, GL_FRAGMENT_SHADER, files, error) && link_stages(program, files, error)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

void shader_set_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void shader_set_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

void shader_set_vec2(GLuint program, const char *name, Vec2 value) {
    glUniform2f(glGetUniformLocation(program, name), value.x, value.y);
}

void shader_set_vec3(GLuint program, const char *name, Vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void shader_set_rgb(GLuint program, const char *name, Colour value) {
    glUniform3f(glGetUniformLocation(program, name), value.r, value.g, value.b);
}

void shader_set_matrix(GLuint program, const char *name, mat4s value) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}
