// The lesson's curves beside their theory and error, or else the plots of one body.
#include "ui/plot.h"
#include "workbench/sandbox/sandbox_state.h"

enum { MAX_POINTS = 700, MAX_SERIES = 3 * MAX_SCENE_CURVES, MAX_PLOTS = 4, TITLE_SIZE = 200 };

#define ERROR_FRACTION 0.36F // Of a plot's height.

// What one series takes from a row of a record.
typedef enum Take {
    TAKE_MEASURED,
    TAKE_THEORY,
    TAKE_ERROR,
    TAKE_X,
    TAKE_Y,
    TAKE_Z,
    TAKE_SPEED,
    TAKE_ENERGY,
    TAKE_MOMENTUM,
} Take;

typedef struct Chart {
    const Sandbox *sandbox;
    PlotSeries series[MAX_SERIES + 1];
    Vec2 *points[MAX_SERIES];
    int count;
} Chart;

// `subject` is a curve for the first three, and a body for the rest.
static float take(const Measurements *record, int row, Take what, int subject) {
    if (what <= TAKE_ERROR) {
        CurveReading reading = record_reading(record, row, subject);
        const float values[] = {reading.measured, reading.theory,
                                reading.measured - reading.theory};
        return values[what];
    }
    BodySample sample = record_sample(record, row, subject);
    const float values[] = {sample.position.x, sample.position.y, sample.position.z,
                            sample.speed,      sample.energy,     sample.momentum};
    return values[what - TAKE_X];
}

static void add_series(Chart *chart, const Measurements *record, Take what, int subject,
                       PlotSeries look) {
    int stride = record->rows.count / MAX_POINTS + 1;
    Vec2 *points = NEW(Vec2, MAX_POINTS + 1);
    for (int row = 0; row < record->rows.count; row += stride) {
        points[look.count++] =
            (Vec2){record->rows.items[row].time, take(record, row, what, subject)};
    }
    look.points = chart->points[chart->count] = points;
    chart->series[chart->count++] = look;
}

static void add_run(Chart *chart, Take what, int subject, const char *name, Colour colour) {
    const History *history = &chart->sandbox->session.history;
    if (history->ghost.rows.count > 0 && what != TAKE_ERROR) {
        PlotSeries earlier = {chart->count == 0 ? "earlier run" : NULL,
                              .colour =
                                  colour_with_alpha(colour_lerp(colour, THEME_DIM, 0.6F), 0.55F)};
        add_series(chart, &history->ghost, what, subject, earlier);
    }
    add_series(chart, &history->record, what, subject, (PlotSeries){name, .colour = colour});
}

// Empties the chart.
static void draw_chart(Chart *chart, Rect area, const char *title, const char *note) {
    const History *history = &chart->sandbox->session.history;
    const SceneWorld *world = history->world;
    float start = history->record.rows.count > 0 ? history->record.rows.items[0].time : 0;
    float end = history->record.rows.count > 0 ? ARRAY_LAST(&history->record.rows).time : 0;
    float planned = world->scene.lesson.duration > 0 ? world->scene.lesson.duration : 5;
    // An axis that takes in zero does not blow a steady value's last digit up into a storm.
    Vec2 origin = {start, 0};
    chart->series[chart->count] = (PlotSeries){.points = &origin, .count = 1};
    Plot plot = {title,
                 rect_bottom(area) + 1 >= rect_bottom(chart->sandbox->lens.view) ? "time (s)"
                                                                                 : NULL,
                 note,
                 chart->series,
                 chart->count + 1,
                 .low = {start},
                 .high = {max_float(end, planned)},
                 .has_cursor = world->engine->tick < history->timeline.end_tick,
                 .cursor = (float)world->state.time};
    plot_draw(chart->sandbox->screens->canvas, area, &plot);
    while (chart->count > 0) {
        free(chart->points[--chart->count]);
    }
}

static const char *plot_of(const SceneCurve *curve) {
    return curve->plot[0] != '\0' ? curve->plot : curve->label.name;
}

static bool shares_plot(const Scene *scene, int a, int b) {
    return strcmp(plot_of(&scene->curves.items[a]), plot_of(&scene->curves.items[b])) == 0;
}

// A curve has its body's colour, unless another in its plot has taken that.
static Colour curve_colour(const SceneWorld *world, int curve) {
    const Colour spares[] = {THEME_GOLD, THEME_ACCENT, THEME_HOT, THEME_GOOD};
    int body = world->scene.curves.items[curve].body.index;
    int rivals = 0;
    for (int i = 0; i < curve; i++) {
        rivals +=
            shares_plot(&world->scene, i, curve) && world->scene.curves.items[i].body.index == body;
    }
    return body != NO_BODY && rivals == 0 ? picture_colour(world, body)
                                          : spares[rivals % COUNT_OF(spares)];
}

