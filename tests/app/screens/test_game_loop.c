#include "app/screens/match_screen.h"
#include "io/track_file.h"
#include "io/tuning_file.h"
#include "render/gl.h"
#include "support/test.h"

typedef struct Fixture {
    Track *track;
    GameLoop loop;
    Input input;
    int ticks, ticks_with_thrust, left_shifts;
} Fixture;

static void count_tick(void *listener, const GameFrame *frame) {
    Fixture *fixture = listener;
    fixture->ticks++;
    fixture->ticks_with_thrust += frame->craft.items[0].command.thrust > 0;
    fixture->left_shifts += fixture->loop.run->engine->craft[0].command.shift < 0;
}

// Up to the start signal.
static void begin(Fixture *fixture, int players) {
    Error error;
    *fixture = (Fixture){.track = track_load("tests/e2e/ring.track", 1, &error)};
    MatchDef def = {.setup = match_default_setup(1, players, 0), .track = fixture->track};
    ASSERT_THAT(def.track != NULL && tuning_load(&def.tuning, NULL, &error), "%s", error.message);
    fixture->loop = game_loop_begin(run_start(&def, &(RunOptions){0}, &error), DEFAULT_BINDINGS);
    fixture->loop.on_tick = count_tick;
    fixture->loop.listener = fixture;
    while (fixture->loop.run->engine->tick < 0) {
        game_loop_tick(&fixture->loop, NULL);
    }
    fixture->ticks = 0;
}

static void end(Fixture *fixture) {
    game_loop_free(&fixture->loop);
    run_free(fixture->loop.run);
    track_free(fixture->track);
}

static void frame(Fixture *fixture, double seconds) {
    game_loop_advance(&fixture->loop, &fixture->input, seconds);
    key_map_end_frame(&fixture->input.keys);
}

// One second of a race from the start signal. The countdown is skipped, as it need not be drawn.
static Run *start_one_second(const Track *track) {
    Error error;
    MatchDef def = {.setup = match_default_setup(1, 1, 0), .track = track};
    ck_assert(tuning_load(&def.tuning, NULL, &error));
    Run *run = run_start(&def, &(RunOptions){.limited = true, .seconds = 1}, &error);
    while (run->engine->tick < 0) {
        run_step(run, NULL);
    }
    return run;
}

static void close_resources(Contest *contest) {
    resources_close(contest->resources);
}

static bool open_match(ScreenStack *screens, void *argument, Error *error) {
    Contest *contest = argument;
    return resources_open(contest->resources, screens, (OwnCraft){0}, error) &&
           match_screen_open(screens, contest, error);
}

// Plays the platform's part: it queues key events and calls app_frame, which draws every frame.
// The player thrusts throughout, and steers left for the first half of the second.
static void play_at(int frame_rate, Run *run) {
    static const ContestClass CLASS = {.destroy = close_resources};
    const double lead = 0.25 / TICKS_PER_SECOND; // s, so that no frame begins exactly on a tick
    Resources resources;
    resources_init(&resources, &(AppOptions){.headless = true});
    Contest contest = {.class = &CLASS, .resources = &resources, .run = run};
    App *app = app_create(&(AppOptions){.width = 32, .height = 18}, open_match, &contest);
    app->next_sound_check = INFINITY; // The test is silent.
    Error error;
    ASSERT_THAT(app_open(app, &error), "%s", error.message);

    InputQueue *queue = &app->window.input;
    input_queue_key_down(queue, KEY_UP, 0, (Modifiers){0});
    input_queue_key_down(queue, KEY_LEFT, 0, (Modifiers){0});
    int frame = 1;
    for (; app_frame(app, lead + (double)frame / frame_rate); frame++) {
        ck_assert_int_lt(frame, frame_rate);
        if (frame == frame_rate / 2) {
            input_queue_key_up(queue, KEY_LEFT);
        }
    }
    ck_assert_int_eq(frame, frame_rate); // A second of the game took a second on the clock.
    ck_assert(!app->screens.failed);
    app_close(app);
    free(app);
}

TEST(the_same_keys_give_the_same_state_at_20_60_and_240_frames_a_second) {
    Error error;
    Track *track = track_load("tests/e2e/ring.track", 1, &error);
    Offscreen *offscreen = offscreen_create(32, 18, &error);
    ASSERT_THAT(track != NULL && offscreen != NULL, "%s", error.message);
    Run *expected = start_one_second(track);
    for (int tick = 0; tick < TICKS_PER_SECOND; tick++) {
        Command commands[MAX_CRAFT] = {
            {.thrust = 1, .steer = tick < TICKS_PER_SECOND / 2 ? -1 : 0}};
        run_step(expected, commands);
    }
    const int frame_rates[] = {20, 60, 240};
    for (int i = 0; i < COUNT_OF(frame_rates); i++) {
        Run *run = start_one_second(track);
        play_at(frame_rates[i], run);
        ck_assert_uint_eq(engine_state_hash(run->engine), engine_state_hash(expected->engine));
        run_free(run);
    }
    run_free(expected);
    offscreen_destroy(offscreen);
    track_free(track);
}

TEST(a_stall_is_not_made_up_for) {
    Fixture fixture;
    begin(&fixture, 1);
    frame(&fixture, 1);
    frame(&fixture, 1.0 / 60);
    ASSERT_NEAR(fixture.ticks, (LONGEST_FRAME_SECONDS + 1.0 / 60) * TICKS_PER_SECOND, 1);
    end(&fixture);
}

