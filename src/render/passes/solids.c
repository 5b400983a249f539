#include "render/passes/solids.h"

#include "render/mesh/mesh_data.h"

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
