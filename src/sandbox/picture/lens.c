#include "sandbox/picture/lens.h"

#define FIELD_OF_VIEW 0.72F // rad: a long lens, so that lengths can be compared by eye.
#define WIDE_ENOUGH                                                                                \
    1.7F           // Width over height. In a narrower view the lens widens, to keep the sides.
#define SHAFT 3.0F // Canvas units, as are the rest.
#define HEAD_LENGTH 13.0F
#define HEAD_HALF_WIDTH 6.5F
#define SHORTEST_ARROW 4.0F
#define FAR_OUT_OF_VIEW 2000.0F

Lens lens_for(const Stage *stage, Rect view, Vec3 eye, Vec3 target) {
    float scale = canvas_pixels_per_unit(stage->canvas);
    Viewport viewport = {(int)(view.x * scale),
                         stage->height - (int)ceilf(rect_bottom(view) * scale),
                         max_int((int)ceilf(view.width * scale), 1),
                         max_int((int)ceilf(view.height * scale) + 1, 1)};
    Lens lens = {camera_looking_at(eye, target, viewport), stage->canvas, view, scale};
    lens.focal_length =
        min_float(view.height, view.width / WIDE_ENOUGH) / 2 / tanf(FIELD_OF_VIEW / 2);
    lens.camera.field_of_view = 2 * atanf(view.height / 2 / lens.focal_length);
    lens.camera.near = clamp_float(vec3_distance(eye, target) / 40, 0.02F, 2);
    return lens;
}

CameraRay lens_ray(const Lens *lens, Vec2 on_canvas) {
    Vec2 in_view = vec2_sub(on_canvas, (Vec2){lens->view.x, lens->view.y});
    return camera_ray_through(&lens->camera, vec2_scale(in_view, lens->scale));
}

// The same as camera_project, which builds a matrix for each point: a trail has thousands.
bool lens_project(const Lens *lens, Vec3 point, Vec2 *on_canvas) {
    Vec3 seen = transform_to_local(lens->camera.pose, point);

    *on_canvas = vec2_add_scaled(rect_centre(lens->view), (Vec2){seen.x, -seen.y},
                                 lens->focal_length / -seen.z);
    return -seen.z > lens->camera.near &&
           rect_contains(rect_inset(lens->view, -FAR_OUT_OF_VIEW), *on_canvas);
}

Vec2 lens_flatten(const Lens *lens, Vec3 vector) {
    Vec3 seen = quat_unrotate(lens->camera.pose.rotation, vector);
    return (Vec2){seen.x, -seen.y};
}

static TextStyle label_style(Colour colour, Align align) {
    return (TextStyle){TEXT_SMALL, FONT_BOLD, align, colour, .shadow = true};
}

static void draw_arrow(Canvas *canvas, Vec2 from, Vec2 reach, float bold, Colour colour) {
    float length = vec2_length(reach);
    float head = min_float(HEAD_LENGTH, length);
    Vec2 along = vec2_unit(reach);
    Vec2 neck = vec2_add_scaled(from, along, length - head - bold / 2);
    Vec2 wing = vec2_scale(vec2_perpendicular(along), HEAD_HALF_WIDTH * head / HEAD_LENGTH + bold);
    Vec2 corners[] = {vec2_add_scaled(from, along, length + bold), vec2_add(neck, wing),
                      vec2_sub(neck, wing)};
    canvas_line(canvas, from, vec2_add(neck, along), SHAFT + bold, colour);
    canvas_polygon(canvas, corners, COUNT_OF(corners), colour);
}

void lens_arrow(const Lens *lens, Vec2 from, Vec2 reach, Colour colour, const char *label) {
    float length = vec2_length(reach);
    if (!(length >= SHORTEST_ARROW && length < FAR_OUT_OF_VIEW)) {
        return;
    }
    draw_arrow(lens->canvas, from, reach, 2, colour_with_alpha(THEME_INK, 0.7F * colour.a));
    draw_arrow(lens->canvas, from, reach, 0, colour);
    if (label != NULL) {
        Vec2 along = vec2_unit(reach);
        Align align = along.x > 0.5F ? ALIGN_LEFT : along.x < -0.5F ? ALIGN_RIGHT : ALIGN_CENTRE;
        canvas_text(lens->canvas, vec2_add_scaled(from, along, length + TEXT_SMALL * 0.7F),
                    label_style(colour, align), label);
    }
}

void lens_label(const Lens *lens, Vec3 point, float lift, Colour colour, const char *text) {
    Vec2 at;
    if (lens_project(lens, point, &at) && rect_contains(lens->view, at)) {
        canvas_text(lens->canvas, (Vec2){at.x, at.y - lift}, label_style(colour, ALIGN_CENTRE),
                    text);
    }
}
