// Line plots, and the one projection that every map uses.
#include "ui/plot.h"

#include "base/memory.h"

// ---- Line plots

enum { UNITS_PER_X_TICK = 70, UNITS_PER_Y_TICK = 22, LINE_ROOM = 19, AXIS_ROOM = 54, MARGIN = 8 };

#define CURVE_THICKNESS 1.8F
#define DASH_LENGTH 6.0F

static const TextStyle NUMBERS = {.size = TEXT_SMALL - 2};

// The rectangle that the curves fill, and the values at its corners.
typedef struct PlotAxes {
    Rect box;
    Vec2 low, high;
} PlotAxes;

float plot_tick_step(float span, int max_ticks) {
    static const float MULTIPLES[] = {1, 2, 5};
    const float rounding = 0.9999F;
    float min_size = span / (float)max_int(max_ticks, 1);
    float power = powf(10, floorf(log10f(min_size)));
    for (int i = 0; i < COUNT_OF(MULTIPLES); i++) {
        if (MULTIPLES[i] * power >= min_size * rounding) {
            return MULTIPLES[i] * power;
        }
    }
    return 10 * power;
}

static bool is_finite(Vec2 point) {
    return isfinite(point.x) && isfinite(point.y);
}

// Adds a margin, and gives an empty or nearly flat range enough width for its ticks to differ.
static void widen(float *low, float *high, float margin_fraction) {
    const float finest = 1e-3F;
    if (!isfinite(*high - *low)) {
        *low = *high = 0;
    }
    float size = max_float(fabsf(*low), fabsf(*high));
    float min_size = size > 1e-20F ? size * finest : 1;
    float margin = max_float((*high - *low) * margin_fraction, (min_size - (*high - *low)) / 2);
    *low -= margin;
    *high += margin;
}

static PlotAxes fit_axes(const Plot *plot, Rect box) {
    Vec2 low = {INFINITY, INFINITY};
    Vec2 high = {-INFINITY, -INFINITY};
    for (int s = 0; s < plot->series_count; s++) {
        for (int i = 0; i < plot->series[s].count; i++) {
            Vec2 point = plot->series[s].points[i];
            if (is_finite(point)) {
                low = (Vec2){min_float(low.x, point.x), min_float(low.y, point.y)};
                high = (Vec2){max_float(high.x, point.x), max_float(high.y, point.y)};
            }
        }
    }
    widen(&low.x, &high.x, 0);
    widen(&low.y, &high.y, 0.06F);
    bool x_given = plot->low.x < plot->high.x;
    bool y_given = plot->low.y < plot->high.y;
    return (PlotAxes){box,
                      {x_given ? plot->low.x : low.x, y_given ? plot->low.y : low.y},
                      {x_given ? plot->high.x : high.x, y_given ? plot->high.y : high.y}};
}

// A point far outside is brought near, so that the line to it stays short.
static Vec2 place(const PlotAxes *axes, Vec2 value) {
    float across = clamp_float((value.x - axes->low.x) / (axes->high.x - axes->low.x), -4, 5);
    float up = clamp_float((value.y - axes->low.y) / (axes->high.y - axes->low.y), -4, 5);
    return (Vec2){axes->box.x + across * axes->box.width,
                  rect_bottom(axes->box) - up * axes->box.height};
}

// The `index`th multiple of `step` from `low` on.
static float tick_value(float low, float step, int index) {
    return (ceilf(low / step) + (float)index) * step + 0; // Adding 0 turns -0 into 0.
}

