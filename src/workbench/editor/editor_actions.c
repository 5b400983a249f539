// What the editor's keys and buttons do, and its opening and saving of files.
#include "io/track_file.h"
#include "workbench/editor/editor_state.h"

// ---- Actions

void editor_changed(Editor *editor) {
    if (!editor->draft.is_changing) {
        editor->lap_time_before = editor->draft.profile.lap_time;
    }
    Error error;
    if (!draft_rebuild(&editor->draft, &error)) {
        ui_toast(editor->screens->ui,
                 "A lap must be from %g m to %g km long, and cross itself at most %d times.",
                 (double)TRACK_MIN_LAP, (double)TRACK_MAX_LAP / 1000, TRACK_MAX_CROSSINGS);
        editor->selection = (TrackPart){0};
        editor->grab = (MouseGrab){0};
    }
}

TrackPoint *editor_selected_point(const Editor *editor) {
    TrackPart part = editor->selection;
    return part.kind == PART_POINT ? &editor->draft.description.routes[part.route].items[part.index]
                                   : NULL;
}

static TrackAnchor *anchor_of(const Editor *editor, TrackPart part) {
    const TrackDescription *description = &editor->draft.description;
    if (part.kind == PART_FEATURE) {
        return &description->features.items[part.index].anchor;
    }
    return part.kind == PART_LANDMARK ? &description->landmarks.items[part.index].anchor : NULL;
}

TrackPlace editor_place_of(const Editor *editor, TrackPart part) {
    const Track *track = editor->draft.track;
    if (part.kind == PART_FEATURE) {
        return track->features.items[part.index].place;
    }
    const TrackAnchor *anchor = anchor_of(editor, part);
    return track_place_of_anchor(track,
                                 anchor != NULL ? *anchor : (TrackAnchor){part.route, part.index});
}

Vec3 editor_position_of(const Editor *editor, TrackPart part) {
    return track_pose_at(editor->draft.track, editor_place_of(editor, part)).position;
}

void editor_choose_tool(Editor *editor, Tool tool) {
    editor->tool = tool;
    editor->has_fork = false;
}

static TrackAnchor tidy_anchor(const Editor *editor, TrackPlace place) {
    TrackAnchor anchor = track_anchor_of_place(editor->draft.track, place);
    anchor.t = roundf(anchor.t * 1000) / 1000;
    anchor.offset =
        clamp_float(round_to_tenth(anchor.offset), -MAX_EDIT_COORDINATE, MAX_EDIT_COORDINATE);
    return anchor;
}

static void put_point(TrackPoint *point, Vec3 position) {
    point->position.x =
        clamp_float(round_to_tenth(position.x), -MAX_EDIT_COORDINATE, MAX_EDIT_COORDINATE);
    point->position.z =
        clamp_float(round_to_tenth(position.z), -MAX_EDIT_COORDINATE, MAX_EDIT_COORDINATE);
}

// A click on the road leaves its shape alone; one beside it pulls the road over.
static TrackPart add_point(Editor *editor, TrackPlace place, Vec2 on_canvas) {
    TrackDescription *description = &editor->draft.description;
    int index = edit_insert_point(description, editor->draft.track, place);
    TrackPoint *point = &description->routes[place.route].items[index];
    if (place.edge_room < 0) {
        put_point(point, editor_to_world(editor, on_canvas, point->position.y));
    }
    edit_tidy_point(point);
    return (TrackPart){PART_POINT, index, place.route};
}

static TrackPart add_short_cut(Editor *editor, TrackPlace place) {
    const Track *track = editor->draft.track;
    int route = edit_add_short_cut(&editor->draft.description, track,
                                   track_place_at(track, TRACK_MAIN_ROUTE, editor->fork), place);
    editor_choose_tool(editor, TOOL_SELECT);
    return (TrackPart){PART_POINT, route < 0 ? -1 : 1, route};
}

// One that started in the middle of the road would have nowhere to swing to.
static TrackPart add_sweeper(Editor *editor, TrackPlace place) {
    const float min_swing = 0.25F; // Of the road's width, to each side.
    TrackSection section = track_section_at(editor->draft.track, place);
    float aside = place.offset - section_middle(&section);
    float swing =
        clamp_float(fabsf(aside), min_swing * section_width(&section), section_width(&section) / 2);
    place.offset = section_middle(&section) + copysignf(swing, aside);
    return (TrackPart){PART_FEATURE, edit_add_feature(&editor->draft.description, FEATURE_SWEEPER,
                                                      tidy_anchor(editor, place))};
}