// The largest error in the record, or not a number if the plot has no theory.
static float worst_error(const History *history, int first) {
    const Measurements *record = &history->record;
    float worst = NAN;
    for (int curve = first; curve < record->curve_count; curve++) {
        bool counts = shares_plot(&history->world->scene, first, curve);
        for (int row = 0; counts && row < record->rows.count; row++) {
            worst = fmaxf(worst, fabsf(take(record, row, TAKE_ERROR, curve)));
        }
    }
    return worst;
}

static void add_curves(Chart *chart, int first, Take what) {
    const History *history = &chart->sandbox->session.history;
    const Scene *scene = &history->world->scene;
    bool has_named_theory = false;
    for (int i = first; i < scene->curves.count; i++) {
        const SceneCurve *curve = &scene->curves.items[i];
        if (!shares_plot(scene, first, i) || (what != TAKE_MEASURED && curve->theory[0] == '\0')) {
            continue;
        }
        const char *name = curve->plot[0] != '\0'     ? curve->label.name
                           : curve->theory[0] != '\0' ? "measured"
                                                      : NULL;
        if (what == TAKE_THEORY) {
            PlotSeries look = {has_named_theory ? NULL : "theory", .colour = THEME_TEXT,
                               .dashed = true};
            add_series(chart, &history->record, what, i, look);
            has_named_theory = true;
        } else {
            add_run(chart, what, i, what == TAKE_ERROR ? NULL : name,
                    curve_colour(history->world, i));
        }
    }
}

// `first` is the first curve of the plot.
static void draw_lesson_plot(Chart *chart, Rect area, int first, bool has_room) {
    const History *history = &chart->sandbox->session.history;
    const SceneCurve *curve = &history->world->scene.curves.items[first];
    char title[TITLE_SIZE];
    char error[TITLE_SIZE] = "";
    bool has_unit = curve->unit[0] != '\0';
    snprintf(title, sizeof title, "%s%s%s%s", plot_of(curve), has_unit ? " (" : "", curve->unit,
             has_unit ? ")" : "");
    float worst = worst_error(history, first);
    if (!isnan(worst)) {
        snprintf(error, sizeof error, "Error: at most %.3g %s", (double)worst, curve->unit);
    }
    if (error[0] != '\0' && has_room) {
        add_curves(chart, first, TAKE_ERROR);
        draw_chart(chart, rect_cut_bottom(&area, ERROR_FRACTION * area.height), error, NULL);
    }
    add_curves(chart, first, TAKE_MEASURED);
    add_curves(chart, first, TAKE_THEORY);
    draw_chart(chart, area, title, error[0] == '\0' ? NULL : has_room ? curve->theory : error);
}

// The first plot has its error drawn under it; the others state theirs.
static void draw_lesson_plots(Chart *chart, Rect area) {
    const Scene *scene = &sandbox_world(chart->sandbox)->scene;
    int firsts[MAX_PLOTS];
    int count = 0;
    for (int i = 0; i < scene->curves.count && count < MAX_PLOTS; i++) {
        int earliest = 0;
        while (!shares_plot(scene, earliest, i)) {
            earliest++;
        }
        if (earliest == i) {
            firsts[count++] = i;
        }
    }
    for (int i = 0; i < count; i++) {
        bool has_room = i == 0 && count <= 2 && scene->curves.items[0].theory[0] != '\0';
        float fraction = has_room && count == 2 ? 0.64F : 1 / (float)(count - i);
        draw_lesson_plot(chart, rect_cut_top(&area, fraction * area.height), firsts[i], has_room);
    }
}

static void draw_body_plots(Chart *chart, Rect area) {
    static const char *const titles[] = {"Speed (m/s)", "Energy (J)", "Momentum (kg m/s)"};
    const SceneWorld *world = sandbox_world(chart->sandbox);
    int body = chart->sandbox->session.selected;
    body = scene_world_moves(world, body) && body < MAX_RECORDED_BODIES ? body : NO_BODY;
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "Position (m): %s",
             body != NO_BODY ? world->scene.bodies.items[body].label.name : "all bodies together");
    add_run(chart, TAKE_X, body, "x", THEME_BAD);
    add_run(chart, TAKE_Y, body, "y", THEME_GOOD);
    add_run(chart, TAKE_Z, body, "z", THEME_ACCENT);
    draw_chart(chart, rect_cut_top(&area, 0.31F * area.height), title, NULL);
    for (int i = 0; i < COUNT_OF(titles); i++) {
        add_run(chart, (Take)(TAKE_SPEED + i), body, NULL,
                body != NO_BODY ? picture_colour(world, body) : THEME_GOLD);
        chart->series[0].name = NULL;
        draw_chart(chart, rect_cut_top(&area, area.height / (float)(COUNT_OF(titles) - i)),
                   titles[i], NULL);
    }
}

void panel_plots(Sandbox *sandbox, Rect area) {
    Chart chart = {.sandbox = sandbox};
    if (sandbox->plots == PLOTS_OF_LESSON && sandbox_world(sandbox)->scene.curves.count > 0) {
        draw_lesson_plots(&chart, area);
    } else {
        draw_body_plots(&chart, area);
    }
}
