#include "app/run.h"
#include "app/screens/lesson.h"
#include "io/track_file.h"
#include "io/tuning_file.h"
#include "support/test.h"

typedef struct Pupil {
    Track *track;
    Run *run;
    LessonProgress progress;
} Pupil;

static void drive(Pupil *pupil, float seconds, Command command) {
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        Command commands[MAX_CRAFT] = {command};
        run_step(pupil->run, commands);
        lesson_progress_update(&pupil->progress, &pupil->run->current);
    }
}

// At the start signal, with the first step next.
static Pupil begin(void) {
    Error error;
    Pupil pupil = {.track = track_load("models/lesson.track", 1, &error)};
    MatchDef def = {.setup = match_default_setup(1, 1, 0), .track = pupil.track};
    def.setup.items = false;
    ASSERT_THAT(def.track != NULL && tuning_load(&def.tuning, NULL, &error), "%s", error.message);
    pupil.run = run_start(&def, &(RunOptions){0}, &error);
    drive(&pupil, 3, (Command){0});
    ck_assert_int_eq(lesson_next_step(&pupil.progress), LESSON_THRUST);
    return pupil;
}

static void end(Pupil *pupil) {
    run_free(pupil->run);
    track_free(pupil->track);
}

// Keys alone: it drives on until the first bend, and drifts into that.
TEST(a_pupil_who_does_as_the_lesson_says_passes_each_step_in_turn) {
    Pupil pupil = begin();
    drive(&pupil, 3.5F, (Command){.thrust = 1});
    ck_assert_int_eq(lesson_next_step(&pupil.progress), LESSON_BRAKE);
    drive(&pupil, 1, (Command){.brake = 1});
    ck_assert_int_eq(lesson_next_step(&pupil.progress), LESSON_DRIFT);
    while (pupil.run->current.craft.items[0].pose.position.x < 355) {
        drive(&pupil, 0.05F, (Command){.thrust = 1});
    }
    drive(&pupil, 1, (Command){.thrust = 1, .steer = -1, .left_air_brake = true});
    ck_assert_int_eq(lesson_next_step(&pupil.progress), LESSON_DRIFT);
    drive(&pupil, 0.6F, (Command){.thrust = 1});
    ck_assert_int_eq(lesson_next_step(&pupil.progress), LESSON_BOOST);
    drive(&pupil, 1.1F, (Command){.steer = -1, .boost = true});
    ck_assert_int_eq(lesson_next_step(&pupil.progress), LESSON_SHIFT);
    drive(&pupil, 0.1F, (Command){.shift = 1});
    ck_assert_int_eq(lesson_next_step(&pupil.progress), LESSON_STEPS);
    end(&pupil);
}

TEST(stopping_against_a_wall_is_neither_braking_nor_drifting) {
    Pupil pupil = begin();
    drive(&pupil, 12, (Command){.thrust = 1});
    ck_assert_int_gt(pupil.run->current.craft.items[0].tally.wall_hits, 0);
    ck_assert_float_eq(pupil.progress.done[LESSON_BRAKE], 0);
    ck_assert_float_eq(pupil.progress.done[LESSON_DRIFT], 0);
    end(&pupil);
}
