// A run's frames, trace and replay, when it is restarted or wound back.
#include "app/run.h"
#include "game/ground.h"
#include "platform/files.h"
#include "support/test.h"

enum { LAST_TICK = 8 * TICKS_PER_SECOND, MAX_FILE_SIZE = 1 << 22 };

typedef struct Outputs {
    Run *run;
    int events; // That the view was shown.
} Outputs;

static Outputs start_battle(const char *trace, const char *replay) {
    Error error;
    MatchDef def = {.setup = match_default_setup(2, 1, 7), .tuning = *test_tuning()};
    def.setup.mode = MODE_BATTLE;
    def.setup.items = false;
    RunOptions options = {.trace_path = test_scratch_path(trace),
                          .trace_every = 1,
                          .record_path = test_scratch_path(replay)};
    Outputs outputs = {.run = run_start(&def, &options, &error)};
    ASSERT_THAT(outputs.run != NULL, "%s", error.message);
    return outputs;
}

static void play_until(Outputs *outputs, int tick) {
    while (outputs->run->engine->tick < tick) {
        run_step(outputs->run, (Command[MAX_CRAFT]){{.thrust = 1, .steer = 0.3F, .fire = true}});
        outputs->events += outputs->run->current.events.count;
    }
}

static void assert_same_file(const char *path, const char *other_path) {
    Error error;
    ByteArray file = {0};
    ByteArray other = {0};
    ck_assert(file_read(&file, path, MAX_FILE_SIZE, &error) &&
              file_read(&other, other_path, MAX_FILE_SIZE, &error));
    ASSERT_THAT(file.count == other.count &&
                    memcmp(file.items, other.items, (size_t)file.count) == 0,
                "%s differs", path);
    ARRAY_FREE(&file);
    ARRAY_FREE(&other);
}

// Plays on to the end, and compares all with a run that went straight through.
static void finish_and_compare(Outputs *outputs) {
    Error error;
    Outputs straight = start_battle("straight.csv", "straight.replay");
    play_until(&straight, LAST_TICK);
    play_until(outputs, LAST_TICK);
    ck_assert(run_finish(straight.run, &error) && run_finish(outputs->run, &error));
    ck_assert(straight.events > 20 && straight.run->result_hash == outputs->run->result_hash);
    ck_assert_int_eq(outputs->events, straight.events);
    assert_same_file(outputs->run->options.trace_path, straight.run->options.trace_path);
    assert_same_file(outputs->run->options.record_path, straight.run->options.record_path);
    run_free(straight.run);
    run_free(outputs->run);
}

TEST(ticks_that_are_run_again_are_shown_traced_and_recorded_once) {
    Outputs outputs = start_battle("wound.csv", "wound.replay");
    EngineSnapshot snapshot = {0};
    for (int tick = -TICKS_PER_SECOND; tick < LAST_TICK; tick += TICKS_PER_SECOND) {
        play_until(&outputs, tick);
        engine_save(outputs.run->engine, &snapshot);
        play_until(&outputs, tick + TICKS_PER_SECOND / 2);
        engine_restore(outputs.run->engine, &snapshot);
    }
    engine_snapshot_free(&snapshot);
    finish_and_compare(&outputs);
}

TEST(a_restart_keeps_its_engine_and_plays_like_a_new_run) {
    Error error;
    Outputs outputs = start_battle("again.csv", "again.replay");
    play_until(&outputs, LAST_TICK);
    long allocations = memory_allocation_count();
    ck_assert(run_restart(outputs.run, &error));
    ck_assert_int_lt(memory_allocation_count() - allocations, 50); // A rebuild makes thousands.
    outputs.events = 0;
    finish_and_compare(&outputs);
}
