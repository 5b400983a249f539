// The only part of the canvas that speaks to GL.
#include "render/gl/shader.h"
#include "render/gl/texture.h"
#include "ui/canvas/batch.h"

static void describe_attribute(GLuint index, int floats, const void *offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, floats, GL_FLOAT, GL_FALSE, sizeof(CanvasVertex), offset);
}

static bool create_objects(Canvas *canvas, Error *error) {
    CanvasObjects *gl = &canvas->gl;
    gl->program = shader_load((ShaderFiles){canvas->shader_folder, "ui.vert", "ui.frag"}, error);
    if (gl->program == 0) {
        return false;
    }
    gl->texture =
        texture_from_mask(canvas->atlas->pixels, ATLAS_SIDE, ATLAS_SIDE, (TextureOptions){0});
    glGenVertexArrays(1, &gl->vertex_array);
    glGenBuffers(1, &gl->buffer);
    glBindVertexArray(gl->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->buffer);
    describe_attribute(0, 2, (const void *)offsetof(CanvasVertex, position));
    describe_attribute(1, 4, (const void *)offsetof(CanvasVertex, offset));
    describe_attribute(2, 4, (const void *)offsetof(CanvasVertex, colour));
    return true;
}

void batch_free_objects(CanvasObjects *objects) {
    if (objects->program != 0) {
        glDeleteProgram(objects->program);
        glDeleteTextures(1, &objects->texture);
        glDeleteBuffers(1, &objects->buffer);
        glDeleteVertexArrays(1, &objects->vertex_array);
    }
}

static void upload_new_glyphs(Atlas *atlas) {
    int end = min_int(atlas->row_y + atlas->row_height + 1, ATLAS_SIDE);
    int start = atlas->unchanged_rows;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, start, ATLAS_SIDE, end - start, GL_RED, GL_UNSIGNED_BYTE,
                    &atlas->pixels[start * ATLAS_SIDE]);
    atlas->unchanged_rows = atlas->row_y;
    atlas->changed = false;
}

static void draw_runs(const Canvas *canvas) {
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < canvas->runs.count; i++) {
        const ClipRun *run = &canvas->runs.items[i];
        int end = i + 1 < canvas->runs.count ? run[1].first : canvas->vertices.count;
        if (end > run->first) {
            glScissor((int)run->area.x, canvas->height - (int)rect_bottom(run->area),
                      (int)run->area.width, (int)run->area.height);
            glDrawArrays(GL_TRIANGLES, run->first, end - run->first);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

bool canvas_draw(Canvas *canvas, Error *error) {
    if (canvas->gl.program == 0 && !create_objects(canvas, error)) {
        return false;
    }
    glUseProgram(canvas->gl.program);
    shader_set_vec2(canvas->gl.program, "picture_size",
                    (Vec2){(float)canvas->width, (float)canvas->height});
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, canvas->gl.texture);
    if (canvas->atlas->changed) {
        upload_new_glyphs(canvas->atlas);
    }
    glBindVertexArray(canvas->gl.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->gl.buffer);
    glBufferData(GL_ARRAY_BUFFER, canvas->vertices.count * (GLsizeiptr)sizeof(CanvasVertex),
                 canvas->vertices.items, GL_STREAM_DRAW);

    glViewport(0, 0, canvas->width, canvas->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_runs(canvas);
    glDisable(GL_BLEND);
    return true;
}