// The index is -1 where the track is full.
static TrackPart add_part(Editor *editor, TrackPlace place, Vec2 on_canvas) {
    TrackDescription *description = &editor->draft.description;
    switch (editor->tool) {
    case TOOL_POINT:
        return add_point(editor, place, on_canvas);
    case TOOL_START:
        edit_move_start(description, editor->draft.track, place);
        editor_choose_tool(editor, TOOL_SELECT);
        return (TrackPart){PART_POINT, 0, TRACK_MAIN_ROUTE};
    case TOOL_SHORT_CUT:
        return add_short_cut(editor, place);
    case TOOL_LANDMARK: {
        int next_kind = 1 + description->landmarks.count % (LANDMARK_KIND_COUNT - 1);
        LandmarkKind kind = place.edge_room >= 0 ? LANDMARK_RING : (LandmarkKind)next_kind;
        return (TrackPart){PART_LANDMARK,
                           edit_add_landmark(description, kind, tidy_anchor(editor, place))};
    }
    case TOOL_SWEEPER:
        return add_sweeper(editor, place);
    default: {
        FeatureKind kind = tool_feature(editor->tool);
        return (TrackPart){PART_FEATURE,
                           edit_add_feature(description, kind, tidy_anchor(editor, place))};
    }
    }
}

static void add_piece(Editor *editor, TrackPlace place) {
    PieceKind piece = tool_piece(editor->tool);
    Error error;
    int middle =
        piece_insert(piece, &editor->draft.description, editor->draft.track, place, &error);
    if (middle < 0) {
        ui_toast(editor->screens->ui, "That does not fit here: %s.", error.message);
        return;
    }
    editor->selection = (TrackPart){PART_POINT, middle, place.route};
    editor_choose_tool(editor, TOOL_SELECT);
    editor_changed(editor);
    if (!editor->is_3d && piece <= PIECE_HALF_PIPE) {
        ui_toast(editor->screens->ui, "Press Space to see it in 3D, or T to drive it.");
    }
}

void editor_use_tool(Editor *editor, TrackPlace place, Vec2 on_canvas) {
    bool needs_main_route = editor->tool == TOOL_START || editor->tool == TOOL_SHORT_CUT;
    editor->selection = (TrackPart){0};
    if (needs_main_route && place.route != TRACK_MAIN_ROUTE) {
        ui_toast(editor->screens->ui, "That must be on the main road.");
    } else if (tool_places_piece(editor->tool)) {
        add_piece(editor, place);
    } else if (editor->tool == TOOL_SHORT_CUT && !editor->has_fork) {
        editor->has_fork = true;
        editor->fork = place.along;
    } else {
        TrackPart part = add_part(editor, place, on_canvas);
        if (part.index < 0) {
            ui_toast(editor->screens->ui, "The track has as many of those as it can hold.");
            return;
        }
        editor->selection = part;
        editor_changed(editor);
    }
}

void editor_move_selection(Editor *editor, Vec2 on_canvas) {
    if (editor->selection.kind == PART_NONE) {
        return;
    }
    if (editor->selection.kind == PART_POINT) {
        float height = editor_position_of(editor, editor->selection).y;
        put_point(editor_selected_point(editor), editor_to_world(editor, on_canvas, height));
    } else {
        *anchor_of(editor, editor->selection) =
            tidy_anchor(editor, editor_place_under(editor, on_canvas));
    }
    editor_changed(editor);
}

void editor_delete_selection(Editor *editor) {
    TrackDescription *description = &editor->draft.description;
    TrackPart part = editor->selection;
    if (part.kind == PART_NONE) {
        return;
    }
    if (part.kind == PART_FEATURE) {
        edit_remove_feature(description, part.index);
    } else if (part.kind == PART_LANDMARK) {
        edit_remove_landmark(description, part.index);
    } else if (!edit_remove_point(description, part.route, part.index)) {
        ui_toast(editor->screens->ui, "A lap needs three points.");
        return;
    }
    editor->selection = (TrackPart){0};
    editor->grab = (MouseGrab){0};
    editor_changed(editor);
}

static int count_of_kind(const TrackDescription *description, TrackPart part) {
    if (part.kind == PART_POINT) {
        return description->routes[part.route].count;
    }
    return part.kind == PART_FEATURE ? description->features.count : description->landmarks.count;
}

void editor_step_history(Editor *editor, bool forward) {
    Draft *draft = &editor->draft;
    int count_before = count_of_kind(&draft->description, editor->selection);
    float lap_time = draft->profile.lap_time;
    if (!(forward ? draft_redo(draft) : draft_undo(draft))) {
        ui_toast(editor->screens->ui, "There is nothing to %s.", forward ? "redo" : "undo");
        return;
    }
    editor->lap_time_before = lap_time;
    editor->grab = (MouseGrab){0};
    if (count_of_kind(&draft->description, editor->selection) != count_before) {
        editor->selection = (TrackPart){0};
    }
}

void editor_test_drive(Editor *editor) {
    const Track *track = editor->draft.track;
    Error error;
    editor->grab = (MouseGrab){0};
    draft_commit(&editor->draft);
    workbench_autosave(&editor->workbench, INFINITY);
    if (!track_check_raceable(track, track->description.name, &error) ||
        !editor->host.test_drive(editor->screens, track, TEST_DRIVE_KEY, &error)) {
        ui_toast(editor->screens->ui, "%s", error.message);
    }
}

