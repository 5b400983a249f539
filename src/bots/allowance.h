// How long a bot may take. It is charged its own processor time, and the time for which it sleeps
// while an answer is due. Time in the queue for a processor is free, so the machine's load is too.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

// A bot that keeps up with real time never runs out: each answer earns back one step.
#define PROCESSOR_TIME_PER_ANSWER 0.05 // s
#define IDLE_TIME_PER_ANSWER 0.5       // s
#define GRACE_TIME 20.0                // s beyond the patience, for starting and for sleeping
#define READING_INTERVAL 0.1           // s; a reading costs far more than a quick answer does.

// What a session's processes are doing, with their threads and all their descendants.
typedef struct Usage {
    double processor_time; // s so far
    bool is_busy;          // A thread is running, or waits for a processor or a disk.
} Usage;

typedef struct Allowance {
    pid_t session;
    double patience;       // s: the most processor time that it can have in hand
    double processor_left; // s
    double idle_left;      // s
    double processor_seen; // s: the highest reading so far,
    double read_at;        // and when the last was taken, by platform_now.
    double waited;         // s for this answer, not yet judged as busy or idle
    bool has_answered, is_paused;
} Allowance;

Allowance allowance_begin(pid_t session, double patience);

// Call at least once in each READING_INTERVAL for which the bot keeps us waiting.
void allowance_note_wait(Allowance *allowance, double seconds);

// The first answer ends the start-up, which is free.
void allowance_note_answer(Allowance *allowance);

// Nothing is charged between these two, while the race waits for another bot.
void allowance_pause(Allowance *allowance);
void allowance_resume(Allowance *allowance);

bool allowance_is_spent(const Allowance *allowance);
