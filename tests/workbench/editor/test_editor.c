// The whole screen, driven by inputs that are filled in by hand. Nothing is drawn.
#include "io/track_file.h"
#include "support/screens.h"
#include "support/test.h"
#include "workbench/editor/editor_state.h"

static ScreenStack screens;
static int test_drives;

static bool count_test_drive(ScreenStack *unused, const Track *track, Key return_key,
                             Error *error) {
    (void)unused;
    test_drives++;
    return return_key == 't' && track_check_raceable(track, "test", error);
}

static void run_frame(void) {
    screens_update(&screens);
    screens_end_frame(&screens);
    Mouse mouse = screens.input.mouse;
    screens.input =
        (Input){.mouse = {.position = mouse.position, .held = {mouse.held[MOUSE_LEFT]}}};
}

static Editor *open_editor_at(const char *track) {
    setenv("XDG_DATA_HOME", test_scratch_path("data"), 1);
    setenv("XDG_STATE_HOME", test_scratch_path("state"), 1);
    Error error;
    ck_assert(screens_init(&screens, "shaders", &error));
    screens.width = 1280;
    screens.height = 720;
    ck_assert(editor_open(&screens, track, (EditorHost){count_test_drive}, &error));
    run_frame();
    return screens.screens.items[0].self;
}

static Editor *open_editor(void) {
    return open_editor_at(NULL);
}

static void press(Key key, bool ctrl) {
    screens.input.stroke.key = key;
    screens.input.ctrl = ctrl;
    run_frame();
}

static void move_mouse(Vec2 to, bool held) {
    Mouse *mouse = &screens.input.mouse;
    mouse->motion = vec2_sub(to, mouse->position);
    mouse->position = to;
    mouse->pressed[MOUSE_LEFT] = held && !mouse->held[MOUSE_LEFT];
    mouse->released[MOUSE_LEFT] = !held && mouse->held[MOUSE_LEFT];
    mouse->held[MOUSE_LEFT] = held;
    run_frame();
}

static void drag_on_canvas(Vec2 from, Vec2 to) {
    move_mouse(from, true);
    move_mouse(to, true);
    move_mouse(to, false);
}

static void drag(const Editor *editor, Vec3 from, Vec3 to) {
    drag_on_canvas(editor_to_canvas(editor, from), editor_to_canvas(editor, to));
}

static const TrackPoint *point(const Editor *editor, int index) {
    return &editor->draft.description.routes[TRACK_MAIN_ROUTE].items[index];
}

TEST(the_lap_time_follows_a_drag_before_the_button_is_released) {
    Editor *editor = open_editor();
    float lap_time = editor->draft.profile.lap_time;
    move_mouse(map_to_canvas(&editor->map, point(editor, 4)->position), true);
    move_mouse(map_to_canvas(&editor->map, (Vec3){0, 0, 0}), true);
    ASSERT_VEC3_NEAR(point(editor, 4)->position, VEC3_ZERO, 0.11F);
    ck_assert(editor->draft.profile.lap_time > lap_time + 1);
    move_mouse(screens.input.mouse.position, false);
    press('z', true);
    ck_assert(editor->draft.profile.lap_time == lap_time);
    screens_free(&screens);
}

TEST(an_edge_handle_sets_the_width_and_keys_set_height_and_banking) {
    Editor *editor = open_editor();
    drag(editor, point(editor, 0)->position, point(editor, 0)->position);
    ck_assert(!draft_is_unsaved(&editor->draft));
    Vec3 handle =
        vec3_from_plan(map_to_plan(&editor->map, editor_handle(editor, DRAG_RIGHT_EDGE)), 0);
    drag(editor, handle, vec3_add(handle, (Vec3){0, 0, 6}));
    press(KEY_PAGE_UP, false);
    press('q', false);
    ck_assert(point(editor, 0)->right_width == 15 && point(editor, 0)->left_width == 9);
    ck_assert(point(editor, 0)->position.y == 1 && point(editor, 0)->bank_degrees == -1);
    screens_free(&screens);
}

TEST(in_3d_a_point_is_lifted_and_moved_to_where_the_mouse_points) {
    Editor *editor = open_editor();
    press(KEY_SPACE, false);
    Vec3 start = point(editor, 4)->position;
    drag(editor, start, start);
    Vec3 lifted = vec3_add(start, (Vec3){0, 20, 0});
    Vec2 rise = vec2_sub(editor_to_canvas(editor, lifted), editor_to_canvas(editor, start));
    Vec2 arrow = editor_handle(editor, DRAG_LIFT);
    drag_on_canvas(arrow, vec2_add(arrow, rise));
    ASSERT_VEC3_NEAR(point(editor, 4)->position, lifted, 0.01F);
    Vec3 moved = vec3_add(lifted, (Vec3){30, 0, -25});
    drag(editor, lifted, moved);
    ASSERT_VEC3_NEAR(point(editor, 4)->position, moved, 0.11F);
    press('z', true);
    press('z', true);
    ck_assert(!draft_is_unsaved(&editor->draft));
    screens_free(&screens);
}