// ---- Files
// What the shared dialogs need to open, save and recover a track, and the list of tracks to open.

static WorkState state_of(void *owner) {
    const Draft *draft = &((Editor *)owner)->draft;
    return (WorkState){.is_unsaved = draft_is_unsaved(draft),
                       .path = draft->path.text[0] != '\0' ? draft->path.text : NULL,
                       .saved = &draft->saved,
                       .suggested_name = path_format("%s", draft->description.name)};
}

// The old draft stays if the new one does not open.
static bool open_draft(Editor *editor, bool (*open)(Draft *, const char *, Error *),
                       const char *name) {
    Draft draft;
    Error error;
    if (!open(&draft, name, &error)) {
        ui_toast(editor->screens->ui, "%s", error.message);
        return false;
    }
    draft_free(&editor->draft);
    editor->draft = draft;
    editor->preview.is_stale = true;
    editor->selection = (TrackPart){0};
    editor->lap_time_before = 0;
    editor_choose_tool(editor, TOOL_SELECT);
    editor_frame_track(editor);
    return true;
}

// An empty path is a new oval.
static void open_track(void *owner, const char *path) {
    open_draft(owner, draft_open, path[0] != '\0' ? path : NULL);
}

static bool recover(void *owner, const char *autosave_path) {
    return open_draft(owner, draft_recover, autosave_path);
}

static Path name_of(void *owner, const char *autosave_path) {
    (void)owner;
    Path origin = autosave_origin(autosave_path);
    if (origin.text[0] != '\0') {
        return path_format("%s", path_base_name(origin.text));
    }
    TrackDescription description;
    Error ignored; // Recovering it will give the cause.
    if (!track_description_read(autosave_path, TRACK_AS_GIVEN, &description, &ignored)) {
        return path_stem(autosave_path);
    }
    Path name = path_format("%s", description.name);
    track_description_free(&description);
    return name;
}

// The text is that of the track's own file, if it has one, since that is where it is recovered to.
static bool compose(void *owner, const char *autosave_path, Document *text, Error *error) {
    const Draft *draft = &((Editor *)owner)->draft;
    return draft_compose(draft, draft->path.text[0] != '\0' ? draft->path.text : autosave_path,
                         text, error);
}

static bool path_for(void *owner, const char *name, Path *path, Error *error) {
    (void)owner;
    return draft_path_for(name, path, error);
}

static bool save(void *owner, const char *path, const char *name, Error *error) {
    Editor *editor = owner;
    if (name != NULL && strcmp(name, editor->draft.description.name) != 0) {
        text_copy(editor->draft.description.name, NAME_SIZE, name);
        editor_changed(editor);
    }
    if (!draft_save(&editor->draft, path, error)) {
        return false;
    }
    bool is_raceable = track_check_raceable(editor->draft.track, path, error);
    ui_toast(editor->screens->ui, "Saved as %s%s", path,
             is_raceable ? "" : ". It cannot be raced until the marked places are mended.");
    return true;
}

const WorkbenchClass EDITOR_CLASS = {
    .unsaved_message = "This track has changes that are not saved.",
    .save = {"Name your track", "It will appear in the menu under this name.", NAME_SIZE, path_for,
             save},
    .state = state_of,
    .compose = compose,
    .open = open_track,
    .recover = recover,
    .name_of = name_of,
};

// ---- The list of tracks

void editor_ask_what_to_open(Editor *editor) {
    name_list_free(&editor->track_paths);
    TrackCatalogue catalogue = track_catalogue();
    for (int i = 0; i < catalogue.count; i++) {
        ARRAY_PUSH(&editor->track_paths, memory_copy_text(catalogue.items[i].path));
    }
    ARRAY_FREE(&catalogue);
    editor->shows_tracks = true;
}

static void offer_track(Editor *editor, const char *label, const char *path) {
    if (ui_button(editor->screens->ui, label)) {
        editor->shows_tracks = false;
        workbench_open(&editor->workbench, path);
    }
}

void editor_show_tracks(Editor *editor) {
    Ui *ui = editor->screens->ui;
    Canvas *canvas = editor->screens->canvas;
    Rect bounds = canvas_bounds(canvas);
    Rect area = rect_around(rect_centre(bounds), 420, bounds.height - 100);
    canvas_rect(canvas, bounds, colour_with_alpha(THEME_INK, 0.85F));
    canvas_text_in(canvas, rect_cut_top(&area, 60), (TextStyle){TEXT_HEADING, FONT_DISPLAY},
                   "Start from");
    ui_menu_begin(ui, area, "Start from");
    offer_track(editor, "A new oval", "");
    for (int i = 0; i < editor->track_paths.count; i++) {
        offer_track(editor, path_stem(editor->track_paths.items[i]).text,
                    editor->track_paths.items[i]);
    }
    if (ui_button(ui, "Cancel") || input_pressed(&editor->screens->input, KEY_ESCAPE)) {
        editor->shows_tracks = false;
    }
    ui_panel_end(ui);
}
