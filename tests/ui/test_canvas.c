// Shapes, text and plots on the canvas.
#include "render/gl.h"
#include "support/test.h"
#include "ui/canvas_batch.h"
#include "ui/plot.h"

static Canvas *open_canvas(int width, int height) {
    Error error;
    Canvas *canvas = canvas_create("shaders", &error);
    ASSERT_THAT(canvas != NULL, "%s", error.message);
    canvas_begin(canvas, width, height);
    return canvas;
}

// How many pixels' worth of white there is on black, within these rows.
static double white_area(const Image *picture, int top, int bottom) {
    double area = 0;
    for (int i = top * picture->width; i < bottom * picture->width; i++) {
        area += picture->pixels[4 * i] / 255.0;
    }
    return area;
}

// At 512 x 360 a unit is half a pixel, so each area is a quarter of its formula's.
TEST(shapes_cover_the_areas_that_geometry_gives) {
    const Colour white = {1, 1, 1, 1};
    Error error;
    Offscreen *offscreen = offscreen_create(512, 360, &error);
    ASSERT_THAT(offscreen != NULL, "%s", error.message);
    Canvas *canvas = open_canvas(512, 360);
    canvas_disc(canvas, (Vec2){100, 60}, 50, white);
    canvas_slab(canvas, (Rect){100, 140, 200, 80}, white);
    canvas_polygon(canvas, (Vec2[]){{100, 250}, {300, 250}, {170, 350}}, 3, white);
    canvas_line(canvas, (Vec2){100, 380}, (Vec2){180, 440}, 8, white);
    canvas_clip(canvas, (Rect){0, 500, 40, 60});
    canvas_rect(canvas, canvas_bounds(canvas), white);
    ASSERT_THAT(canvas_draw(canvas, &error), "%s", error.message);

    Image picture = picture_read(512, 360);
    ASSERT_NEAR(white_area(&picture, 0, 60), PI * 50 * 50 / 4, 10);
    ASSERT_NEAR(white_area(&picture, 60, 120), 200 * 80 / 4.0, 10);
    ASSERT_NEAR(white_area(&picture, 120, 180), 200 * 100 / 2.0 / 4, 15);
    ASSERT_NEAR(white_area(&picture, 180, 240), 100 * 8 / 4.0, 5);
    ASSERT_NEAR(white_area(&picture, 240, 360), 40 * 60 / 4.0, 0);
    free(picture.pixels);
    canvas_destroy(canvas);
    offscreen_destroy(offscreen);
}

TEST(the_canvas_is_never_smaller_than_its_layouts) {
    const int sizes[][2] = {{16, 16}, {640, 480}, {1280, 720}, {3440, 1440}, {600, 1200}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Canvas *canvas = open_canvas(sizes[i][0], sizes[i][1]);
        Rect bounds = canvas_bounds(canvas);
        ASSERT_NEAR(min_float(bounds.width / 1024, bounds.height / 720), 1, 1e-5);
        canvas_destroy(canvas);
    }
}

static float drawn_height(Canvas *canvas, const char *text) {
    canvas->batch.vertices.count = 0;
    canvas_text(canvas, (Vec2){100, 100}, (TextStyle){.size = 40}, text);
    ck_assert_int_eq(canvas->batch.vertices.count, 6);
    return canvas->batch.vertices.items[2].position.y - canvas->batch.vertices.items[0].position.y;
}

TEST(an_accented_letter_is_one_glyph_that_is_taller_and_no_wider) {
    Canvas *canvas = open_canvas(1280, 720);
    ck_assert_float_gt(drawn_height(canvas, "É"), drawn_height(canvas, "E") + 4);
    ck_assert_float_gt(drawn_height(canvas, "Ő"), drawn_height(canvas, "O") + 4);
    ASSERT_NEAR(canvas_text_width(canvas, (TextStyle){0}, "É"),
                canvas_text_width(canvas, (TextStyle){0}, "E"), 0.01);
    canvas_destroy(canvas);
}

TEST(glyphs_are_made_again_for_a_larger_window) {
    Canvas *canvas = open_canvas(1280, 720);
    float small = drawn_height(canvas, "H");
    canvas_begin(canvas, 3840, 2160);
    float large = drawn_height(canvas, "H");
    const OverlayVertex *corners = canvas->batch.vertices.items;
    ASSERT_NEAR(large, 3 * small, 3);
    ASSERT_NEAR((corners[2].offset.y - corners[0].offset.y) * ATLAS_SIDE, large, 0.01);
    canvas_destroy(canvas);
}

TEST(long_text_is_cut_or_wrapped_to_its_room) {
    Canvas *canvas = open_canvas(1280, 720);
    TextStyle mono = {.size = 20, .font = FONT_MONO};
    float letter = canvas_text_width(canvas, mono, "m");
    float line = canvas_paragraph_height(canvas, 1000, mono, "m");
    ASSERT_NEAR(canvas_paragraph_height(canvas, 7 * letter, mono, "one two three\nx"), 3 * line,
                0.01);
    ASSERT_NEAR(canvas_paragraph_height(canvas, 0, mono, "abc"), 3 * line, 0.01);
    mono.max_width = 5.5F * letter;
    ASSERT_NEAR(canvas_text(canvas, (Vec2){0, 50}, mono, "abcdefghij"), 5 * letter, 0.01);
    canvas_destroy(canvas);
}

TEST(a_full_atlas_starts_afresh_in_the_next_frame) {
    Canvas *canvas = open_canvas(1280, 720);
    for (int size = MAX_ATLAS_EM; !canvas->atlas->full; size--) {
        canvas_text(canvas, (Vec2){0, 300}, (TextStyle){.size = (float)size}, "WM@QÑ");
    }
    canvas_begin(canvas, 1280, 720);
    ck_assert_float_gt(drawn_height(canvas, "H"), 20);
    canvas_destroy(canvas);
}

TEST(ticks_fall_on_ones_twos_and_fives) {
    ASSERT_NEAR(plot_tick_step(10, 10), 1, 1e-6);
    ASSERT_NEAR(plot_tick_step(11, 10), 2, 1e-6);
    ASSERT_NEAR(plot_tick_step(0.03F, 8), 0.005, 1e-8);
    ASSERT_NEAR(plot_tick_step(7000, 10), 1000, 1e-3);
}

TEST(a_plot_of_flat_missing_or_huge_data_draws_only_finite_shapes) {
    const Vec2 cases[][2] = {
        {{0, 5}, {1, 5}}, {{NAN, 0}, {0, INFINITY}}, {{0, -3e38F}, {0, 3e38F}}};
    Canvas *canvas = open_canvas(1280, 720);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        PlotSeries series = {"data", cases[i], 2, .dashed = true};
        plot_draw(canvas, (Rect){0, 0, 400, 300}, &(Plot){"Title", "s", "m", &series, 1});
    }
    ck_assert_int_gt(canvas->batch.vertices.count, 0);
    for (int i = 0; i < canvas->batch.vertices.count; i++) {
        Vec2 at = canvas->batch.vertices.items[i].position;
        ASSERT_THAT(isfinite(at.x) && isfinite(at.y), "vertex %d is not finite", i);
    }
    canvas_destroy(canvas);
}