// Seen from behind, clockwise raises the left edge. Points 0 and 4 are driven opposite ways.
PROPERTY(the_dial_rolls_the_road_the_way_that_it_is_seen_to_turn, 2) {
    int index = SEED == 0 ? 0 : 4;
    Editor *editor = open_editor();
    press(KEY_SPACE, false);
    drag(editor, point(editor, index)->position, point(editor, index)->position);
    Vec2 centre = editor_to_canvas(editor, point(editor, index)->position);
    move_mouse(editor_handle(editor, DRAG_ROLL), true);
    const Vec2 clockwise[] = {{0, 60}, {-60, 0}, {0, -60}};
    for (int i = 0; i < COUNT_OF(clockwise); i++) {
        move_mouse(vec2_add(centre, clockwise[i]), true);
    }
    Vec3 forward = {index == 0 ? 1 : -1, 0, 0};
    bool is_from_behind = vec3_dot(forward, editor_toward_eye(editor)) < 0;
    ck_assert(point(editor, index)->bank_degrees == (is_from_behind ? 270 : -270));
    screens_free(&screens);
}

TEST(an_orbit_turns_about_the_selection_and_edits_nothing) {
    Editor *editor = open_editor();
    press(KEY_SPACE, false);
    press('.', false);
    Vec2 selected = editor_to_canvas(editor, point(editor, 0)->position);
    Vec2 other = editor_to_canvas(editor, point(editor, 2)->position);
    Vec2 middle = rect_centre(editor->map.area);
    drag_on_canvas(middle, vec2_add(middle, (Vec2){150, 30}));
    ASSERT_NEAR(vec2_distance(editor_to_canvas(editor, point(editor, 0)->position), selected), 0,
                0.1);
    ck_assert(vec2_distance(editor_to_canvas(editor, point(editor, 2)->position), other) > 50);
    ck_assert(!draft_is_unsaved(&editor->draft));
    screens_free(&screens);
}

// The top of a loop hides the road that leads into it.
TEST(a_click_picks_the_road_that_is_in_front) {
    Editor *editor = open_editor_at("tests/samples/format-2.track");
    const Track *track = editor->draft.track;
    const TrackAnchor anchors[] = {{0, 7, 0.2F, 4}, {0, 28, 0.5F, 6}, {0, 1, 0.3F, -5}};
    for (int view = 0; view < 2; view++) {
        for (int i = 0; i < COUNT_OF(anchors); i++) {
            Vec3 wanted = track_pose_at(track, track_place_of_anchor(track, anchors[i])).position;
            TrackPlace picked = editor_place_under(editor, editor_to_canvas(editor, wanted));
            ASSERT_VEC3_NEAR(track_pose_at(track, picked).position, wanted, 0.3F);
        }
        editor_orbit(editor, (Vec2){0, 0.6F});
    }
    screens_free(&screens);
}

TEST(a_piece_of_road_is_one_step_of_the_history) {
    Editor *editor = open_editor();
    press('l', false);
    drag(editor, point(editor, 4)->position, point(editor, 4)->position);
    ck_assert(editor->draft.track->has_stunts && editor_selected_point(editor)->up.y == -1);
    press('z', true);
    ck_assert(!editor->draft.track->has_stunts && !draft_is_unsaved(&editor->draft));
    screens_free(&screens);
}

TEST(a_sweeper_put_in_the_middle_of_the_road_still_swings) {
    Editor *editor = open_editor();
    press('m', false);
    press(KEY_ENTER, false);
    FeatureDescription sweeper = editor->draft.description.features.items[0];
    ck_assert(sweeper.kind == FEATURE_SWEEPER && fabsf(sweeper.anchor.offset) == 4.5F);
    screens_free(&screens);
}

TEST(a_track_that_is_refused_for_racing_opens_with_its_defect) {
    const char *path = test_scratch_file(
        "gap.track", "[road]\npoint = 0 0 140 9 9\n"
                     "point = 340 0 0 9 9 0 1 gap\npoint = 0 0 -140 9 9\npoint = -340 0 0 9 9\n");
    Error error;
    ck_assert_ptr_null(track_load(path, 1, &error));
    Editor *editor = open_editor_at(path);
    ck_assert_int_eq(editor->draft.track->defects.items[0].kind, DEFECT_LONG_GAP);
    screens_free(&screens);
}

TEST(a_track_with_a_low_crossing_is_not_test_driven) {
    Editor *editor = open_editor();
    press('t', false);
    ck_assert_int_eq(test_drives, 1);
    drag(editor, point(editor, 4)->position, (Vec3){0, 0, 230});
    press('t', false);
    ck_assert_int_eq(test_drives, 1);
    ck_assert_int_eq(editor->draft.track->defects.items[0].kind, DEFECT_LOW_CROSSING);
    screens_free(&screens);
}

