// What stands on the road, in plan or in 3D: points, features, landmarks, the start and the
// defects.
#include "workbench/editor/editor_state.h"

#include <stdio.h>

#define ICON_RADIUS 5.0F
#define POINT_RADIUS 4.5F

static Vec2 heading_at(const Editor *editor, TrackPlace place) {
    return vec2_unit(
        editor_direction_on_canvas(editor, track_section_at(editor->draft.track, place).forward));
}

static Vec2 on_map(const Editor *editor, TrackPlace place) {
    return editor_to_canvas(editor, track_pose_at(editor->draft.track, place).position);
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
    } else if (kind == FEATURE_SWEEPER) {
        canvas_disc(canvas, at, r - 1, THEME_BAD);
    } else if (kind == FEATURE_CRATE) {
        canvas_rect(canvas, rect_around(at, 1.6F * r, 1.6F * r), THEME_GOLD);
    } else if (kind == FEATURE_RECHARGE_STRIP) {
        canvas_rect(canvas, rect_around(at, 2 * r, r / 2), THEME_GOOD);
        canvas_rect(canvas, rect_around(at, r / 2, 2 * r), THEME_GOOD);
    } else {
        canvas_polygon(canvas, diamond, COUNT_OF(diamond), THEME_GOOD);
    }
}

static void draw_feature(const Editor *editor, const TrackFeature *feature) {
    const Track *track = editor->draft.track;
    Canvas *canvas = editor->screens->canvas;
    Vec2 at = on_map(editor, feature->place);
    if (feature->kind == FEATURE_SWEEPER) {
        TrackSection section = track_section_at(track, feature->place);
        float far_offset = 2 * section_middle(&section) - feature->place.offset;
        Vec2 far_end = on_map(editor, track_place_beside(track, feature->place, far_offset));
        canvas_line(canvas, at, far_end, 2, THEME_BAD);
        canvas_ring(canvas, far_end, ICON_RADIUS / 2, 1.5F, THEME_BAD);
    }
    editor_draw_feature_icon(canvas, feature->kind, at, heading_at(editor, feature->place));
}

