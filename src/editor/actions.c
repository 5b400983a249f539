#include "editor/model/edits.h"
#include "editor/state.h"
#include "level/track/place.h"

void editor_changed(Editor *editor) {
    if (!editor->draft.is_changing) {
        editor->lap_time_before = editor->draft.profile.lap_time;
    }
    Error error;
    if (!draft_rebuild(&editor->draft, &error)) {
        ui_toast(editor->stage->ui,
                 "A lap must be from %g m to %g km long, and cross itself at most %d times.",
                 (double)TRACK_SHORTEST_LAP, (double)TRACK_LONGEST_LAP / 1000,
                 TRACK_MOST_CROSSINGS);
        editor->selection = (Part){0};
        editor->grip = (Grip){0};
    }
}

TrackPoint *editor_selected_point(const Editor *editor) {
    Part part = editor->selection;
    return part.kind == PART_POINT ? &editor->draft.description.routes[part.route].items[part.index]
                                   : NULL;
}

static TrackAnchor *anchor_of(const Editor *editor, Part part) {
    const TrackDescription *description = &editor->draft.description;
    if (part.kind == PART_FEATURE) {
        return &description->features.items[part.index].anchor;
    }
    return part.kind == PART_LANDMARK ? &description->landmarks.items[part.index].anchor : NULL;
}

TrackAnchor *editor_selected_anchor(const Editor *editor) {
    return anchor_of(editor, editor->selection);
}

TrackPlace editor_place_of(const Editor *editor, Part part) {
    const Track *track = editor->draft.track;
    if (part.kind == PART_FEATURE) {
        return track->features.items[part.index].place;
    }
    const TrackAnchor *anchor = anchor_of(editor, part);
    return track_place_of_anchor(track,
                                 anchor != NULL ? *anchor : (TrackAnchor){part.route, part.index});
}

Vec3 editor_position_of(const Editor *editor, Part part) {
    return track_pose_at(editor->draft.track, editor_place_of(editor, part)).position;
}

void editor_choose_tool(Editor *editor, Tool tool) {
    editor->tool = tool;
    editor->has_fork = false;
}

// Files are for people too, so what the mouse sets is kept to tidy numbers.
static float tidy(float value) {
    return roundf(value * 10) / 10;
}

static TrackAnchor anchor_under(const Editor *editor, Vec2 spot) {
    const Track *track = editor->draft.track;
    TrackAnchor anchor = track_anchor_of_place(track, edit_place_under(track, spot));
    anchor.share = roundf(anchor.share * 1000) / 1000;
    anchor.offset = clamp_float(tidy(anchor.offset), -FARTHEST_POINT, FARTHEST_POINT);
    return anchor;
}

static void put_point(TrackPoint *point, Vec2 spot) {
    point->position.x = clamp_float(tidy(spot.x), -FARTHEST_POINT, FARTHEST_POINT);
    point->position.z = clamp_float(tidy(spot.y), -FARTHEST_POINT, FARTHEST_POINT);
}

// A click on the road leaves its shape alone; one beside it pulls the road over.
static Part add_point(Editor *editor, Vec2 spot, TrackPlace place) {
    TrackDescription *description = &editor->draft.description;
    int index = edit_insert_point(description, editor->draft.track, place);
    TrackPoint *point = &description->routes[place.route].items[index];
    put_point(point, place.edge_room < 0 ? spot : vec3_to_plan(point->position));
    point->position.y = tidy(point->position.y);
    point->left_width = tidy(point->left_width);
    point->right_width = tidy(point->right_width);
    point->bank_degrees = roundf(point->bank_degrees);
    return (Part){PART_POINT, index, place.route};
}

static Part add_short_cut(Editor *editor, TrackPlace place) {
    const Track *track = editor->draft.track;
    int route = edit_add_short_cut(&editor->draft.description, track,
                                   edit_place_under(track, editor->fork), place);
    editor_choose_tool(editor, TOOL_SELECT);
    return (Part){PART_POINT, route < 0 ? -1 : 1, route};
}

