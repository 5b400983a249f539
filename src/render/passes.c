#include "render/passes.h"

#include "base/matrix.h"
#include "render/mesh.h"

// ---- Programs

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

// ---- Shadows

#define DEPTH_IN_RADII 3.0F // Tall things outside the view still cast shadows into it.

mat4s shadow_matrix(const Camera *camera, const Environment *environment) {
    float radius = 0.6F * max_float(environment->shadow_distance, 1);
    Vec3 ahead = transform_to_world(camera->pose, vec3_scale(VEC3_FORWARD, 0.7F * radius));
    Quat sun = quat_facing(vec3_negate(environment->toward_sun), VEC3_UP);

    // Moving the map by whole pixels keeps the edges of shadows from crawling.
    float pixel = 2 * radius / SHADOW_MAP_SIDE;
    Vec3 centre = quat_unrotate(sun, ahead);
    centre.x = pixel * roundf(centre.x / pixel);
    centre.y = pixel * roundf(centre.y / pixel);

    float depth = DEPTH_IN_RADII * radius;
    Transform world_from_sun = {vec3_negate(centre), quat_inverse(sun)};
    return glms_mat4_mul(glms_ortho(-radius, radius, -radius, radius, -depth, depth),
                         matrix_from_transform(world_from_sun, (Vec3){1, 1, 1}));
}

// ---- Solids

#define SMALLEST_RADIUS 0.6F // pixels

static const Attribute ATTRIBUTES[] = {
    ATTRIBUTE(Instance, pose.position), ATTRIBUTE(Instance, pose.rotation),
    ATTRIBUTE(Instance, scale),         ATTRIBUTE(Instance, tint),
    ATTRIBUTE(Instance, accent),        {offsetof(Instance, glow), 2}, // With `wear`.
};

static const VertexLayout LAYOUT = {ATTRIBUTES, COUNT_OF(ATTRIBUTES), sizeof(Instance),
                                    .first_location = MESH_ATTRIBUTES, .divisor = 1};

void solids_add(Solids *solids, const Camera *camera, const Mesh *mesh, const Instance *instance) {
    Vec3 local_centre = vec3_mul(aabb_centre(mesh->bounds), instance->scale);
    Vec3 centre = transform_to_world(instance->pose, local_centre);
    float radius = vec3_length(vec3_mul(aabb_size(mesh->bounds), instance->scale)) / 2;
    float distance = vec3_distance(centre, camera->pose.position);
    float pixels = radius * camera_pixels_per_metre(camera, distance);
    while (mesh->coarser != NULL && pixels < mesh->coarser_below) {
        mesh = mesh->coarser;
    }
    if (pixels >= SMALLEST_RADIUS && mesh->parts.count > 0) {
        ARRAY_PUSH(&solids->queued, (Solid){mesh, *instance, centre, radius});
    }
}

// Software skips hidden pixels, so the surfaces that are usually nearest the camera come first.
static int drawing_order(Surface surface) {
    static const int ORDER[SURFACE_COUNT] = {
        [SURFACE_HULL] = 0,    [SURFACE_BARRIER] = 1, [SURFACE_ROAD] = 2,    [SURFACE_PLAIN] = 3,
        [SURFACE_WINDOWS] = 4, [SURFACE_GRID] = 5,    [SURFACE_HOLOGRAM] = 6};
    return ORDER[surface];
}

// Those that compare equal can be drawn in one call.
static int compare_batches(const Solid *a, const Solid *b) {
    int by_surface = drawing_order(a->instance.surface) - drawing_order(b->instance.surface);
    return by_surface != 0 ? by_surface : (int)a->mesh->corners - (int)b->mesh->corners;
}

static int compare_chosen(const void *first, const void *second) {
    const Solid *a = *(const Solid *const *)first;
    const Solid *b = *(const Solid *const *)second;
    int by_batch = compare_batches(a, b);
    return by_batch != 0 ? by_batch : (int)(a - b);
}

static void choose(Solids *solids, SolidPass pass, const Frustum *frustum) {
    solids->chosen.count = 0;
    for (int i = 0; i < solids->queued.count; i++) {
        const Solid *solid = &solids->queued.items[i];
        bool see_through = solid->instance.surface == SURFACE_HOLOGRAM;
        if (see_through == (pass == PASS_SEE_THROUGH) &&
            frustum_touches(frustum, solid->centre, solid->radius)) {
            ARRAY_PUSH(&solids->chosen, solid);
        }
    }
}