static void draw_ticks(Canvas *canvas, const PlotAxes *axes) {
    Rect box = axes->box;
    TextStyle style = NUMBERS;
    style.colour = THEME_DIM;
    int max_ticks = max_int((int)box.width / UNITS_PER_X_TICK, 2);
    float step = plot_tick_step(axes->high.x - axes->low.x, max_ticks);
    style.align = ALIGN_CENTRE;
    for (int i = 0; i <= max_ticks && tick_value(axes->low.x, step, i) <= axes->high.x; i++) {
        float value = tick_value(axes->low.x, step, i);
        float x = place(axes, (Vec2){value, 0}).x;
        canvas_rect(canvas, (Rect){x, box.y, 1, box.height}, THEME_WELL);
        canvas_textf(canvas, (Vec2){x, rect_bottom(box) + 10}, style, "%.5g", (double)value);
    }
    max_ticks = max_int((int)box.height / UNITS_PER_Y_TICK, 4);
    step = plot_tick_step(axes->high.y - axes->low.y, max_ticks);
    style.align = ALIGN_RIGHT;
    for (int i = 0; i <= max_ticks && tick_value(axes->low.y, step, i) <= axes->high.y; i++) {
        float value = tick_value(axes->low.y, step, i);
        float y = place(axes, (Vec2){0, value}).y;
        canvas_rect(canvas, (Rect){box.x, y, box.width, 1}, THEME_WELL);
        canvas_textf(canvas, (Vec2){box.x - 5, y}, style, "%.5g", (double)value);
    }
}

static void draw_dashes(Canvas *canvas, const Vec2 *points, int count, Colour colour) {
    float left = DASH_LENGTH; // Of this dash or gap.
    bool inked = true;
    for (int i = 1; i < count; i++) {
        Vec2 from = points[i - 1];
        Vec2 along = vec2_unit(vec2_sub(points[i], from));
        for (float length = vec2_distance(from, points[i]); length > 0;) {
            float step = min_float(left, length);
            Vec2 to = vec2_add_scaled(from, along, step);
            if (inked) {
                canvas_line(canvas, from, to, CURVE_THICKNESS, colour);
            }
            from = to;
            length -= step;
            left -= step;
            if (left <= 0) {
                inked = !inked;
                left = DASH_LENGTH;
            }
        }
    }
}

static void draw_curve(Canvas *canvas, const Plot *plot, int index, const Vec2 *points, int count) {
    const Colour picks[] = {THEME_ACCENT, THEME_GOLD, THEME_HOT, THEME_GOOD, THEME_TEXT, THEME_BAD};
    const PlotSeries *series = &plot->series[index];
    Colour colour = series->colour.a > 0 ? series->colour : picks[index % COUNT_OF(picks)];
    if (series->dashed) {
        draw_dashes(canvas, points, count, colour);
    } else {
        canvas_polyline(canvas, points, count, CURVE_THICKNESS, colour);
    }
}

// Points too close to tell apart are passed over: a minute of ticks is far more than the pixels.
static void draw_series(Canvas *canvas, const PlotAxes *axes, const Plot *plot, int index) {
    const float min_spacing = 2;
    const PlotSeries *series = &plot->series[index];
    Vec2Array points = {0};
    for (int i = 0; i < series->count; i++) {
        if (!is_finite(series->points[i])) {
            continue;
        }
        Vec2 point = place(axes, series->points[i]);
        if (points.count == 0 || i == series->count - 1 ||
            vec2_distance(point, ARRAY_LAST(&points)) >= min_spacing) {
            ARRAY_PUSH(&points, point);
        }
    }
    draw_curve(canvas, plot, index, points.items, points.count);
    ARRAY_FREE(&points);
}

// Takes as many rows off the top of `area` as the names need.
static void draw_legend(Canvas *canvas, Rect *area, const Plot *plot) {
    const float sample = 3 * DASH_LENGTH;
    Rect row = {0};
    for (int i = 0; i < plot->series_count; i++) {
        const char *name = plot->series[i].name;
        if (name == NULL) {
            continue;
        }
        float width = canvas_text_width(canvas, NUMBERS, name) + MARGIN;
        if (sample + width > row.width) {
            row = rect_cut_top(area, LINE_ROOM);
        }
        Rect mark = rect_cut_left(&row, sample + MARGIN / 2.0F);
        float y = rect_centre(mark).y;
        draw_curve(canvas, plot, i, (Vec2[]){{mark.x, y}, {mark.x + sample, y}}, 2);
        canvas_text_in(canvas, rect_cut_left(&row, min_float(width, row.width)), NUMBERS, name);
    }
}

