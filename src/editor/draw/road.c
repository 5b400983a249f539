// The road in plan: lighter where it is higher, with the racing line coloured by speed.
#include "editor/state.h"
#include "ui/plot.h"

#define SHORTEST_PIECE 7.0F  // Canvas units; finer detail would not show.
#define HEIGHT_SHADING 40.0F // m from the darkest road to the lightest, at least

// A few sections of one route, drawn as one.
typedef struct Piece {
    int route;
    int index, end;             // Of its first and last sections.
    const TrackSection *behind; // It reaches back under the last piece, so that no seam shows.
    const TrackSection *from, *to;
} Piece;

typedef void PieceDrawer(const Editor *editor, Piece piece);

void editor_draw_grid(const Editor *editor) {
    const int most_lines = 16;
    const Map *map = &editor->map;
    Canvas *canvas = editor->stage->canvas;
    Rect area = map->area;
    float step = plot_tick_step(area.width / map->zoom, most_lines);
    float pitch = step * map->zoom;
    Vec2 origin = map_to_canvas(map, VEC3_ZERO);
    Vec2 first = {wrap_float(origin.x - area.x, pitch), wrap_float(origin.y - area.y, pitch)};
    Colour faint = colour_with_alpha(THEME_WELL, 0.09F);
    for (int i = 0; (float)i * pitch < max_float(area.width, area.height); i++) {
        canvas_rect(canvas, (Rect){area.x + first.x + (float)i * pitch, area.y, 1, area.height},
                    faint);
        canvas_rect(canvas, (Rect){area.x, area.y + first.y + (float)i * pitch, area.width, 1},
                    faint);
    }
    Rect bar = {area.x + 12, rect_bottom(area) - 12, pitch, 2};
    canvas_rect(canvas, bar, THEME_DIM);
    canvas_textf(canvas, (Vec2){bar.x, bar.y - 10},
                 (TextStyle){TEXT_SMALL - 2, .colour = THEME_DIM}, "%g m", (double)step);
}

static Colour surface_colour(const Track *track, const TrackSection *section) {
    float lowest = track->bounds.min.y;
    float highest = max_float(track->bounds.max.y, lowest + HEIGHT_SHADING);
    Colour colour = colour_lerp(colour_from_hex(0x26335c), colour_from_hex(0x6678ad),
                                ramp(section->centre.y, lowest, highest));
    return colour_lerp(colour, colour_from_hex(0xd8f4ff), clamp_float(1 - section->grip, 0, 1));
}

static void draw_surface(const Editor *editor, Piece piece) {
    const Map *map = &editor->map;
    const Vec2 corners[] = {
        map_to_canvas(map, piece.behind->left_edge), map_to_canvas(map, piece.behind->right_edge),
        map_to_canvas(map, piece.to->right_edge), map_to_canvas(map, piece.to->left_edge)};
    if ((piece.from->flags & SECTION_GAP) == 0) {
        canvas_polygon(editor->stage->canvas, corners, COUNT_OF(corners),
                       surface_colour(editor->draft.track, piece.from));
    }
}

static void draw_stroke(const Editor *editor, Vec3 from, Vec3 to, float thickness, Colour colour) {
    canvas_line(editor->stage->canvas, map_to_canvas(&editor->map, from),
                map_to_canvas(&editor->map, to), thickness, colour);
}

// A tunnel has ribs, and a flight has dashed walls.
static void draw_walls(const Editor *editor, Piece piece) {
    Colour colour = THEME_DIM;
    unsigned flags = piece.from->flags;
    float drawn = (flags & SECTION_FLIGHT) != 0 ? 0.5F : 1;
    if ((flags & SECTION_LEFT_WALL) != 0) {
        draw_stroke(editor, piece.behind->left_edge,
                    vec3_lerp(piece.behind->left_edge, piece.to->left_edge, drawn), 1.4F, colour);
    }
    if ((flags & SECTION_RIGHT_WALL) != 0) {
        draw_stroke(editor, piece.behind->right_edge,
                    vec3_lerp(piece.behind->right_edge, piece.to->right_edge, drawn), 1.4F, colour);
    }
    if ((flags & SECTION_TUNNEL) != 0) {
        draw_stroke(editor, piece.from->left_edge, piece.from->right_edge, 1, colour);
    }
}

static void draw_line(const Editor *editor, Piece piece) {
    const Draft *draft = &editor->draft;
    const LinePoint *points = draft->line.routes[piece.route].items;
    float top_speed = speed_limits_typical().top_speed;
    float pace =
        ramp(draft->profile.speeds[piece.route].items[piece.index], top_speed / 2, top_speed);
    Colour colour = pace < 0.5F ? colour_lerp(THEME_HOT, THEME_GOLD, 2 * pace)
                                : colour_lerp(THEME_GOLD, THEME_GOOD, 2 * pace - 1);
    const TrackSection *sections = draft->track->routes[piece.route].sections.items;
    draw_stroke(editor, points[piece.behind - sections].position, points[piece.end].position, 2,
                colour);
}

static void draw_pieces(const Editor *editor, unsigned bridge_flag, PieceDrawer *draw) {
    const Map *map = &editor->map;
    int stride = 1 + (int)(SHORTEST_PIECE / (TRACK_SECTION_SPACING * map->zoom));
    for (int number = 0; number < editor->draft.track->route_count; number++) {
        const TrackRoute *route = &editor->draft.track->routes[number];
        for (int i = 0; i < route_step_count(route); i += stride) {
            int end = route_index(route, min_int(i + stride, route_step_count(route)));
            Piece piece = {.route = number,
                           .index = i,
                           .end = end,
                           .behind = route_section(route, i - 1),
                           .from = route_section(route, i),
                           .to = route_section(route, end)};
            Rect in_sight =
                rect_inset(map->area, -2 * SHORTEST_PIECE - section_width(piece.from) * map->zoom);
            if (((piece.from->flags | piece.to->flags) & SECTION_BRIDGE) == bridge_flag &&
                rect_contains(in_sight, map_to_canvas(map, piece.from->centre))) {
                draw(editor, piece);
            }
        }
    }
}

void editor_draw_road(const Editor *editor) {
    const unsigned layers[] = {0, SECTION_BRIDGE};
    for (int i = 0; i < COUNT_OF(layers); i++) {
        draw_pieces(editor, layers[i], draw_surface);
        draw_pieces(editor, layers[i], draw_walls);
        draw_pieces(editor, layers[i], draw_line);
    }
}
