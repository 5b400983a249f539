// Other programs, run with pipes to their standard streams.
// Where there are no processes, process_start fails and nothing that needs one is called.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef enum Stream { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERRORS, STREAM_COUNT } Stream;

// Zeroed, it is not running.
typedef struct Process {
    int id;
    int pipes[STREAM_COUNT]; // Our ends; -1 once closed.
} Process;

typedef enum StartOutcome {
    START_DONE,
    START_BAD_PROGRAM,
    START_NO_RESOURCES, // The machine is out of memory, processes or files.
} StartOutcome;

// Runs the file itself, with no shell and no arguments, in a session of its own.
StartOutcome process_start(Process *process, const char *path, Error *error);

// Kills it and whatever it has started, and leaves it zeroed.
void process_kill(Process *process);

// If it has ended, `how` says so in words such as "exited with status 1".
bool process_has_ended(const Process *process, Error *how);

// Neither waits. Each returns how many bytes it moved, or STREAM_CLOSED.
enum { STREAM_CLOSED = -1 };
int process_read(Process *process, Stream stream, char *bytes, size_t size);
int process_write(Process *process, const char *bytes, size_t size);

void process_close(Process *process, Stream stream);

typedef struct ProcessPoll {
    const Process *process;
    bool wants_input;            // Whether room in its input ends the wait too.
    bool is_ready[STREAM_COUNT]; // The result. A stream that it has closed is ready.
} ProcessPoll;

enum { MAX_POLLED_PROCESSES = 8 };

// Waits until a stream of any of them is ready, or for `timeout` seconds.
void process_poll(ProcessPoll *polls, int count, double timeout);

// What a program is doing, with its threads and all its descendants.
typedef struct ProcessUsage {
    double processor_time; // s so far
    bool is_busy;          // A thread is running, or waits for a processor or a disk.
} ProcessUsage;

ProcessUsage process_usage(const Process *process);