static void upload_instances(Solids *solids) {
    ARRAY_RESIZE(&solids->instances, solids->chosen.count);
    for (int i = 0; i < solids->chosen.count; i++) {
        solids->instances.items[i] = solids->chosen.items[i]->instance;
    }
    if (solids->instance_buffer == 0) {
        glGenBuffers(1, &solids->instance_buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, solids->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, solids->instances.count * (GLsizeiptr)sizeof(Instance),
                 solids->instances.items, GL_STREAM_DRAW);
}

static Program program_for(SolidPass pass, Surface surface, const MeshPart *part) {
    if (pass == PASS_SHADOW) {
        return PROGRAM_SHADOW;
    }
    return pass == PASS_OPAQUE && part->texture != 0 ? PROGRAM_TEXTURED : (Program)surface;
}

static void draw_batch(const Solid *solid, int count, SolidPass pass, const Programs *programs,
                       RenderCounts *counts) {
    for (int i = 0; i < solid->mesh->parts.count; i++) {
        const MeshPart *part = &solid->mesh->parts.items[i];
        glUseProgram(programs->ids[program_for(pass, solid->instance.surface, part)]);
        if (part->texture != 0) {
            programs_bind_texture(UNIT_EMISSIVE, part->emissive_map); // None reads as black.
            glBindTexture(GL_TEXTURE_2D, part->texture);
        }
        size_t offset = (size_t)part->first_corner * sizeof(int);
        glDrawElementsInstanced(GL_TRIANGLES, part->corner_count, GL_UNSIGNED_INT,
                                (const void *)offset, count);
        counts->draw_calls++;
        counts->triangles += count * (part->corner_count / 3);
    }
    counts->instances += count;
}

void solids_draw(Solids *solids, SolidPass pass, const Frustum *frustum, const Programs *programs,
                 RenderCounts *counts) {
    choose(solids, pass, frustum);
    const Solid **chosen = solids->chosen.items;
    int count = solids->chosen.count;
    if (count == 0) {
        return;
    }
    qsort(chosen, (size_t)count, sizeof *chosen, compare_chosen);
    upload_instances(solids);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_batches(chosen[first], chosen[end]) == 0) {
            end++;
        }
        glBindVertexArray(chosen[first]->mesh->vertices.array);
        vertex_layout_apply(&LAYOUT, first);
        draw_batch(chosen[first], end - first, pass, programs, counts);
    }
}

void solids_free(Solids *solids) {
    ARRAY_FREE(&solids->queued);
    ARRAY_FREE(&solids->chosen);
    ARRAY_FREE(&solids->instances);
    glDeleteBuffers(1, &solids->instance_buffer);
}

// ---- Glows

static const Attribute GLOWS_ATTRIBUTES[] = {
    ATTRIBUTE(GlowVertex, position),
    ATTRIBUTE(GlowVertex, corner),
    ATTRIBUTE(GlowVertex, glow.colour),
    {offsetof(GlowVertex, glow.opacity), 3}, // With `hardness` and `hollow`.
};

static const VertexLayout GLOWS_LAYOUT = {GLOWS_ATTRIBUTES, COUNT_OF(GLOWS_ATTRIBUTES),
                                          sizeof(GlowVertex)};

Glows glows_create(void) {
    return (Glows){.buffer = vertex_buffer_create(&GLOWS_LAYOUT)};
}

void glows_free(Glows *glows) {
    ARRAY_FREE(&glows->covering);
    ARRAY_FREE(&glows->shining);
    vertex_buffer_free(&glows->buffer);
}

static void add_quad(GlowVertices *vertices, const GlowVertex corners[4]) {
    static const int TWO_TRIANGLES[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < COUNT_OF(TWO_TRIANGLES); i++) {
        ARRAY_PUSH(vertices, corners[TWO_TRIANGLES[i]]);
    }
}

void glows_add_oval(Glows *glows, Vec3 centre, Vec3 half_width, Vec3 half_length, Glow glow) {
    static const Vec2 SQUARE[4] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    GlowVertex corners[4];
    for (int i = 0; i < COUNT_OF(SQUARE); i++) {
        Vec3 across = vec3_add_scaled(centre, half_width, SQUARE[i].x);
        corners[i] =
            (GlowVertex){vec3_add_scaled(across, half_length, SQUARE[i].y), SQUARE[i], glow};
    }
    add_quad(glow.opacity > 0 ? &glows->covering : &glows->shining, corners);
}

// The ribbon spreads at right angles both to its own direction and to the line of sight.
static GlowVertex ribbon_edge(Vec3 eye, const RibbonPoint *points, int count, int at, float side) {
    RibbonPoint point = points[at];
    Vec3 along =
        vec3_sub(points[min_int(at + 1, count - 1)].position, points[max_int(at - 1, 0)].position);
    Vec3 across = vec3_unit(vec3_cross(along, vec3_sub(eye, point.position)));
    return (GlowVertex){vec3_add_scaled(point.position, across, side * point.half_width),
                        {side, 0},
                        {.colour = point.colour}};
}

void glows_add_ribbon(Glows *glows, Vec3 eye, const RibbonPoint *points, int count) {
    GlowVertex corners[4] = {0};
    for (int i = 0; i < count; i++) {
        corners[0] = corners[3];
        corners[1] = corners[2];
        corners[2] = ribbon_edge(eye, points, count, i, 1);
        corners[3] = ribbon_edge(eye, points, count, i, -1);
        if (i > 0) {
            add_quad(&glows->shining, corners);
        }
    }
}

