#include "render/gl/buffers/vertices.h"

void vertex_layout_apply(const VertexLayout *layout, int first) {
    for (int i = 0; i < layout->attribute_count; i++) {
        Attribute attribute = layout->attributes[i];
        GLuint location = (GLuint)(layout->first_location + i);
        size_t offset = (size_t)first * layout->size + attribute.offset;
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location, attribute.floats, GL_FLOAT, GL_FALSE, (GLsizei)layout->size,
                              (const void *)offset);
        glVertexAttribDivisor(location, layout->divisor);
    }
}

VertexBuffer vertex_buffer_create(const VertexLayout *layout) {
    VertexBuffer buffer = {.vertex_size = layout->size};
    glGenVertexArrays(1, &buffer.array);
    glGenBuffers(1, &buffer.buffer);
    glBindVertexArray(buffer.array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer.buffer);
    vertex_layout_apply(layout, 0);
    return buffer;
}

void vertex_buffer_fill(const VertexBuffer *buffer, const void *vertices, int count, GLenum usage) {
    glBindVertexArray(buffer->array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(buffer->vertex_size * (size_t)count), vertices,
                 usage);
}

void vertex_buffer_free(VertexBuffer *buffer) {
    glDeleteVertexArrays(1, &buffer->array);
    glDeleteBuffers(1, &buffer->buffer);
    *buffer = (VertexBuffer){0};
}
