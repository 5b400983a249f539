// The canvas: collecting flat shapes, and drawing them in one batch.
#include "render/gl.h"
#include "render/shader.h"
#include "ui/canvas_batch.h"

#include <assert.h>

// ---- Batch

#define SMALLEST_CANVAS ((Vec2){1024, 720}) // Units.

Canvas *canvas_create(const char *shader_folder, Error *error) {
    Fonts *fonts = fonts_load(error);
    if (fonts == NULL) {
        return NULL;
    }
    Canvas *canvas = NEW(Canvas, 1);
    canvas->shader_folder = memory_copy_text(shader_folder);
    canvas->fonts = fonts;
    canvas->atlas = NEW(GlyphAtlas, 1);
    canvas_begin(canvas, (int)SMALLEST_CANVAS.x, (int)SMALLEST_CANVAS.y);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (canvas == NULL) {
        return;
    }
    batch_free_objects(&canvas->gl);
    ARRAY_FREE(&canvas->vertices);
    ARRAY_FREE(&canvas->runs);
    fonts_free(canvas->fonts);
    free(canvas->atlas);
    free(canvas->shader_folder);
    free(canvas);
}

float canvas_scale_for(int width, int height) {
    return min_float((float)width / SMALLEST_CANVAS.x, (float)height / SMALLEST_CANVAS.y);
}

void canvas_begin(Canvas *canvas, int width, int height) {
    width = max_int(width, 1);
    height = max_int(height, 1);
    bool rescaled =
        canvas_scale_for(width, height) != canvas_scale_for(canvas->width, canvas->height);
    if (canvas->atlas->full || (rescaled && canvas->atlas->glyph_count > 0)) {
        atlas_empty(canvas->atlas);
    }
    canvas->width = width;
    canvas->height = height;
    canvas->vertices.count = 0;
    canvas->runs.count = 0;
    canvas_zoom(canvas, 1);
}

void canvas_zoom(Canvas *canvas, float zoom) {
    canvas->scale = zoom * canvas_scale_for(canvas->width, canvas->height);
    canvas_clip(canvas, canvas_bounds(canvas));
}

Rect canvas_bounds(const Canvas *canvas) {
    return (Rect){0, 0, (float)canvas->width / canvas->scale,
                  (float)canvas->height / canvas->scale};
}

float canvas_pixels_per_unit(const Canvas *canvas) {
    return canvas->scale;
}

Rect canvas_clip(Canvas *canvas, Rect area) {
    Rect before = canvas->clip;
    canvas->clip = area;
    Rect pixels = batch_snap(canvas, rect_intersection(area, canvas_bounds(canvas)));
    ARRAY_PUSH(&canvas->runs, (ClipRun){canvas->vertices.count, pixels});
    return before;
}

void batch_quad(Canvas *canvas, const CanvasVertex corners[4]) {
    static const int ORDER[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < COUNT_OF(ORDER); i++) {
        ARRAY_PUSH(&canvas->vertices, corners[ORDER[i]]);
    }
}

static float snap_length(float start, float length, float scale) {
    float pixels = roundf((start + length) * scale) - roundf(start * scale);
    return length > 0 ? max_float(pixels, 1) : 0;
}

Rect batch_snap(const Canvas *canvas, Rect rect) {
    float scale = canvas->scale;
    return (Rect){roundf(rect.x * scale), roundf(rect.y * scale),
                  snap_length(rect.x, rect.width, scale), snap_length(rect.y, rect.height, scale)};
}

// ---- Shapes

enum { MAX_CORNERS = 64, VERTICES_PER_QUAD = 6 };

#define SOFT_EDGE 1.0F // Pixels added round a shape, for its edge to fade in.

static CanvasVertex solid(Vec2 pixel, Colour colour) {
    return (CanvasVertex){.position = pixel, .half_width = SHAPE_SOLID, .colour = colour};
}

void canvas_fade_across(Canvas *canvas, Rect rect, Colour left, Colour right) {
    Rect box = batch_snap(canvas, rect);
    batch_quad(canvas, (CanvasVertex[]){
                           solid((Vec2){box.x, box.y}, left),
                           solid((Vec2){rect_right(box), box.y}, right),
                           solid((Vec2){rect_right(box), rect_bottom(box)}, right),
                           solid((Vec2){box.x, rect_bottom(box)}, left),
                       });
}

void canvas_rect(Canvas *canvas, Rect rect, Colour colour) {
    canvas_fade_across(canvas, rect, colour, colour);
}

void canvas_outline(Canvas *canvas, Rect rect, float thickness, Colour colour) {
    canvas_rect(canvas, rect_cut_top(&rect, thickness), colour);
    canvas_rect(canvas, rect_cut_bottom(&rect, thickness), colour);
    canvas_rect(canvas, rect_cut_left(&rect, thickness), colour);
    canvas_rect(canvas, rect_cut_right(&rect, thickness), colour);
}

int canvas_reserve_rect(Canvas *canvas) {
    canvas_rect(canvas, (Rect){0}, (Colour){0});
    return canvas->vertices.count - VERTICES_PER_QUAD;
}

void canvas_fill_reserved(Canvas *canvas, int reserved, Rect rect, Colour colour) {
    int count = canvas->vertices.count;
    canvas->vertices.count = reserved;
    canvas_rect(canvas, rect, colour);
    canvas->vertices.count = count;
}

void canvas_slab(Canvas *canvas, Rect rect, Colour colour) {
    canvas_slab_fade(canvas, rect, colour, colour);
}

