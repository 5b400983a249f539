#include "render/passes/finish.h"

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
