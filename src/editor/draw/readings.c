// The figures that follow each edit: lap time, length, speed and height.
#include "editor/state.h"
#include "ui/plot.h"

#include <stdio.h>

enum { PLOTTED_POINTS = 200, GAP = 8 };

// A value over its name, from the right of the room that is left.
static void draw_reading(Canvas *canvas, Rect *room, const char *name, const char *value,
                         Colour colour) {
    TextStyle large = {TEXT_LARGE, FONT_DISPLAY, ALIGN_RIGHT, colour};
    TextStyle small = {TEXT_SMALL - 3, FONT_PLAIN, ALIGN_RIGHT, THEME_DIM};
    Vec2 at = {rect_right(*room), rect_centre(*room).y};
    float width = max_float(canvas_text(canvas, (Vec2){at.x, at.y - 7}, large, value),
                            canvas_text(canvas, (Vec2){at.x, at.y + 14}, small, name));
    rect_cut_right(room, width + 3 * GAP);
}

void editor_draw_header(const Editor *editor) {
    const float least_change = 0.005F; // s
    Canvas *canvas = editor->stage->canvas;
    const Draft *draft = &editor->draft;
    Rect room = editor->layout.header;
    rect_cut_left(&room, GAP);
    rect_cut_right(&room, GAP);
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "%.2f s", (double)draft->profile.lap_time);
    draw_reading(canvas, &room, "PREDICTED LAP", text, THEME_ACCENT);
    snprintf(text, sizeof text, "%.0f m", (double)draft->track->length);
    draw_reading(canvas, &room, "LENGTH", text, THEME_TEXT);
    float change = draft->profile.lap_time - editor->lap_time_before;
    if (editor->lap_time_before > 0 && fabsf(change) >= least_change) {
        snprintf(text, sizeof text, "%+.2f s", (double)change);
        draw_reading(canvas, &room, "LAST EDIT", text, change < 0 ? THEME_GOOD : THEME_GOLD);
    }
    Vec2 at = {room.x, rect_centre(room).y};
    canvas_text(canvas, (Vec2){at.x, at.y - 7},
                (TextStyle){TEXT_LARGE, FONT_DISPLAY, .max_width = room.width},
                draft->description.name);
    bool is_unsaved = draft_is_unsaved(draft);
    const char *file =
        draft->path.text[0] != '\0' ? path_base_name(draft->path.text) : "No changes yet";
    canvas_text(canvas, (Vec2){at.x, at.y + 14},
                (TextStyle){TEXT_SMALL - 3, .colour = is_unsaved ? THEME_GOLD : THEME_DIM,
                            .max_width = room.width},
                is_unsaved ? "Unsaved changes" : file);
}

static void draw_graph(const Editor *editor, Rect area, const char *title, PlotSeries series,
                       Vec2 range) {
    Plot plot = {.title = title,
                 .series = &series,
                 .series_count = 1,
                 .low = {0, range.x},
                 .high = {editor->draft.track->length, range.y},
                 .has_cursor = editor->selection.kind != PART_NONE,
                 .cursor = editor_place_of(editor, editor->selection).lap_distance};
    plot_draw(editor->stage->canvas, area, &plot);
}

void editor_draw_graphs(const Editor *editor) {
    const float height_room = 5; // m above and below
    const Draft *draft = &editor->draft;
    const TrackRoute *route = &draft->track->routes[TRACK_MAIN_ROUTE];
    Vec2 speeds[PLOTTED_POINTS];
    Vec2 heights[PLOTTED_POINTS];
    for (int i = 0; i < PLOTTED_POINTS; i++) {
        int index = i * (route->sections.count - 1) / (PLOTTED_POINTS - 1);
        const TrackSection *section = route_section(route, index);
        speeds[i] = (Vec2){section->along, draft->profile.speeds[TRACK_MAIN_ROUTE].items[index]};
        heights[i] = (Vec2){section->along, section->centre.y};
    }
    Rect right = editor->layout.graphs;
    Rect left = rect_cut_left(&right, (right.width - GAP) / 2);
    rect_cut_left(&right, GAP);
    Aabb bounds = draft->track->bounds;
    draw_graph(editor, left, "Speed (m/s) round the lap",
               (PlotSeries){NULL, speeds, PLOTTED_POINTS, THEME_GOOD},
               (Vec2){0, 1.15F * speed_limits_typical().top_speed});
    draw_graph(editor, right, "Height (m)",
               (PlotSeries){NULL, heights, PLOTTED_POINTS, THEME_ACCENT},
               (Vec2){bounds.min.y - height_room, bounds.max.y + height_room});
}
