// The whole screen, driven by inputs that are filled in by hand. Nothing is drawn.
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

static void drag(const Editor *editor, Vec3 from, Vec3 to) {
    move_mouse(map_to_canvas(&editor->map, from), true);
    move_mouse(map_to_canvas(&editor->map, to), true);
    move_mouse(screens.input.mouse.position, false);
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
        vec3_from_plan(map_to_plan(&editor->map, editor_edge_handle(editor, DRAG_RIGHT_EDGE)), 0);
    drag(editor, handle, vec3_add(handle, (Vec3){0, 0, 6}));
    press(KEY_PAGE_UP, false);
    press('q', false);
    ck_assert(point(editor, 0)->right_width == 15 && point(editor, 0)->left_width == 9);
    ck_assert(point(editor, 0)->position.y == 1 && point(editor, 0)->bank_degrees == -1);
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
    const Key keys[] = {'1',       '2',        '2',        '3',         '4',     '7', '8',
                        '9',       '9',        ',',        '.',         'n',     ']', 'e',
                        KEY_ENTER, KEY_DELETE, KEY_DELETE, KEY_PAGE_UP, KEY_LEFT};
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