// Those that the builder placed by itself are fainter, have no handle, and show only in plan.
static void draw_landmarks(const Editor *editor) {
    Canvas *canvas = editor->screens->canvas;
    const Track *track = editor->draft.track;
    int described = track->description.landmarks.count;
    Colour colour = colour_with_alpha(THEME_DIM, described > 0 ? 0.8F : 0.35F);
    for (int i = 0; i < track->landmarks.count && (described > 0 || !editor->is_3d); i++) {
        Landmark landmark = track->landmarks.items[i];
        Vec2 at = editor_to_canvas(editor, landmark.pose.position);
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
    Vec2 left = vec2_add_scaled(editor_to_canvas(editor, section.left_edge), side, -6);
    Vec2 right = vec2_add_scaled(editor_to_canvas(editor, section.right_edge), side, 22);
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

// The places on the canvas that a label must keep clear of.
typedef ARRAY(Rect) TakenPlaces;

// Moves a label down until it hides nothing.
static Rect take_free_place(TakenPlaces *taken, Rect label) {
    for (int i = 0; i < taken->count; i++) {
        Rect shared = rect_intersection(label, taken->items[i]);
        if (shared.width > 0 && shared.height > 0) {
            label.y = rect_bottom(taken->items[i]) + 2;
            i = -1;
        }
    }
    ARRAY_PUSH(taken, label);
    return label;
}

static void draw_defect(const Editor *editor, int index, TakenPlaces *taken) {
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
                                                         "Too slow for the gap",
                                                         "Slippery bank",
                                                         "Gap in a bend"};
    TrackDefect defect = editor->draft.track->defects.items[index];
    float radius = clamp_float(30 * editor->map.zoom, 10, 24);
    Canvas *canvas = editor->screens->canvas;
    Vec2 at = editor_to_canvas(editor, defect.position);
    Colour colour = defect.kind == DEFECT_TIGHT_BEND ? THEME_GOLD : THEME_BAD;
    canvas_disc(canvas, at, radius, colour_with_alpha(colour, 0.22F));
    canvas_ring(canvas, at, radius, 2, colour);
    if (is_crowded(editor, index)) {
        return;
    }
    char text[NAME_SIZE];
    snprintf(text, sizeof text, "⚠ %s", NAMES[defect.kind]);
    TextStyle style = {TEXT_SMALL - 2, FONT_BOLD, ALIGN_CENTRE, THEME_INK};
    Rect label =
        take_free_place(taken, rect_around((Vec2){at.x, at.y + radius + 12},
                                           canvas_text_width(canvas, style, text) + 14, 18));
    canvas_line(canvas, (Vec2){at.x, at.y + radius}, (Vec2){at.x, label.y}, 1,
                colour_with_alpha(colour, 0.5F));
    canvas_slab(canvas, label, colour);
    canvas_text(canvas, rect_centre(label), style, text);
}

static void draw_defects(const Editor *editor) {
    const float dial_size = 112; // Canvas units.
    TakenPlaces taken = {0};
    if (editor->is_3d && editor->selection.kind == PART_POINT) {
        Vec2 selected = on_map(editor, editor_place_of(editor, editor->selection));
        ARRAY_PUSH(&taken, rect_around(selected, dial_size, dial_size));
    }
    for (int i = 0; i < editor->draft.track->defects.count; i++) {
        draw_defect(editor, i, &taken);
    }
    ARRAY_FREE(&taken);
}

// The stretch that a piece of road would take up.
static void draw_piece_ghost(const Editor *editor, TrackPlace place) {
    const Track *track = editor->draft.track;
    float length = piece_length(tool_piece(editor->tool), track, place);
    Vec2 stretch[48];
    for (int i = 0; i < COUNT_OF(stretch); i++) {
        float along = place.along + length * ((float)i / (COUNT_OF(stretch) - 1) - 0.5F);
        stretch[i] = on_map(editor, track_place_at(track, place.route, along));
    }
    canvas_polyline(editor->screens->canvas, stretch, COUNT_OF(stretch), 8,
                    colour_with_alpha(THEME_GOLD, 0.6F));
}

// What a click would add.
static void draw_ghost(const Editor *editor, Vec2 mouse) {
    Canvas *canvas = editor->screens->canvas;
    const Track *track = editor->draft.track;
    TrackPlace place = editor_place_under(editor, mouse);
    Colour colour = colour_with_alpha(THEME_TEXT, 0.6F);
    Vec2 centre = on_map(editor, track_place_beside(track, place, 0));
    if (tool_places_feature(editor->tool)) {
        editor_draw_feature_icon(canvas, tool_feature(editor->tool),
                                 place.edge_room < 0 ? centre : mouse, heading_at(editor, place));
    } else if (tool_places_piece(editor->tool)) {
        draw_piece_ghost(editor, place);
    } else if (editor->tool == TOOL_START) {
        draw_start(editor, place, colour);
    } else if (editor->has_fork) {
        canvas_line(canvas, on_map(editor, track_place_at(track, TRACK_MAIN_ROUTE, editor->fork)),
                    centre, 3, colour);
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

// The cause of the defect that is nearest to the mouse, of those that stop the track being raced.
static void draw_cause(const Editor *editor) {
    const float margin = 8; // Canvas units.
    const Track *track = editor->draft.track;
    const TrackDefect *nearest = NULL;
    float min_distance = INFINITY;
    for (int i = 0; i < track->defects.count; i++) {
        const TrackDefect *defect = &track->defects.items[i];
        float distance = vec2_distance(editor_to_canvas(editor, defect->position),
                                       editor->screens->input.mouse.position);
        if (defect->kind != DEFECT_TIGHT_BEND && distance < min_distance) {
            nearest = defect;
            min_distance = distance;
        }
    }
    if (nearest == NULL) {
        return;
    }
    char cause[ERROR_MESSAGE_SIZE];
    track_defect_explain(*nearest, cause, sizeof cause);
    Path text = path_format("⚠ Near point %d, %s.", nearest->point + 1, cause);
    Canvas *canvas = editor->screens->canvas;
    TextStyle style = {TEXT_SMALL, .colour = THEME_BAD};
    Rect banner = editor->map.area;
    banner.height =
        canvas_paragraph_height(canvas, banner.width - 2 * margin, style, text.text) + 2 * margin;
    canvas_rect(canvas, banner, THEME_PANEL);
    canvas_paragraph(canvas, rect_inset(banner, margin), style, text.text);
}

void editor_draw_markers(const Editor *editor) {
    const Track *track = editor->draft.track;
    draw_landmarks(editor);
    draw_start(editor, (TrackPlace){0}, THEME_TEXT);
    draw_points(editor);
    draw_defects(editor);
    for (int i = 0; i < track->features.count; i++) {
        draw_feature(editor, &track->features.items[i]);
    }
    if (editor->selection.kind != PART_NONE) {
        editor_draw_handles(editor);
    }
    draw_hover(editor);
    draw_cause(editor);
}