void canvas_slab_fade(Canvas *canvas, Rect rect, Colour left, Colour right) {
    if (rect.width <= 0) {
        return;
    }
    Rect box = batch_snap(canvas, rect);
    float middle = rect_centre(rect).x * canvas->scale;
    float half_width = rect.width / 2 * canvas->scale;
    float reach = half_width + SOFT_EDGE;
    float lean = CANVAS_LEAN * box.height / 2;
    float bottom = rect_bottom(box);
    batch_quad(canvas, (CanvasVertex[]){
                           {{middle + lean - reach, box.y}, {-reach, 0}, 0, half_width, left},
                           {{middle + lean + reach, box.y}, {reach, 0}, 0, half_width, right},
                           {{middle - lean + reach, bottom}, {reach, 0}, 0, half_width, right},
                           {{middle - lean - reach, bottom}, {-reach, 0}, 0, half_width, left},
                       });
}

void canvas_ring(Canvas *canvas, Vec2 centre, float radius, float thickness, Colour colour) {
    static const Vec2 CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    CanvasVertex corners[4];
    float half_width = thickness / 2 * canvas->scale;
    for (int i = 0; i < 4; i++) {
        Vec2 offset = vec2_scale(CORNERS[i], radius * canvas->scale + half_width + SOFT_EDGE);
        corners[i] = (CanvasVertex){vec2_add_scaled(offset, centre, canvas->scale), offset,
                                    radius * canvas->scale, half_width, colour};
    }
    batch_quad(canvas, corners);
}

void canvas_disc(Canvas *canvas, Vec2 centre, float radius, Colour colour) {
    canvas_ring(canvas, centre, 0, 2 * radius, colour);
}

// The step from a corner that moves both of its sides out by 1, kept short at a sharp corner.
static Vec2 mitre(Vec2 before, Vec2 corner, Vec2 after) {
    const float least_squared = 0.25F;
    Vec2 in = vec2_unit(vec2_sub(corner, before));
    Vec2 out = vec2_unit(vec2_sub(after, corner));
    bool is_end = vec2_dot(in, in) == 0 || vec2_dot(out, out) == 0;
    Vec2 mean = vec2_scale(vec2_perpendicular(vec2_add(in, out)), is_end ? 1 : 0.5F);
    return vec2_scale(mean, 1 / max_float(vec2_dot(mean, mean), least_squared));
}

void canvas_polyline(Canvas *canvas, const Vec2 *points, int count, float thickness,
                     Colour colour) {
    float half_width = max_float(thickness * canvas->scale, 1) / 2;
    float reach = half_width + SOFT_EDGE;
    CanvasVertex corners[4] = {0};
    for (int i = 0; i < count; i++) {
        Vec2 side = mitre(points[max_int(i - 1, 0)], points[i], points[min_int(i + 1, count - 1)]);
        Vec2 at = vec2_scale(points[i], canvas->scale);
        corners[0] = corners[3];
        corners[1] = corners[2];
        corners[2] =
            (CanvasVertex){vec2_add_scaled(at, side, reach), {reach, 0}, 0, half_width, colour};
        corners[3] =
            (CanvasVertex){vec2_add_scaled(at, side, -reach), {-reach, 0}, 0, half_width, colour};
        if (i > 0) {
            batch_quad(canvas, corners);
        }
    }
}

void canvas_line(Canvas *canvas, Vec2 from, Vec2 to, float thickness, Colour colour) {
    canvas_polyline(canvas, (Vec2[]){from, to}, 2, thickness, colour);
}

// 1 where the mitres point inward, and -1 where they point outward: the sign of the area.
static float winding(const Vec2 *corners, int count) {
    float area = 0;
    for (int i = 0; i < count; i++) {
        area += vec2_cross(corners[i], corners[(i + 1) % count]);
    }
    return sign_of(area);
}

// A solid fan, and round it a fringe one pixel wide that fades out.
void canvas_polygon(Canvas *canvas, const Vec2 *corners, int count, Colour colour) {
    assert(count <= MAX_CORNERS);
    CanvasVertex inner[MAX_CORNERS];
    CanvasVertex outer[MAX_CORNERS];
    float inward = winding(corners, count) * SOFT_EDGE / 2;
    for (int i = 0; i < count; i++) {
        Vec2 side = mitre(corners[wrap_int(i - 1, count)], corners[i], corners[(i + 1) % count]);
        Vec2 at = vec2_scale(corners[i], canvas->scale);
        inner[i] = solid(vec2_add_scaled(at, side, inward), colour);
        outer[i] = solid(vec2_add_scaled(at, side, -inward), colour_with_alpha(colour, 0));
    }
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        batch_quad(canvas, (CanvasVertex[]){inner[i], inner[next], outer[next], outer[i]});
        if (i > 0 && next > 0) {
            ARRAY_PUSH(&canvas->vertices, inner[0]);
            ARRAY_PUSH(&canvas->vertices, inner[i]);
            ARRAY_PUSH(&canvas->vertices, inner[next]);
        }
    }
}

void canvas_pointer(Canvas *canvas, Vec2 centre, Vec2 reach, Colour colour) {
    const float tail = 0.7F;
    const float spread = 0.85F;
    Vec2 base = vec2_add_scaled(centre, reach, -tail);
    Vec2 side = vec2_scale(vec2_perpendicular(reach), spread);
    Vec2 corners[] = {vec2_add(centre, reach), vec2_add(base, side), vec2_sub(base, side)};
    canvas_polygon(canvas, corners, COUNT_OF(corners), colour);
}

// ---- Draw
// The only part of the canvas that speaks to GL.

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

static void upload_new_glyphs(GlyphAtlas *atlas) {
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