// The index is -1 where the track is full.
static Part add_part(Editor *editor, Vec2 spot, TrackPlace place) {
    TrackDescription *description = &editor->draft.description;
    switch (editor->tool) {
    case TOOL_POINT:
        return add_point(editor, spot, place);
    case TOOL_START:
        edit_move_start(description, editor->draft.track, place);
        editor_choose_tool(editor, TOOL_SELECT);
        return (Part){PART_POINT, 0, TRACK_MAIN_ROUTE};
    case TOOL_SHORT_CUT:
        return add_short_cut(editor, place);
    case TOOL_LANDMARK: {
        int next_kind = 1 + description->landmarks.count % (LANDMARK_KIND_COUNT - 1);
        LandmarkKind kind = place.edge_room >= 0 ? LANDMARK_RING : (LandmarkKind)next_kind;
        return (Part){PART_LANDMARK,
                      edit_add_landmark(description, kind, anchor_under(editor, spot))};
    }
    default: {
        FeatureKind kind = (FeatureKind)(editor->tool - TOOL_PAD);
        return (Part){PART_FEATURE,
                      edit_add_feature(description, kind, anchor_under(editor, spot))};
    }
    }
}

void editor_use_tool(Editor *editor, Vec2 spot) {
    TrackPlace place = edit_place_under(editor->draft.track, spot);
    bool needs_main_route = editor->tool == TOOL_START || editor->tool == TOOL_SHORT_CUT;
    editor->selection = (Part){0};
    if (needs_main_route && place.route != TRACK_MAIN_ROUTE) {
        ui_toast(editor->stage->ui, "That must be on the main road.");
    } else if (editor->tool == TOOL_SHORT_CUT && !editor->has_fork) {
        editor->has_fork = true;
        editor->fork = spot;
    } else {
        Part part = add_part(editor, spot, place);
        if (part.index < 0) {
            ui_toast(editor->stage->ui, "The track has as many of those as it can hold.");
            return;
        }
        editor->selection = part;
        editor_changed(editor);
    }
}

void editor_move_selection(Editor *editor, Vec2 spot) {
    if (editor->selection.kind == PART_NONE) {
        return;
    }
    if (editor->selection.kind == PART_POINT) {
        put_point(editor_selected_point(editor), spot);
    } else {
        *editor_selected_anchor(editor) = anchor_under(editor, spot);
    }
    editor_changed(editor);
}

void editor_delete_selection(Editor *editor) {
    TrackDescription *description = &editor->draft.description;
    Part part = editor->selection;
    if (part.kind == PART_NONE) {
        return;
    }
    if (part.kind == PART_FEATURE) {
        edit_remove_feature(description, part.index);
    } else if (part.kind == PART_LANDMARK) {
        edit_remove_landmark(description, part.index);
    } else if (!edit_remove_point(description, part.route, part.index)) {
        ui_toast(editor->stage->ui, "A lap needs three points.");
        return;
    }
    editor->selection = (Part){0};
    editor->grip = (Grip){0};
    editor_changed(editor);
}

static int count_of_kind(const TrackDescription *description, Part part) {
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
        ui_toast(editor->stage->ui, "There is nothing to %s.", forward ? "redo" : "undo");
        return;
    }
    editor->lap_time_before = lap_time;
    editor->grip = (Grip){0};
    if (count_of_kind(&draft->description, editor->selection) != count_before) {
        editor->selection = (Part){0};
    }
}

void editor_test_drive(Editor *editor) {
    const Track *track = editor->draft.track;
    Error error;
    editor->grip = (Grip){0};
    draft_commit(&editor->draft);
    workbench_autosave(&editor->workbench, INFINITY);
    if (!track_check_raceable(track, track->description.name, &error) ||
        !editor->host.test_drive(editor->stage, track, TEST_DRIVE_KEY, &error)) {
        ui_toast(editor->stage->ui, "%s", error.message);
    }
}
