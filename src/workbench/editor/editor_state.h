// What the editor's parts share.
#pragma once

#include "ui/canvas.h"
#include "ui/plot.h"
#include "view/scenery.h"
#include "workbench/dialogs.h"
#include "workbench/editor/draft.h"
#include "workbench/editor/editor.h"

// ---- Preview
// The track as a race will show it, from behind a chosen place.

// Zeroed, it is ready; its GL objects are made when it is first drawn.
typedef struct Preview {
    Renderer *renderer;
    Scenery *scenery;
    Track *track;  // Its own, which the scenery points to.
    int builds;    // The draft's, when the scenery was made.
    bool is_stale; // The draft is another one altogether.
} Preview;

// Builds the scenery again, if the draft's track has changed.
bool preview_refresh(Preview *preview, const Draft *draft, Quality quality, Error *error);

void preview_draw(const Preview *preview, const Art *art, TrackPlace place, Viewport viewport);
void preview_free(Preview *preview);

// ---- State

#define TEST_DRIVE_KEY 't'
#define MAX_EDIT_COORDINATE 50000.0F // m from the origin
#define MIN_SIDE_WIDTH 1.0F          // m from the centre to an edge

// In the order of their keys, from 1.
typedef enum Tool {
    TOOL_SELECT,
    TOOL_POINT,
    TOOL_PAD, // These four are in the order of FeatureKind.
    TOOL_BUMPER,
    TOOL_CRATE,
    TOOL_PICKUP,
    TOOL_LANDMARK,
    TOOL_START,
    TOOL_SHORT_CUT,
    TOOL_STRIP, // The tenth, on the key 0.
    TOOL_COUNT,
} Tool;

static inline bool tool_places_feature(Tool tool) {
    return (tool >= TOOL_PAD && tool <= TOOL_PICKUP) || tool == TOOL_STRIP;
}

static inline FeatureKind tool_feature(Tool tool) {
    return tool == TOOL_STRIP ? FEATURE_RECHARGE_STRIP : (FeatureKind)(tool - TOOL_PAD);
}

typedef enum TrackPartKind { PART_NONE, PART_POINT, PART_FEATURE, PART_LANDMARK } TrackPartKind;

// Something in the description that can be selected.
typedef struct TrackPart {
    TrackPartKind kind;
    int index;
    int route; // For a point.
} TrackPart;

typedef enum Drag { DRAG_NONE, DRAG_MAP, DRAG_PART, DRAG_LEFT_EDGE, DRAG_RIGHT_EDGE } Drag;

// What the mouse has hold of, or would take hold of.
typedef struct MouseGrab {
    Drag drag;
    TrackPart part;
    Vec2 offset; // Canvas units from the mouse to the handle.
    Vec2 pressed_at;
    bool has_moved; // Far enough to be a drag and not a click.
} MouseGrab;

typedef struct EditorLayout {
    Rect toolbox, header, map, hints, graphs, preview, inspector;
} EditorLayout;

typedef struct Editor {
    EditorHost host;
    ScreenStack *screens;
    Draft draft;
    Workbench workbench;
    float lap_time_before; // s, before the last change

    EditorLayout layout;
    MapProjection map;
    Preview preview;
    bool preview_is_large; // It takes the map's place.
    bool shows_keys;

    Tool tool;
    TrackPart selection;
    MouseGrab grab;
    bool has_fork; // The short cut tool has had its first click,
    Vec2 fork;     // at this position in plan.

    bool shows_tracks;    // To open one,
    NameList track_paths; // from these.
} Editor;

// ---- editor_actions.c: what the mouse, the keys and the panels all do

// Call after any change to the description.
void editor_changed(Editor *editor);

// NULL unless a point is selected.
TrackPoint *editor_selected_point(const Editor *editor);

// Where a part is on the road; for none, the start line.
TrackPlace editor_place_of(const Editor *editor, TrackPart part);
Vec3 editor_position_of(const Editor *editor, TrackPart part);

void editor_choose_tool(Editor *editor, Tool tool);

// Does what a click with the tool does at a position in plan, and selects what it adds.
void editor_use_tool(Editor *editor, Vec2 position);

void editor_move_selection(Editor *editor, Vec2 position);
void editor_delete_selection(Editor *editor);
void editor_step_history(Editor *editor, bool forward);
void editor_test_drive(Editor *editor);

extern const WorkbenchClass EDITOR_CLASS;

void editor_ask_what_to_open(Editor *editor);
void editor_show_tracks(Editor *editor);

// ---- editor_input.c

// The handle under the mouse.
MouseGrab editor_grab_under(const Editor *editor, Vec2 mouse);

// Where the handle is that drags one edge of the selected point.
Vec2 editor_edge_handle(const Editor *editor, Drag edge);

void editor_read_mouse(Editor *editor);
void editor_read_keys(Editor *editor);

// ---- editor_panels.c

void editor_show_toolbox(Editor *editor);
void editor_show_inspector(Editor *editor);
void editor_show_keys(Editor *editor);
void editor_show_hint(const Editor *editor);

// ---- editor_map.c and editor_preview.c

void editor_draw_grid(const Editor *editor);
void editor_draw_road(const Editor *editor);
void editor_draw_markers(const Editor *editor);
void editor_draw_header(const Editor *editor);
void editor_draw_graphs(const Editor *editor);
void editor_draw_feature_icon(Canvas *canvas, FeatureKind kind, Vec2 at, Vec2 forward);
