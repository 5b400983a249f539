#include "support/screens.h"
#include "support/test.h"
#include "ui/screen_stack.h"

typedef struct Actor {
    int frames;
    bool closes, objects, destroyed;
} Actor;

static void update(void *self, ScreenStack *screens) {
    Actor *actor = self;
    actor->frames++;
    if (actor->closes) {
        screens_close(screens);
    }
}

static bool may_quit(void *self, ScreenStack *screens) {
    (void)screens;
    return !((Actor *)self)->objects;
}

static void destroy(void *self) {
    ((Actor *)self)->destroyed = true;
}

static void open_screens(ScreenStack *screens, Actor *below, Actor *above) {
    Error error;
    ASSERT_THAT(screens_init(screens, "shaders", &error), "%s", error.message);
    screens_push(screens, (Screen){below, update, NULL, may_quit, destroy});
    screens_push(screens, (Screen){above, update, NULL, may_quit, destroy});
}

TEST(the_screen_below_waits_its_turn_and_the_last_ends_the_program) {
    Actor below = {.closes = true};
    Actor above = {.closes = true};
    ScreenStack screens;
    open_screens(&screens, &below, &above);
    screens_update(&screens);
    ck_assert(!screens_is_ending(&screens) && !above.destroyed && below.frames == 0);
    screens_end_frame(&screens);
    screens_update(&screens);
    ck_assert(screens_is_ending(&screens) && above.destroyed && below.frames == 1);
    screens_free(&screens);
}

TEST(a_screen_with_unsaved_work_stops_a_quit_and_comes_to_the_top) {
    Actor editor = {.objects = true};
    Actor test_drive = {0};
    ScreenStack screens;
    open_screens(&screens, &editor, &test_drive);
    screens_ask_to_quit(&screens);
    ck_assert(!screens_is_ending(&screens) && test_drive.destroyed && !editor.destroyed);
    screens_free(&screens);
    ck_assert(editor.destroyed);
}
