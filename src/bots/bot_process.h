// An outside program, spoken to a line at a time. Nothing that it does can block or flood us.
#pragma once

#include "base/error.h"
#include "bots/allowance.h"

enum { LONGEST_ANSWER = 4096, LAST_WORDS_SIZE = 200 }; // Bytes.
enum { MAX_AWAITED_PROCESSES = 8 };

typedef struct ProcessDef {
    const char *path;
    double patience;           // s of processor time that it has in hand
    bool echoes_errors;        // Whether its standard error goes on to ours.
    bool (*should_stop)(void); // Asked while we wait; true ends the wait.
} ProcessDef;

// Zeroed, it is not running.
typedef struct Process {
    ProcessDef def;
    pid_t id;
    int input, output, errors; // Our ends of its three streams; -1 once closed.
    Allowance allowance;
    char last_words[LAST_WORDS_SIZE]; // The last line of its standard error.
    bool line_has_ended;
    bool spoke_out_of_turn; // It wrote more than one line, or wrote instead of reading.
} Process;

typedef enum StartOutcome {
    START_DONE,
    START_BAD_PROGRAM,
    START_NO_RESOURCES, // The machine is out of memory, processes or files: no fault of the
                        // program.
} StartOutcome;

// Runs the file itself, with no shell and no arguments, in a session of its own.
StartOutcome process_start(Process *process, ProcessDef def, Error *error);

// Each of the next three waits no longer than the allowance lasts.
//
// Sending gives up if the program will not read. Whatever is the matter then shows in its answer,
// so the reason given does not depend on which of us was quicker.
void process_send_line(Process *process, const char *line);

// Waits until each has begun to answer. They are timed together, so none pays for another's delay.
void process_await_answers(Process *const processes[], int count);

// On failure the error says what the program did, such as "exited with status 1".
bool process_receive_line(Process *process, char line[LONGEST_ANSWER], Error *error);

// Closes its input, gives it a moment to end, and then kills it and whatever it has started.
void process_stop(Process *process);
