// The driving lesson: a few skills to try, alone on a wide track, each ticked off as it is shown.
#pragma once

#include "app/resources.h"

// In the order in which they are asked for. Each counts whenever it is done.
typedef enum LessonStep {
    LESSON_THRUST,
    LESSON_BRAKE,
    LESSON_DRIFT,
    LESSON_BOOST,
    LESSON_SHIFT,
    LESSON_STEPS,
} LessonStep;

// Zeroed, nothing has been done.
typedef struct LessonProgress {
    float done[LESSON_STEPS]; // From 0 to 1, where it stays.
    float braked_from;        // m/s at which the brake went on; 0 while it is off.
} LessonProgress;

// After each tick. The pupil is craft 0.
void lesson_progress_update(LessonProgress *progress, const GameFrame *frame);

// The first step that is not done, or LESSON_STEPS.
LessonStep lesson_next_step(const LessonProgress *progress);

// Covers the present screen. The resources must outlive the lesson.
bool lesson_open(ScreenStack *screens, Resources *resources, Error *error);
