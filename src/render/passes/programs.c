#include "render/passes/programs.h"

enum { SCENE_BINDING = 0 };

// Laid out by GLSL's std140 rules, as in shaders/scene.glsl.
typedef struct SceneBlock {
    mat4s world_to_clip, world_to_shadow;
    Vec3 eye;
    float time;
    Vec3 toward_sun;
    float fog_thickness;
    Colour sun, light_from_above, light_from_below, fog;
} SceneBlock;

static const struct {
    const char *vertex, *fragment;
} FILES[PROGRAM_COUNT] = {
    [SURFACE_PLAIN] = {"mesh.vert", "plain.frag"},
    [SURFACE_HULL] = {"mesh.vert", "hull.frag"},
    [SURFACE_GRID] = {"mesh.vert", "grid.frag"},
    [SURFACE_WINDOWS] = {"mesh.vert", "windows.frag"},
    [SURFACE_ROAD] = {"mesh.vert", "road.frag"},
    [SURFACE_BARRIER] = {"mesh.vert", "barrier.frag"},
    [SURFACE_HOLOGRAM] = {"mesh.vert", "hologram.frag"},
    [PROGRAM_TEXTURED] = {"mesh.vert", "textured.frag"},
    [PROGRAM_SKY] = {"sky.vert", "sky.frag"},
    [PROGRAM_GLOW] = {"glow.vert", "glow.frag"},
    [PROGRAM_LINE] = {"line.vert", "line.frag"},
    [PROGRAM_SHADOW] = {"mesh.vert", "shadow.frag"},
    [PROGRAM_BLUR] = {"screen.vert", "blur.frag"},
    [PROGRAM_BLOOM] = {"screen.vert", "bloom.frag"},
};

static const char *defines_for(Program program, Quality quality) {
    if (program == PROGRAM_SHADOW) {
        return "#define SEEN_FROM_SUN\n";
    }
    return quality == QUALITY_HIGH ? "#define SHADOWS\n" : NULL;
}

static void connect_uniforms(GLuint program) {
    GLuint block = glGetUniformBlockIndex(program, "Scene");
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, SCENE_BINDING);
    }
    glUseProgram(program);
    shader_set_int(program, "picture", UNIT_PICTURE);
    shader_set_int(program, "emissive_map", UNIT_EMISSIVE);
    shader_set_int(program, "grunge", UNIT_GRUNGE);
    shader_set_int(program, "shadow_map", UNIT_SHADOW);
    shader_set_int(program, "bloom", UNIT_BLOOM);
}

bool programs_load(Programs *programs, const char *folder, Quality quality, Error *error) {
    *programs = (Programs){0};
    Program end = quality == QUALITY_HIGH ? PROGRAM_COUNT : PROGRAM_SHADOW;
    for (Program i = 0; i < end; i++) {
        ShaderFiles files = {folder, FILES[i].vertex, FILES[i].fragment, defines_for(i, quality)};
        programs->ids[i] = shader_load(files, error);
        if (programs->ids[i] == 0) {
            programs_free(programs);
            return false;
        }
        connect_uniforms(programs->ids[i]);
    }
    glGenBuffers(1, &programs->scene_uniforms);
    return true;
}

void programs_free(Programs *programs) {
    glUseProgram(0);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        glDeleteProgram(programs->ids[i]);
    }
    glDeleteBuffers(1, &programs->scene_uniforms);
    *programs = (Programs){0};
}

void programs_set_scene(const Programs *programs, const Camera *camera,
                        const Environment *environment, mat4s world_to_shadow) {
    float fog_distance = environment->fog_distance;
    SceneBlock block = {.world_to_clip = camera_matrix(camera),
                        .world_to_shadow = world_to_shadow,
                        .eye = camera->pose.position,
                        .time = environment->time,
                        .toward_sun = environment->toward_sun,
                        .fog_thickness = fog_distance > 0 ? 1 / square(fog_distance) : 0,
                        .sun = environment->sun,
                        .light_from_above = environment->light_from_above,
                        .light_from_below = environment->light_from_below,
                        .fog = environment->fog};
    glBindBufferBase(GL_UNIFORM_BUFFER, SCENE_BINDING, programs->scene_uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

void programs_bind_texture(TextureUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_PICTURE);
}