TEST(a_tap_in_a_frame_with_no_tick_waits_for_the_next_tick) {
    Fixture fixture;
    begin(&fixture, 1);
    key_map_press(&fixture.input.keys, KEY_UP);
    key_map_release(&fixture.input.keys, KEY_UP);
    for (int i = 0; i < 20; i++) {
        frame(&fixture, 1.0 / 500);
    }
    ck_assert_int_eq(fixture.ticks_with_thrust, 1);
    end(&fixture);
}

TEST(between_ticks_the_picture_moves_on) {
    Fixture fixture;
    begin(&fixture, 1);
    frame(&fixture, 10.5 / TICKS_PER_SECOND);
    ASSERT_NEAR(game_loop_frame(&fixture.loop)->time, 9.5 / TICKS_PER_SECOND, 1e-6);
    end(&fixture);
}

TEST(a_match_that_is_over_moves_on_and_its_result_stands) {
    Fixture fixture;
    begin(&fixture, 2);
    Run *run = fixture.loop.run;
    const Command retiring[] = {{.retire = true}, {.retire = true}};
    game_loop_tick(&fixture.loop, retiring);
    ck_assert(run_is_over(run));
    uint64_t at_the_end = engine_state_hash(run->engine);
    frame(&fixture, 0.2);
    ck_assert(run_finish(run, &(Error){0}));
    ck_assert_int_gt(run->current.tick, 20);
    ck_assert_int_eq(run->result.tick, 1);
    ck_assert_uint_eq(run->result_hash, at_the_end);
    end(&fixture);
}

TEST(two_players_have_half_the_keyboard_each_and_the_second_has_a_lone_pad) {
    Fixture fixture;
    begin(&fixture, 2);
    key_map_press(&fixture.input.keys, 'w');
    key_map_press(&fixture.input.keys, KEY_LEFT);
    fixture.input.pads[0].id = 1;
    pad_set_button(&fixture.input.pads[0], KEY_PAD_RIGHT_SHOULDER, 1);
    frame(&fixture, 0.1);
    const CraftFrame *craft = fixture.loop.run->current.craft.items;
    ck_assert(craft[0].command.thrust == 1 && craft[0].command.steer == 0);
    ck_assert(craft[1].command.thrust == 0 && craft[1].command.steer < 0);
    ck_assert(!craft[0].command.right_air_brake && craft[1].command.right_air_brake);
    end(&fixture);
}

static void hold_on_new_pad(Fixture *fixture, int place, int id, Key button) {
    fixture->input.pads[place] = (Pad){id};
    pad_set_button(&fixture->input.pads[place], button, 1);
    frame(fixture, 0.1);
}

TEST(each_of_two_players_keeps_a_pad_while_others_come_and_go) {
    Fixture fixture;
    begin(&fixture, 2);
    const GameFrame *now = &fixture.loop.run->current;
    fixture.input.pads[0] = (Pad){7, .is_plain = true, .stick = {-1, -1}}; // Nobody's pedals.
    hold_on_new_pad(&fixture, 1, 8, KEY_PAD_RIGHT_TRIGGER);
    hold_on_new_pad(&fixture, 2, 9, KEY_PAD_LEFT_TRIGGER);
    ck_assert(now->craft.items[0].command.brake == 1 && now->craft.items[0].command.thrust == 0);
    ck_assert(now->craft.items[1].command.thrust == 1 && now->craft.items[1].command.steer == 0);

    fixture.input.pads[1] = (Pad){0};
    frame(&fixture, 0.1);
    ck_assert(now->craft.items[0].command.brake == 1 && now->craft.items[1].command.thrust == 0);
    hold_on_new_pad(&fixture, 1, 10, KEY_PAD_A);
    ck_assert(now->craft.items[0].command.thrust == 0 && now->craft.items[1].command.thrust == 1);
    ck_assert_ptr_eq(game_loop_bindings(&fixture.loop, 1), &fixture.loop.schemes[SCHEME_PAD_2]);
    end(&fixture);
}

// Presses Q at two times, as the window would, and counts the ticks that ask for a side shift.
static int count_shifts(double frame_rate, double first, double second) {
    Fixture fixture;
    begin(&fixture, 1);
    InputQueue queue = {0};
    input_queue_key_down(&queue, KEY_UP, 0, (Modifiers){0});
    const double presses[] = {first, second};
    int next = 0;
    for (int i = 1; i <= 2.5 * frame_rate; i++) {
        for (; next < COUNT_OF(presses) && presses[next] <= i / frame_rate; next++) {
            input_queue_key_down(&queue, 'q', 'q', (Modifiers){0});
            input_queue_key_down(&queue, 'q', 'q', (Modifiers){0}); // A repeat is no press.
            input_queue_key_up(&queue, 'q');
        }
        input_queue_poll(&queue, &fixture.input, 1);
        game_loop_advance(&fixture.loop, &fixture.input, 1 / frame_rate);
    }
    end(&fixture);
    return fixture.left_shifts;
}

TEST(a_double_tap_shifts_once_at_any_frame_rate_and_two_slow_taps_do_not) {
    const double frame_rates[] = {4, 15, 60, 500};
    for (int i = 0; i < COUNT_OF(frame_rates); i++) {
        ck_assert_int_eq(count_shifts(frame_rates[i], 1.01, 1.11), 1);
        ck_assert_int_eq(count_shifts(frame_rates[i], 1.2, 1.4), 1);
        ck_assert_int_eq(count_shifts(frame_rates[i], 1.01, 1.61), 0);
    }
}