static void draw_and_empty(const VertexBuffer *buffer, GlowVertices *vertices) {
    if (vertices->count > 0) {
        vertex_buffer_fill(buffer, vertices->items, vertices->count, GL_STREAM_DRAW);
        glDrawArrays(GL_TRIANGLES, 0, vertices->count);
    }
    vertices->count = 0;
}

void glows_draw(Glows *glows) {
    draw_and_empty(&glows->buffer, &glows->covering);
    draw_and_empty(&glows->buffer, &glows->shining);
}

// ---- Lines

static const Attribute LINES_ATTRIBUTES[] = {ATTRIBUTE(LineVertex, position),
                                             ATTRIBUTE(LineVertex, colour)};
static const VertexLayout LINES_LAYOUT = {LINES_ATTRIBUTES, COUNT_OF(LINES_ATTRIBUTES),
                                          sizeof(LineVertex)};

Lines lines_create(void) {
    return (Lines){.buffer = vertex_buffer_create(&LINES_LAYOUT)};
}

void lines_free(Lines *lines) {
    ARRAY_FREE(&lines->ends);
    vertex_buffer_free(&lines->buffer);
}

void lines_add(Lines *lines, const DebugLines *more) {
    for (int i = 0; i < more->count; i++) {
        DebugLine line = more->items[i];
        ARRAY_PUSH(&lines->ends, (LineVertex){line.from, line.colour});
        ARRAY_PUSH(&lines->ends, (LineVertex){line.to, line.colour});
    }
}

void lines_draw(Lines *lines) {
    if (lines->ends.count > 0) {
        vertex_buffer_fill(&lines->buffer, lines->ends.items, lines->ends.count, GL_STREAM_DRAW);
        glDrawArrays(GL_LINES, 0, lines->ends.count);
    }
    lines->ends.count = 0;
}

// ---- Finish

enum { SAMPLES = 4, BLOOM_HEIGHT = 180 }; // GL 3.3 drivers all offer 4 samples.

#define SCENE_FORMAT GL_RGBA16F // Lamps are brighter than white, and paint is not.
#define BLOOM_THRESHOLD 0.9F    // Darker colours do not spread.

void finish_begin(Finish *finish, Viewport viewport) {
    if (finish->sampled.width != viewport.width || finish->sampled.height != viewport.height) {
        finish_free(finish);
        finish->sampled = target_for_scene(viewport.width, viewport.height, SCENE_FORMAT, SAMPLES);
        finish->averaged = target_for_colour(viewport.width, viewport.height, SCENE_FORMAT);
        int shrink = max_int(viewport.height / BLOOM_HEIGHT, 2);
        for (int i = 0; i < COUNT_OF(finish->small); i++) {
            finish->small[i] = target_for_colour(max_int(viewport.width / shrink, 1),
                                                 max_int(viewport.height / shrink, 1), GL_RGBA8);
        }
        glGenVertexArrays(1, &finish->no_vertices);
    }
    target_bind(&finish->sampled);
}

static void average_samples(const Finish *finish) {
    int width = finish->sampled.width;
    int height = finish->sampled.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, finish->sampled.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, finish->averaged.framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// A Gaussian blur is the same as one across followed by one down. The second pair reaches farther.
static const Target *blur_bright_parts(const Finish *finish, GLuint program) {
    static const Vec2 STEPS[] = {{0.5F, 0}, {0, 1}, {2.5F, 0}, {0, 2}}; // small pixels
    const Target *from = &finish->averaged;
    glUseProgram(program);
    for (int i = 0; i < COUNT_OF(STEPS); i++) {
        const Target *to = &finish->small[i % 2];
        target_bind(to);
        programs_bind_texture(UNIT_PICTURE, from->texture);
        shader_set_vec2(program, "stride",
                        (Vec2){STEPS[i].x / (float)to->width, STEPS[i].y / (float)to->height});
        shader_set_float(program, "threshold", i == 0 ? BLOOM_THRESHOLD : 0);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        from = to;
    }
    return from;
}

void finish_end(const Finish *finish, const Programs *programs, GLuint framebuffer,
                Viewport viewport) {
    average_samples(finish);
    glBindVertexArray(finish->no_vertices);
    const Target *bloom = blur_bright_parts(finish, programs->ids[PROGRAM_BLUR]);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glUseProgram(programs->ids[PROGRAM_BLOOM]);
    programs_bind_texture(UNIT_PICTURE, finish->averaged.texture);
    programs_bind_texture(UNIT_BLOOM, bloom->texture);
    glEnable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
}

void finish_free(Finish *finish) {
    target_free(&finish->sampled);
    target_free(&finish->averaged);
    for (int i = 0; i < COUNT_OF(finish->small); i++) {
        target_free(&finish->small[i]);
    }
    glDeleteVertexArrays(1, &finish->no_vertices);
    *finish = (Finish){0};
}
