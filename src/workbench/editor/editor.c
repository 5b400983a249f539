// The track editor's screen: its layout, and the order of a frame.
#include "workbench/editor/editor_state.h"

enum {
    GAP = 8,
    TOOLBOX_WIDTH = 180,
    INSPECTOR_WIDTH = 284,
    PREVIEW_HEIGHT = 170,
    HEADER_HEIGHT = 50,
    VIEW_BAR_HEIGHT = 48,
    HINT_HEIGHT = 26,
    GRAPH_HEIGHT = 124,
};

#define FIRST_YAW 0.45F // rad
#define FIRST_TILT 1.0F // rad

static EditorLayout layout_for(Rect bounds) {
    EditorLayout layout;
    Rect room = rect_inset(bounds, GAP);
    layout.toolbox = rect_cut_left(&room, TOOLBOX_WIDTH);
    rect_cut_left(&room, GAP);
    layout.inspector = rect_cut_right(&room, INSPECTOR_WIDTH);
    rect_cut_right(&room, GAP);
    layout.preview = rect_cut_top(&layout.inspector, PREVIEW_HEIGHT);
    rect_cut_top(&layout.inspector, GAP);
    layout.header = rect_cut_top(&room, HEADER_HEIGHT);
    layout.view_bar = rect_cut_top(&room, VIEW_BAR_HEIGHT);
    layout.graphs = rect_cut_bottom(&room, GRAPH_HEIGHT);
    layout.hints = rect_cut_bottom(&room, HINT_HEIGHT);
    layout.map = room;
    return layout;
}

static void draw_map(const Editor *editor) {
    Canvas *canvas = editor->screens->canvas;
    Rect outer_clip = canvas_clip(canvas, editor->map.area);
    editor_draw_grid(editor);
    editor_draw_road(editor);
    if (!editor->preview_is_large) {
        editor_draw_markers(editor);
    } else {
        Vec2 at = editor_to_canvas(editor, editor_position_of(editor, editor->selection));
        canvas_disc(canvas, at, 5, THEME_GOLD);
    }
    canvas_clip(canvas, outer_clip);
    canvas_outline(canvas, editor->map.area, 1, THEME_WELL);
}

// The map and the preview change places. As the small picture, the map shows the whole track.
static void draw_workspace(Editor *editor) {
    MapProjection own = editor->map;
    if (editor->preview_is_large) {
        editor->map.area = editor->layout.preview;
        editor_frame_track(editor);
    }
    draw_map(editor);
    editor->map = own;
    editor_draw_header(editor);
    editor_draw_graphs(editor);
    editor_show_hint(editor);
}

// A gesture, such as a drag or a held key, is one step of the history.
static bool is_in_mid_gesture(const Editor *editor) {
    const Input *input = &editor->screens->input;
    const Key repeating[] = {KEY_LEFT,      KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_PAGE_UP,
                             KEY_PAGE_DOWN, '[',       ']',    'q',      'e'};
    bool is_held = input->mouse.held[MOUSE_LEFT];
    for (int i = 0; i < COUNT_OF(repeating); i++) {
        is_held |= input->keys.held[repeating[i]];
    }
    return is_held;
}

static void update(void *self, ScreenStack *screens) {
    Editor *editor = self;
    editor->layout = layout_for(canvas_bounds(screens->canvas));
    editor->map.area = editor->layout.map;
    if (editor->map.zoom == 0) {
        editor_frame_track(editor);
    }
    if (editor->workbench.question != QUESTION_NONE) {
        editor->grab = (MouseGrab){0};
    } else if (!editor->shows_tracks) {
        editor_read_mouse(editor);
        editor_read_keys(editor);
    }
    draw_workspace(editor);
    if (!editor->shows_tracks) {
        editor_show_toolbox(editor);
        editor_show_view_bar(editor);
        editor_show_inspector(editor);
    }
    if (editor->shows_keys) {
        editor_show_keys(editor);
    }
    if (editor->shows_tracks) {
        editor_show_tracks(editor);
    }
    workbench_show_dialog(&editor->workbench);
    if (!is_in_mid_gesture(editor)) {
        draft_commit(&editor->draft);
        workbench_autosave(&editor->workbench, screens->seconds);
    }
}

static void draw(void *self, ScreenStack *screens) {
    Editor *editor = self;
    renderer_clear(colour_from_hex(0x0c132e));

    // Scenery takes longer to build than the track does, so the preview waits for a gesture to end.
    bool can_wait =
        is_in_mid_gesture(editor) && editor->draft.is_changing && editor->preview.scenery != NULL;
    Quality quality = screens->high_quality ? QUALITY_HIGH : QUALITY_LOW;
    Error error;
    if (!can_wait && !preview_refresh(&editor->preview, &editor->draft, quality, &error)) {
        screens_fail(screens, &error);
        return;
    }
    Rect area = editor->preview_is_large ? editor->layout.map : editor->layout.preview;
    preview_draw(&editor->preview, editor->host.art, editor_place_of(editor, editor->selection),
                 screens_viewport(screens, area));
}

static bool may_quit(void *self, ScreenStack *screens) {
    (void)screens;
    Editor *editor = self;
    return workbench_may_quit(&editor->workbench);
}

static void destroy(void *self) {
    Editor *editor = self;
    workbench_end(&editor->workbench);
    preview_free(&editor->preview);
    art_destroy(editor->host.art);
    name_list_free(&editor->track_paths);
    draft_free(&editor->draft);
    free(editor);
}

bool editor_open(ScreenStack *screens, const char *track, EditorHost host, Error *error) {
    Editor *editor = NEW(Editor, 1);
    if (!draft_open_with_width(&editor->draft, track, host.circuit_width, error)) {
        art_destroy(host.art);
        free(editor);
        return false;
    }
    editor->host = host;
    editor->to_view = QUAT_IDENTITY;
    editor->yaw = FIRST_YAW;
    editor->tilt = FIRST_TILT;
    editor->screens = screens;
    editor->workbench = (Workbench){&EDITOR_CLASS, editor, screens};
    workbench_begin_autosave(&editor->workbench, "editor.track");
    workbench_offer_recovery(&editor->workbench);
    screens_push(screens, (Screen){.self = editor,
                                   .update = update,
                                   .draw = draw,
                                   .may_quit = may_quit,
                                   .destroy = destroy});
    return true;
}