TEST(quitting_asks_about_unsaved_work_and_can_be_called_off) {
    Editor *editor = open_editor();
    drag(editor, point(editor, 4)->position, (Vec3){0, 0, -100});
    screens_ask_to_quit(&screens);
    run_frame();
    press(KEY_ESCAPE, false);
    ck_assert(!screens.quitting && editor->workbench.question == QUESTION_NONE);

    screens_ask_to_quit(&screens);
    for (int dialog = 0; dialog < 2; dialog++) { // Save; and under the name that it has.
        run_frame();
        press(KEY_ENTER, false);
    }
    ck_assert(screens.quitting && path_exists(user_path(USER_DATA, "tracks/new-track.track").text));
    screens_free(&screens);
}

#define LAP                                                                                        \
    "[road]\npoint = 0 0 140 9 9\npoint = 340 0 0 9 9\npoint = 0 0 -140 9 9\npoint = -340 0 0 9 "  \
    "9\n"

static bool holds(const char *path, const char *text) {
    Document expected = document_from_bytes(text, strlen(text));
    bool is_same = path_exists(path) && !document_differs_from_file(&expected, path);
    document_free(&expected);
    return is_same;
}

static void answer(int button) {
    for (int i = 0; i < button; i++) {
        press(KEY_DOWN, false);
    }
    press(KEY_ENTER, false);
}

TEST(a_change_on_disk_is_overwritten_only_when_the_user_says_so) {
    enum { SAVE_AS, OVERWRITE, RELOAD };
    const char *path = test_scratch_file("lap.track", LAP);
    Editor *editor = open_editor_at(path);
    test_scratch_file("lap.track", LAP "# Theirs\n");
    press('s', true);
    press(KEY_ESCAPE, false);
    ck_assert(holds(path, LAP "# Theirs\n"));
    press('s', true);
    answer(OVERWRITE);
    ck_assert(holds(path, LAP));

    test_scratch_file("lap.track", LAP "point = -200 7 120 9 9\n");
    press('s', true);
    answer(RELOAD);
    ck_assert(point(editor, 4)->position.y == 7);
    press('s', true);
    ck_assert(editor->workbench.question == QUESTION_NONE);
    screens_free(&screens);
}

// A tap is pressed and released within one frame. Overwrite lies where the right of Save did.
TEST(one_tap_answers_only_one_question) {
    const char *path = test_scratch_file("lap.track", LAP);
    Editor *editor = open_editor_at(path);
    drag(editor, point(editor, 2)->position, (Vec3){0, 0, -100});
    test_scratch_file("lap.track", LAP "# Theirs\n");
    screens_ask_to_quit(&screens);
    run_frame();
    screens.input.mouse = (Mouse){.position = {535, 410}, .pressed = {true}, .released = {true}};
    run_frame();
    ck_assert(editor->workbench.question == QUESTION_CONFLICT && holds(path, LAP "# Theirs\n"));
    screens_free(&screens);
}

TEST(saving_as_the_tracks_own_name_asks_about_a_change_on_disk) {
    Editor *editor = open_editor();
    press('s', true);
    answer(0);
    const char *path = test_scratch_file("data/hover/tracks/new-track.track", LAP);
    workbench_save_as(&editor->workbench);
    run_frame();
    answer(0);
    ck_assert(editor->workbench.question == QUESTION_REPLACE && holds(path, LAP));
    screens_free(&screens);
}

TEST(an_opened_circuit_is_never_saved_over) {
    const char *survey = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,6,6\n200,0,6,6\n300,100,6,6\n"
                         "200,200,6,6\n0,200,6,6\n-100,100,6,6\n";
    const char *path = test_scratch_file("survey.csv", survey);
    open_editor_at(path);
    press('s', true);
    answer(0);
    ck_assert(holds(path, survey) && path_exists(user_path(USER_DATA, "tracks/survey.track").text));
    screens_free(&screens);
}

// Whatever is done, the draft stays one that can be written and read again.
PROPERTY(random_input_cannot_break_a_draft, 3) {
    const Key keys[] = {'1',      '2',       '2',       '3',        '4',        '7',
                        '8',      '9',       '9',       ',',        '.',        'n',
                        ']',      'e',       KEY_ENTER, KEY_DELETE, KEY_DELETE, KEY_PAGE_UP,
                        KEY_LEFT, KEY_SPACE, 'l',       'c',        'u',        'o'};
    Editor *editor = open_editor();
    Random random = random_seeded(SEED);
    for (int step = 0; step < 30; step++) {
        press(keys[random_below(&random, COUNT_OF(keys))], false);
        Vec3 from = random_in_ball(&random, 200);
        drag(editor, from, step % 3 == 0 ? random_in_ball(&random, 200) : from);
        if (step % 7 == 0) {
            press('z', true);
        }
    }
    Error error;
    Draft again;
    const char *path = test_scratch_path("scribble.track");
    ASSERT_THAT(draft_save(&editor->draft, path, &error) && draft_open(&again, path, &error), "%s",
                error.message);
    ck_assert(again.track->length == editor->draft.track->length);
    ck_assert(isfinite(again.profile.lap_time));
    draft_free(&again);
    screens_free(&screens);
}