// Returns the room that is left for the axes.
static Rect draw_words(Canvas *canvas, Rect area, const Plot *plot) {
    TextStyle label = {.size = NUMBERS.size, .colour = THEME_DIM};
    if (plot->title != NULL) {
        TextStyle title = {.size = TEXT_SMALL, .font = FONT_BOLD};
        canvas_text_in(canvas, rect_cut_top(&area, LINE_ROOM), title, plot->title);
    }
    draw_legend(canvas, &area, plot);
    if (plot->y_label != NULL) {
        canvas_text_in(canvas, rect_cut_top(&area, LINE_ROOM), label, plot->y_label);
    }
    if (plot->x_label != NULL) {
        label.align = ALIGN_RIGHT;
        canvas_text_in(canvas, rect_cut_bottom(&area, label.size), label, plot->x_label);
    }
    return area;
}

void plot_draw(Canvas *canvas, Rect area, const Plot *plot) {
    canvas_rect(canvas, area, THEME_PANEL);
    Rect box = draw_words(canvas, rect_inset(area, MARGIN), plot);
    rect_cut_left(&box, AXIS_ROOM - MARGIN);
    rect_cut_right(&box, MARGIN);
    rect_cut_top(&box, MARGIN / 2.0F);
    rect_cut_bottom(&box, LINE_ROOM);
    if (box.width <= 0 || box.height <= 0) {
        return;
    }
    PlotAxes axes = fit_axes(plot, box);
    draw_ticks(canvas, &axes);
    canvas_outline(canvas, box, 1, colour_with_alpha(THEME_DIM, 0.5F));

    Rect outer_clip = canvas_clip(canvas, box);
    canvas_clip(canvas, rect_intersection(outer_clip, box));
    for (int i = 0; i < plot->series_count; i++) {
        draw_series(canvas, &axes, plot, i);
    }
    if (plot->has_cursor) {
        float x = place(&axes, (Vec2){plot->cursor, 0}).x;
        canvas_rect(canvas, (Rect){x, box.y, 1, box.height}, THEME_TEXT);
    }
    canvas_clip(canvas, outer_clip);
}

// ---- Maps

#define MIN_ZOOM 0.01F // Canvas units to a metre.
#define MAX_ZOOM 20.0F
#define MAP_BORDER 44.0F // Canvas units.

// canvas point = middle of the area + zoom (point in plan - centre)
Vec2 map_to_canvas(const MapProjection *map, Vec3 point) {
    Vec2 from_centre = vec2_sub(vec3_to_plan(point), map->centre);
    return vec2_add_scaled(rect_centre(map->area), from_centre, map->zoom);
}

Vec2 map_to_plan(const MapProjection *map, Vec2 on_canvas) {
    return vec2_add_scaled(map->centre, vec2_sub(on_canvas, rect_centre(map->area)), 1 / map->zoom);
}

void map_frame(MapProjection *map, Aabb box) {
    Rect room = rect_inset(map->area, MAP_BORDER);
    Vec3 size = aabb_size(box);
    map->centre = vec3_to_plan(aabb_centre(box));
    map->zoom =
        clamp_float(min_float(room.width / size.x, room.height / size.z), MIN_ZOOM, MAX_ZOOM);
}

void map_zoom(MapProjection *map, Vec2 pivot, float factor) {
    Vec2 before = map_to_plan(map, pivot);
    map->zoom = clamp_float(map->zoom * factor, MIN_ZOOM, MAX_ZOOM);
    map->centre = vec2_add(map->centre, vec2_sub(before, map_to_plan(map, pivot)));
}

void map_pan(MapProjection *map, Vec2 motion) {
    map->centre = vec2_add_scaled(map->centre, motion, -1 / map->zoom);
}

void map_reveal(MapProjection *map, Vec3 point) {
    if (!rect_contains(rect_inset(map->area, MAP_BORDER / 2), map_to_canvas(map, point))) {
        map->centre = vec3_to_plan(point);
    }
}
