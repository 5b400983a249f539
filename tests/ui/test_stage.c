#include "support/test.h"
#include "ui/stage.h"

typedef struct Actor {
    int frames;
    bool closes, objects, destroyed;
} Actor;

static void update(void *self, Stage *stage) {
    Actor *actor = self;
    actor->frames++;
    if (actor->closes) {
        stage_close(stage);
    }
}

static bool may_quit(void *self, Stage *stage) {
    (void)stage;
    return !((Actor *)self)->objects;
}

static void destroy(void *self) {
    ((Actor *)self)->destroyed = true;
}

static void open_stage(Stage *stage, Actor *below, Actor *above) {
    Error error;
    ASSERT_THAT(stage_init(stage, "shaders", &error), "%s", error.message);
    stage_push(stage, (Screen){below, update, NULL, may_quit, destroy});
    stage_push(stage, (Screen){above, update, NULL, may_quit, destroy});
}

TEST(the_screen_below_waits_its_turn_and_the_last_ends_the_show) {
    Actor below = {.closes = true};
    Actor above = {.closes = true};
    Stage stage;
    open_stage(&stage, &below, &above);
    stage_update(&stage);
    ck_assert(!stage_is_ending(&stage) && !above.destroyed && below.frames == 0);
    stage_end_frame(&stage);
    stage_update(&stage);
    ck_assert(stage_is_ending(&stage) && above.destroyed && below.frames == 1);
    stage_free(&stage);
}

TEST(a_screen_with_unsaved_work_stops_a_quit_and_comes_to_the_top) {
    Actor editor = {.objects = true};
    Actor test_drive = {0};
    Stage stage;
    open_stage(&stage, &editor, &test_drive);
    stage_ask_to_quit(&stage);
    ck_assert(!stage_is_ending(&stage) && test_drive.destroyed && !editor.destroyed);
    stage_free(&stage);
    ck_assert(editor.destroyed);
}
