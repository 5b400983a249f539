// The track in plan, with its handles and defects.
#include "level/track/track.h"
#include "ui/plot.h"
#include "workbench/editor/draft.h"
#include "workbench/editor/editor_state.h"

#include <stdio.h>

// ---- Road
// The road in plan: lighter where it is higher, with the racing line coloured by speed.

#define MIN_PIECE_LENGTH 7.0F // Canvas units; finer detail would not show.
#define HEIGHT_SHADING 40.0F  // m from the darkest road to the lightest, at least

// A few sections of one route, drawn as one.
typedef struct MapPiece {
    int route;
    int index, end;             // Of its first and last sections.
    const TrackSection *behind; // It reaches back under the last piece, so that no seam shows.
    const TrackSection *from, *to;
} MapPiece;

typedef void PieceDrawer(const Editor *editor, MapPiece piece);

void editor_draw_grid(const Editor *editor) {
    const int max_lines = 16;
    const MapProjection *map = &editor->map;
    Canvas *canvas = editor->screens->canvas;
    Rect area = map->area;
    float step = plot_tick_step(area.width / map->zoom, max_lines);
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

static void draw_surface(const Editor *editor, MapPiece piece) {
    const MapProjection *map = &editor->map;
    const Vec2 corners[] = {
        map_to_canvas(map, piece.behind->left_edge), map_to_canvas(map, piece.behind->right_edge),
        map_to_canvas(map, piece.to->right_edge), map_to_canvas(map, piece.to->left_edge)};
    if ((piece.from->flags & SECTION_GAP) == 0) {
        canvas_polygon(editor->screens->canvas, corners, COUNT_OF(corners),
                       surface_colour(editor->draft.track, piece.from));
    }
}

static void draw_stroke(const Editor *editor, Vec3 from, Vec3 to, float thickness, Colour colour) {
    canvas_line(editor->screens->canvas, map_to_canvas(&editor->map, from),
                map_to_canvas(&editor->map, to), thickness, colour);
}

// A tunnel has ribs, and a flight has dashed walls.
static void draw_walls(const Editor *editor, MapPiece piece) {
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

static void draw_racing_line(const Editor *editor, MapPiece piece) {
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
    const MapProjection *map = &editor->map;
    int stride = 1 + (int)(MIN_PIECE_LENGTH / (TRACK_SECTION_SPACING * map->zoom));
    for (int number = 0; number < editor->draft.track->route_count; number++) {
        const TrackRoute *route = &editor->draft.track->routes[number];
        for (int i = 0; i < route_step_count(route); i += stride) {
            int end = route_index(route, min_int(i + stride, route_step_count(route)));
            MapPiece piece = {.route = number,
                              .index = i,
                              .end = end,
                              .behind = route_section(route, i - 1),
                              .from = route_section(route, i),
                              .to = route_section(route, end)};
            Rect in_sight = rect_inset(map->area, -2 * MIN_PIECE_LENGTH -
                                                      section_width(piece.from) * map->zoom);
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
        draw_pieces(editor, layers[i], draw_racing_line);
    }
}

// ---- Markers
// What stands on the map: handles, features, landmarks, the start line and the defects.

#define ICON_RADIUS 5.0F
#define POINT_RADIUS 4.5F

static Vec2 heading_at(const Editor *editor, TrackPlace place) {
    return vec2_unit(vec3_to_plan(track_section_at(editor->draft.track, place).forward));
}

static Vec2 on_map(const Editor *editor, TrackPlace place) {
    return map_to_canvas(&editor->map, track_pose_at(editor->draft.track, place).position);
}

// Each kind has a shape of its own, as well as a colour.
void editor_draw_feature_icon(Canvas *canvas, FeatureKind kind, Vec2 at, Vec2 forward) {
    const float r = ICON_RADIUS;
    const Vec2 diamond[] = {{at.x - r, at.y}, {at.x, at.y - r}, {at.x + r, at.y}, {at.x, at.y + r}};
    canvas_disc(canvas, at, r + 1.5F, colour_with_alpha(THEME_INK, 0.7F));
    if (kind == FEATURE_BOOST_PAD) {
        canvas_pointer(canvas, at, vec2_scale(forward, r + 1), THEME_ACCENT);
    } else if (kind == FEATURE_BUMPER) {
        canvas_ring(canvas, at, r - 1, 2.5F, THEME_HOT);
    } else if (kind == FEATURE_CRATE) {
        canvas_rect(canvas, rect_around(at, 1.6F * r, 1.6F * r), THEME_GOLD);
    } else if (kind == FEATURE_RECHARGE_STRIP) {
        canvas_rect(canvas, rect_around(at, 2 * r, r / 2), THEME_GOOD);
        canvas_rect(canvas, rect_around(at, r / 2, 2 * r), THEME_GOOD);
    } else {
        canvas_polygon(canvas, diamond, COUNT_OF(diamond), THEME_GOOD);
    }
}

// Those that the builder placed by itself are fainter, and have no handle.
static void draw_landmarks(const Editor *editor) {
    Canvas *canvas = editor->screens->canvas;
    const Track *track = editor->draft.track;
    int described = track->description.landmarks.count;
    Colour colour = colour_with_alpha(THEME_DIM, described > 0 ? 0.8F : 0.35F);
    for (int i = 0; i < track->landmarks.count; i++) {
        Landmark landmark = track->landmarks.items[i];
        Vec2 at = map_to_canvas(&editor->map, landmark.pose.position);
        float radius = landmark.size * editor->map.zoom;
        canvas_ring(canvas, at, radius, 1, colour);
        if (landmark.kind != LANDMARK_RING && radius > 2 * POINT_RADIUS) {
            canvas_text(canvas, (Vec2){at.x, at.y + 12},
                        (TextStyle){TEXT_SMALL - 3, .align = ALIGN_CENTRE, .colour = colour},
                        LANDMARK_NAMES[landmark.kind]);
        }
    }
    for (int i = 0; i < described; i++) {
        Vec2 at = on_map(editor, editor_place_of(editor, (TrackPart){PART_LANDMARK, i}));
        canvas_rect(canvas, rect_around(at, 9, 2), THEME_DIM);
        canvas_rect(canvas, rect_around(at, 2, 9), THEME_DIM);
    }
}

static void draw_start(const Editor *editor, TrackPlace place, Colour colour) {
    Canvas *canvas = editor->screens->canvas;
    TrackSection section = track_section_at(editor->draft.track, place);
    Vec2 forward = heading_at(editor, place);
    Vec2 side = vec2_perpendicular(forward);
    Vec2 left = vec2_add_scaled(map_to_canvas(&editor->map, section.left_edge), side, -6);
    Vec2 right = vec2_add_scaled(map_to_canvas(&editor->map, section.right_edge), side, 22);
    canvas_line(canvas, left, right, 3, colour);
    canvas_pointer(canvas, vec2_add_scaled(vec2_add_scaled(right, side, -6), forward, 6),
                   vec2_scale(forward, 8), colour);
    canvas_text(canvas, vec2_add_scaled(right, side, 8 + 18 * fabsf(side.x)),
                (TextStyle){TEXT_SMALL - 2, FONT_DISPLAY, ALIGN_CENTRE, colour}, "START");
}

static void draw_points(const Editor *editor) {
    const TrackDescription *description = &editor->draft.description;
    float radius = clamp_float(POINT_RADIUS * 2 * editor->map.zoom, 1, POINT_RADIUS);
    for (int route = 0; route < description->route_count; route++) {
        for (int i = 0; i < description->routes[route].count; i++) {
            Vec2 at = on_map(editor, editor_place_of(editor, (TrackPart){PART_POINT, i, route}));
            canvas_disc(editor->screens->canvas, at, 1.3F * radius, THEME_INK);
            canvas_disc(editor->screens->canvas, at, radius, THEME_TEXT);
        }
    }
}

static void draw_selection(const Editor *editor) {
    Canvas *canvas = editor->screens->canvas;
    Vec2 at = on_map(editor, editor_place_of(editor, editor->selection));
    if (editor->selection.kind == PART_POINT) {
        for (Drag edge = DRAG_LEFT_EDGE; edge <= DRAG_RIGHT_EDGE; edge++) {
            Vec2 handle = editor_edge_handle(editor, edge);
            canvas_line(canvas, at, handle, 1, THEME_GOLD);
            canvas_rect(canvas, rect_around(handle, 8, 8), THEME_GOLD);
        }
        canvas_disc(canvas, at, POINT_RADIUS + 1, THEME_GOLD);
    }
    canvas_ring(canvas, at, 2 * POINT_RADIUS + 1, 2, THEME_GOLD);
}

// Whether an earlier defect's label stands where this one's would.
static bool is_crowded(const Editor *editor, int index) {
    const float label_room = 90; // Canvas units.
    const TrackDefect *defects = editor->draft.track->defects.items;
    for (int i = 0; i < index; i++) {
        if (defects[i].kind == defects[index].kind &&
            vec3_distance(defects[i].position, defects[index].position) * editor->map.zoom <
                label_room) {
            return true;
        }
    }
    return false;
}

static void draw_defect(const Editor *editor, int index) {
    static const char *const NAMES[DEFECT_KIND_COUNT] = {"Tight bend",
                                                         "Low crossing",
                                                         "Too narrow",
                                                         "Too steep",
                                                         "Stray short cut",
                                                         "Long gap",
                                                         "Passes through itself",
                                                         "Sharp twist",
                                                         "Tight loop",
                                                         "Tight pipe",
                                                         "Misplaced stunt",
                                                         "Slow lip"};
    TrackDefect defect = editor->draft.track->defects.items[index];
    float radius = clamp_float(30 * editor->map.zoom, 10, 24);
    Canvas *canvas = editor->screens->canvas;
    Vec2 at = map_to_canvas(&editor->map, defect.position);
    Colour colour = defect.kind == DEFECT_TIGHT_BEND ? THEME_GOLD : THEME_BAD;
    canvas_disc(canvas, at, radius, colour_with_alpha(colour, 0.22F));
    canvas_ring(canvas, at, radius, 2, colour);
    if (is_crowded(editor, index)) {
        return;
    }
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "⚠ %s", NAMES[defect.kind]);
    TextStyle style = {TEXT_SMALL - 2, FONT_BOLD, ALIGN_CENTRE, THEME_INK};
    float side = defect.kind % 2 == 0 ? -1 : 1; // Two defects at one place do not hide each other.
    Vec2 middle = {at.x, at.y + side * (radius + 12)};
    canvas_slab(canvas, rect_around(middle, canvas_text_width(canvas, style, text) + 14, 18),
                colour);
    canvas_text(canvas, middle, style, text);
}

// What a click would add.
static void draw_ghost(const Editor *editor, Vec2 mouse) {
    Canvas *canvas = editor->screens->canvas;
    const Track *track = editor->draft.track;
    TrackPlace place = edit_place_under(track, map_to_plan(&editor->map, mouse));
    Colour colour = colour_with_alpha(THEME_TEXT, 0.6F);
    Vec2 centre = on_map(editor, track_place_beside(track, place, 0));
    if (tool_places_feature(editor->tool)) {
        editor_draw_feature_icon(canvas, tool_feature(editor->tool),
                                 place.edge_room < 0 ? centre : mouse, heading_at(editor, place));
    } else if (editor->tool == TOOL_START) {
        draw_start(editor, place, colour);
    } else if (editor->has_fork) {
        canvas_line(canvas, map_to_canvas(&editor->map, vec3_from_plan(editor->fork, 0)), centre, 3,
                    colour);
    } else {
        canvas_line(canvas, centre, mouse, 1, colour);
        canvas_ring(canvas, editor->tool == TOOL_SHORT_CUT ? centre : mouse, POINT_RADIUS, 2,
                    colour);
    }
}

static void draw_hover(const Editor *editor) {
    Vec2 mouse = editor->screens->input.mouse.position;
    if (editor->grab.drag != DRAG_NONE || !rect_contains(editor->map.area, mouse)) {
        return;
    }
    MouseGrab grab = editor_grab_under(editor, mouse);
    if (grab.drag != DRAG_NONE) {
        canvas_ring(editor->screens->canvas, vec2_add(mouse, grab.offset), 2 * POINT_RADIUS, 1.5F,
                    THEME_TEXT);
    } else if (editor->tool != TOOL_SELECT) {
        draw_ghost(editor, mouse);
    }
}

void editor_draw_markers(const Editor *editor) {
    const Track *track = editor->draft.track;
    draw_landmarks(editor);
    draw_start(editor, (TrackPlace){0}, THEME_TEXT);
    draw_points(editor);
    for (int i = 0; i < track->defects.count; i++) {
        draw_defect(editor, i);
    }
    for (int i = 0; i < track->features.count; i++) {
        TrackFeature feature = track->features.items[i];
        editor_draw_feature_icon(editor->screens->canvas, feature.kind,
                                 on_map(editor, feature.place), heading_at(editor, feature.place));
    }
    if (editor->selection.kind != PART_NONE) {
        draw_selection(editor);
    }
    draw_hover(editor);
}
