#include "ui/canvas/batch.h"

#include <assert.h>

enum { MOST_CORNERS = 64, VERTICES_PER_QUAD = 6 };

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
    assert(count <= MOST_CORNERS);
    CanvasVertex inner[MOST_CORNERS];
    CanvasVertex outer[MOST_CORNERS];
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
