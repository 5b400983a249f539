#include "app/screens/match_screen.h"
#include "io/track_file.h"
#include "io/tuning_file.h"
#include "support/test.h"

typedef struct Outing {
    Track *track;
    Driving driving;
    Input input;
    int ticks, ticks_with_thrust;
} Outing;

static void count_tick(void *listener, const GameFrame *frame) {
    Outing *outing = listener;
    outing->ticks++;
    outing->ticks_with_thrust += frame->craft.items[0].command.thrust > 0;
}

// Up to the start signal.
static void begin(Outing *outing, int players, RunOptions options) {
    Error error;
    *outing = (Outing){.track = track_load("tests/e2e/ring.track", 1, &error)};
    MatchDef def = {.setup = match_default_setup(1, players, 0), .track = outing->track};
    ASSERT_THAT(def.track != NULL && tuning_load(&def.tuning, NULL, &error), "%s", error.message);
    outing->driving = driving_begin(run_start(&def, &options, &error), DEFAULT_BINDINGS);
    outing->driving.on_tick = count_tick;
    outing->driving.listener = outing;
    while (outing->driving.run->engine->tick < 0) {
        driving_tick(&outing->driving, NULL);
    }
    outing->ticks = 0;
}

static void end(Outing *outing) {
    driving_free(&outing->driving);
    run_free(outing->driving.run);
    track_free(outing->track);
}

static void frame(Outing *outing, double seconds) {
    driving_advance(&outing->driving, &outing->input, seconds);
    key_map_end_frame(&outing->input.keys);
}

static uint64_t state_after_two_seconds_at(double frames_per_second) {
    Outing outing;
    begin(&outing, 1, (RunOptions){.limited = true, .seconds = 2});
    key_map_press(&outing.input.keys, KEY_UP);
    key_map_press(&outing.input.keys, KEY_LEFT);
    while (!driving_is_done(&outing.driving)) {
        frame(&outing, 1 / frames_per_second);
    }
    ck_assert_int_eq(outing.ticks_with_thrust, 2 * TICKS_PER_SECOND);
    uint64_t state = engine_state_hash(outing.driving.run->engine);
    end(&outing);
    return state;
}

TEST(the_same_keys_give_the_same_state_at_any_frame_rate) {
    uint64_t at_60 = state_after_two_seconds_at(60);
    ck_assert_uint_eq(state_after_two_seconds_at(20), at_60);
    ck_assert_uint_eq(state_after_two_seconds_at(240), at_60);
}

TEST(a_stall_is_not_made_up_for) {
    Outing outing;
    begin(&outing, 1, (RunOptions){0});
    frame(&outing, 1);
    frame(&outing, 1.0 / 60);
    ASSERT_NEAR(outing.ticks, (LONGEST_FRAME_SECONDS + 1.0 / 60) * TICKS_PER_SECOND, 1);
    end(&outing);
}

TEST(a_tap_in_a_frame_with_no_tick_waits_for_the_next_tick) {
    Outing outing;
    begin(&outing, 1, (RunOptions){0});
    key_map_press(&outing.input.keys, KEY_UP);
    key_map_release(&outing.input.keys, KEY_UP);
    for (int i = 0; i < 20; i++) {
        frame(&outing, 1.0 / 500);
    }
    ck_assert_int_eq(outing.ticks_with_thrust, 1);
    end(&outing);
}

TEST(between_ticks_the_picture_moves_on) {
    Outing outing;
    begin(&outing, 1, (RunOptions){0});
    frame(&outing, 10.5 / TICKS_PER_SECOND);
    ASSERT_NEAR(driving_frame(&outing.driving)->time, 9.5 / TICKS_PER_SECOND, 1e-6);
    end(&outing);
}

TEST(a_match_that_is_over_moves_on_and_its_result_stands) {
    Outing outing;
    begin(&outing, 2, (RunOptions){0});
    Run *run = outing.driving.run;
    const Command retiring[] = {{.retire = true}, {.retire = true}};
    driving_tick(&outing.driving, retiring);
    ck_assert(run_is_over(run));
    uint64_t at_the_end = engine_state_hash(run->engine);
    frame(&outing, 0.2);
    ck_assert(run_finish(run, &(Error){0}));
    ck_assert_int_gt(run->current.tick, 20);
    ck_assert_int_eq(run->result.tick, 1);
    ck_assert_uint_eq(run->result_hash, at_the_end);
    end(&outing);
}

TEST(two_players_have_half_the_keyboard_each_and_the_second_has_the_joystick) {
    Outing outing;
    begin(&outing, 2, (RunOptions){0});
    key_map_press(&outing.input.keys, 'w');
    key_map_press(&outing.input.keys, KEY_LEFT);
    outing.input.joystick.held = BUTTON_RIGHT_AIR_BRAKE;
    frame(&outing, 0.1);
    const CraftFrame *craft = outing.driving.run->current.craft.items;
    ck_assert(craft[0].command.thrust == 1 && craft[0].command.steer == 0);
    ck_assert(craft[1].command.thrust == 0 && craft[1].command.steer < 0);
    ck_assert(!craft[0].command.right_air_brake && craft[1].command.right_air_brake);
    end(&outing);
}
