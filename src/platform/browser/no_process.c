// A page cannot run other programs. Starting one fails, and the rest describe one that has ended.
#include "platform/process.h"

StartOutcome process_start(Process *process, const char *path, Error *error) {
    *process = (Process){0};
    error_at(error, path, 0, "a browser cannot run other programs");
    return START_NO_RESOURCES;
}

void process_kill(Process *process) {
    *process = (Process){0};
}

bool process_has_ended(const Process *process, Error *how) {
    (void)process;
    error_set(how, "never started");
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the interface is the desktop's.
int process_read(Process *process, Stream stream, char *bytes, size_t size) {
    (void)process, (void)stream, (void)bytes, (void)size;
    return STREAM_CLOSED;
}

int process_write(Process *process, const char *bytes, size_t size) {
    (void)process, (void)bytes, (void)size;
    return STREAM_CLOSED;
}

void process_close(Process *process, Stream stream) {
    (void)process, (void)stream;
}

void process_poll(ProcessPoll *polls, int count, double timeout) {
    (void)polls, (void)count, (void)timeout;
}

ProcessUsage process_usage(const Process *process) {
    (void)process;
    return (ProcessUsage){0};
}
