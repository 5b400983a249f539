// Where a body has been, and where it went in the run before.
#include "sandbox/picture/picture.h"

#define TRAIL_SECONDS 20.0F
#define STROBE_SECONDS 0.25F // Between the dots, whose spacing shows the speed.
#define CLOSEST_POINTS 3.0F  // Canvas units.

typedef struct Stroke {
    Colour colour;
    float thickness;
    bool has_dots;
} Stroke;

static void flush(Sandbox *sandbox, Stroke stroke) {
    Vec2Array *points = &sandbox->figures.points;
    if (points->count > 1) {
        canvas_polyline(sandbox->lens.canvas, points->items, points->count, stroke.thickness,
                        stroke.colour);
    }
    points->count = 0;
}

static bool starts_strobe(const Record *record, int row) {
    return row > 0 && floorf(record->rows.items[row].time / STROBE_SECONDS) >
                          floorf(record->rows.items[row - 1].time / STROBE_SECONDS);
}

static void draw_rows(Sandbox *sandbox, const Record *record, int body, int end, Stroke stroke) {
    SceneState now = sandbox_world(sandbox)->state;
    Vec2Array *points = &sandbox->figures.points;
    Vec2 last_dot = {INFINITY, INFINITY};
    int first = record_rows_before(record, now.tick - (int)(TRAIL_SECONDS * now.settings.rate));
    for (int row = first; row < end; row++) {
        Vec2 point;
        if (!lens_project(&sandbox->lens, record_sample(record, row, body).position, &point)) {
            flush(sandbox, stroke);
            continue;
        }
        if (points->count == 0 || vec2_distance(point, ARRAY_LAST(points)) >= CLOSEST_POINTS) {
            ARRAY_PUSH(points, point);
        }
        if (stroke.has_dots && starts_strobe(record, row) &&
            vec2_distance(point, last_dot) >= 3 * CLOSEST_POINTS) {
            canvas_disc(sandbox->lens.canvas, point, 3, stroke.colour);
            last_dot = point;
        }
    }
    flush(sandbox, stroke);
}

// The earlier run is shown for the selected body even when trails are off.
void picture_trail(Sandbox *sandbox, int body) {
    const Timeline *timeline = &sandbox->session.timeline;
    SceneState now = timeline->world->state;
    bool has_trail = picture_shows(sandbox, SIGHT_TRAILS);
    Colour colour = picture_colour(timeline->world, body);
    if (has_trail || body == sandbox->session.selected) {
        int end = record_rows_before(&timeline->ghost,
                                     now.tick + (int)(TRAIL_SECONDS * now.settings.rate));
        Colour pale = colour_with_alpha(colour_lerp(colour, THEME_TEXT, 0.7F), 0.45F);
        draw_rows(sandbox, &timeline->ghost, body, end, (Stroke){pale, 1.5F});
    }
    if (has_trail) {
        draw_rows(sandbox, &timeline->record, body, record_rows_before(&timeline->record, now.tick),
                  (Stroke){colour_with_alpha(colour, 0.85F), 2, .has_dots = true});
    }
}
