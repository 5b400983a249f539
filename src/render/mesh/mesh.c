#include "render/gl/texture.h"
#include "render/mesh/mesh_data.h"
#include "render/mesh/shapes.h"

#define MODEL_GLOSS 0.85F
#define SPIN_CONTRAST 0.3F      // How much darker alternate patches of a ball are.
#define COARSE_BALL_BELOW 14.0F // pixels of radius

enum { FINE_BALL_DETAIL = 5, COARSE_BALL_DETAIL = 2 };

static const Attribute ATTRIBUTES[MESH_ATTRIBUTES] = {
    ATTRIBUTE(MeshVertex, position),     ATTRIBUTE(MeshVertex, normal),
    ATTRIBUTE(MeshVertex, uv),           ATTRIBUTE(MeshVertex, pattern),
    ATTRIBUTE(MeshVertex, paint.colour), {offsetof(MeshVertex, paint.tinted), 4},
};

static const VertexLayout LAYOUT = {ATTRIBUTES, MESH_ATTRIBUTES, sizeof(MeshVertex)};

static void upload(Mesh *mesh, const MeshBuilder *builder) {
    mesh->bounds = builder->vertices.count > 0 ? AABB_EMPTY : (Aabb){0};
    for (int i = 0; i < builder->vertices.count; i++) {
        mesh->bounds = aabb_include(mesh->bounds, builder->vertices.items[i].position);
    }
    mesh->vertices = vertex_buffer_create(&LAYOUT);
    vertex_buffer_fill(&mesh->vertices, builder->vertices.items, builder->vertices.count,
                       GL_STATIC_DRAW);
    glGenBuffers(1, &mesh->corners);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->corners);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, builder->corners.count * (GLsizeiptr)sizeof(int),
                 builder->corners.items, GL_STATIC_DRAW);
    glBindVertexArray(0);
}

// Makes a part of the corners that are in no part yet. Parts with no texture run together.
static void end_part(Mesh *mesh, const MeshBuilder *builder, GLuint texture) {
    MeshPart *last = mesh->parts.count > 0 ? &ARRAY_LAST(&mesh->parts) : NULL;
    int first = last != NULL ? last->first_corner + last->corner_count : 0;
    int count = builder->corners.count - first;
    if (last != NULL && last->texture == 0 && texture == 0) {
        last->corner_count += count;
    } else if (count > 0 || texture != 0) {
        ARRAY_PUSH(&mesh->parts, (MeshPart){first, count, texture});
    }
}

Mesh *mesh_from_builder(const MeshBuilder *builder) {
    Mesh *mesh = NEW(Mesh, 1);
    end_part(mesh, builder, 0);
    upload(mesh, builder);
    return mesh;
}

Mesh *mesh_finish(MeshBuilder *builder) {
    Mesh *mesh = mesh_from_builder(builder);
    builder_free(builder);
    return mesh;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static Paint paint_of(const ModelPart *part) {
    float glow = max_float(part->glow.r, max_float(part->glow.g, part->glow.b));
    return (Paint){.colour = colour_lerp(part->colour, part->glow, min_float(glow, 1)),
                   .tinted = starts_with(part->material, "tint"),
                   .accented = starts_with(part->material, "accent"),
                   .glow = glow,
                   .gloss = MODEL_GLOSS};
}

static void add_model_part(MeshBuilder *builder, const ModelPart *part) {
    Paint paint = paint_of(part);
    int first = builder->vertices.count;
    for (int i = 0; i < part->vertices.count; i++) {
        const ModelVertex *vertex = &part->vertices.items[i];
        builder->paint = paint;
        builder->paint.colour = colour_mul(paint.colour, vertex->colour);
        builder_vertex(builder, vertex->position, vertex->normal, vertex->uv);
    }
    for (int i = 0; i < part->corners.count; i++) {
        ARRAY_PUSH(&builder->corners, first + part->corners.items[i]);
    }
}

Mesh *mesh_from_model(const Model *model) {
    const TextureOptions options = {.repeats = true, .mipmaps = true};
    Mesh *mesh = NEW(Mesh, 1);
    MeshBuilder builder = builder_start();
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        add_model_part(&builder, part);
        bool textured = part->texture.pixels != NULL;
        end_part(mesh, &builder, textured ? texture_from_image(&part->texture, options) : 0);
    }
    upload(mesh, &builder);
    builder_free(&builder);
    return mesh;
}

Mesh *mesh_from_triangles(const TriangleList *triangles) {
    MeshBuilder builder = builder_start();
    builder_triangle_list(&builder, triangles);
    return mesh_finish(&builder);
}

Mesh *mesh_box(void) {
    MeshBuilder builder = builder_start();
    builder_box(&builder, VEC3_ZERO, (Vec3){1, 1, 1});
    return mesh_finish(&builder);
}

Mesh *mesh_sphere(void) {
    return mesh_capsule(1, 0);
}

Mesh *mesh_capsule(float radius, float length) {
    MeshBuilder fine = builder_start();
    MeshBuilder coarse = builder_start();
    builder_capsule(&fine, radius, length, FINE_BALL_DETAIL, SPIN_CONTRAST);
    builder_capsule(&coarse, radius, length, COARSE_BALL_DETAIL, SPIN_CONTRAST);
    Mesh *mesh = mesh_finish(&fine);
    mesh_set_coarser(mesh, mesh_finish(&coarse), COARSE_BALL_BELOW);
    return mesh;
}

void mesh_set_coarser(Mesh *mesh, Mesh *coarser, float radius_in_pixels) {
    mesh_destroy(mesh->coarser);
    mesh->coarser = coarser;
    mesh->coarser_below = radius_in_pixels;
}

Aabb mesh_bounds(const Mesh *mesh) {
    return mesh->bounds;
}

void mesh_destroy(Mesh *mesh) {
    if (mesh == NULL) {
        return;
    }
    mesh_destroy(mesh->coarser);
    for (int i = 0; i < mesh->parts.count; i++) {
        glDeleteTextures(1, &mesh->parts.items[i].texture);
    }
    ARRAY_FREE(&mesh->parts);
    glDeleteBuffers(1, &mesh->corners);
    vertex_buffer_free(&mesh->vertices);
    free(mesh);
}
