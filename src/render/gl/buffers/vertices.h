// Vertices in GL's memory, and the description of a struct's fields that lets a shader read them.
#pragma once

#include <GL/glew.h>

#include <stddef.h>

// A field of one to four floats.
typedef struct Attribute {
    size_t offset; // bytes
    int floats;
} Attribute;

#define ATTRIBUTE(Type, field)                                                                     \
    { offsetof(Type, field), (int)(sizeof((Type *)0)->field / sizeof(float)) }

// The attributes take the shader's locations in order, from `first_location`.
typedef struct VertexLayout {
    const Attribute *attributes;
    int attribute_count;
    size_t size; // bytes of one struct
    int first_location;
    GLuint divisor; // 0 if each vertex has its own struct, 1 if each instance has.
} VertexLayout;

typedef struct VertexBuffer {
    GLuint array, buffer;
    size_t vertex_size; // bytes
} VertexBuffer;

// Points the bound vertex array at the bound buffer, from its struct number `first`.
void vertex_layout_apply(const VertexLayout *layout, int first);

// Both leave it bound, ready to draw.
VertexBuffer vertex_buffer_create(const VertexLayout *layout);
void vertex_buffer_fill(const VertexBuffer *buffer, const void *vertices, int count, GLenum usage);

void vertex_buffer_free(VertexBuffer *buffer);
