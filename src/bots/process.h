// An outside program, spoken to a line at a time. Nothing that it does can block or flood us.
#pragma once

#include "base/error.h"

#include <sys/types.h>

enum { LONGEST_ANSWER = 4096, LAST_WORDS_SIZE = 200 }; // Bytes.

// Zeroed, it is not running.
typedef struct Process {
    pid_t id;
    int input, output, errors;        // Our ends of its three streams; -1 once closed.
    bool echoes_errors;               // Whether its standard error goes on to ours.
    double time_left;                 // s for which it may yet keep us waiting
    char last_words[LAST_WORDS_SIZE]; // The last line of its standard error.
    bool line_has_ended;
    bool spoke_out_of_turn; // It wrote more than one line, or wrote instead of reading.
} Process;

// Runs the file itself, with no shell and no arguments, in a process group of its own.
bool process_start(Process *process, const char *path, Error *error);

// Each waits no longer than `time_left`, and takes the wait from it.
//
// Sending gives up if the program will not read. Whatever is the matter then shows in its answer,
// so the reason given does not depend on which of us was quicker.
void process_send_line(Process *process, const char *line);

// On failure the error says what the program did, such as "exited with status 1".
bool process_receive_line(Process *process, char line[LONGEST_ANSWER], Error *error);

// Closes its input, gives it a moment to end, and then kills it and whatever it has started.
void process_stop(Process *process);
