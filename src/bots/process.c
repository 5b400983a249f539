#include "bots/process.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "io/real_time.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { STREAMS = 3, READ_END = 0, WRITE_END = 1, MOMENT_MS = 200 };

typedef enum Readiness { CAN_TAKE_INPUT, HAS_OUTPUT, OUT_OF_TIME } Readiness;

static void close_once(int *file) {
    if (*file >= 0) {
        close(*file);
    }
    *file = -1;
}

// ---- Starting

// Returns 0, or the system's number for what went wrong.
static int spawn(pid_t *id, const char *path, const int its_ends[STREAMS]) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int stream = 0; stream < STREAMS; stream++) {
        posix_spawn_file_actions_adddup2(&files, its_ends[stream], stream);
    }
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_t settings;
    posix_spawnattr_init(&settings);
    posix_spawnattr_setsigdefault(&settings, &all);
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    char *words[] = {memory_copy_text(path), NULL};
    int failure = posix_spawn(id, path, &files, &settings, words, environ);
    free(words[0]);
    posix_spawnattr_destroy(&settings);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

// Neither end is left open in any other program that we start.
static bool make_pipe(int *our_end, int *its_end, bool we_write) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    *our_end = ends[we_write ? WRITE_END : READ_END];
    *its_end = ends[we_write ? READ_END : WRITE_END];
    fcntl(*our_end, F_SETFD, FD_CLOEXEC);
    fcntl(*its_end, F_SETFD, FD_CLOEXEC);
    fcntl(*our_end, F_SETFL, O_NONBLOCK);
    return true;
}

static void close_streams(Process *process) {
    close_once(&process->input);
    close_once(&process->output);
    close_once(&process->errors);
}

bool process_start(Process *process, const char *path, Error *error) {
    *process = (Process){.input = -1, .output = -1, .errors = -1};
    int its_ends[STREAMS] = {-1, -1, -1};
    bool piped = make_pipe(&process->input, &its_ends[STDIN_FILENO], true) &&
                 make_pipe(&process->output, &its_ends[STDOUT_FILENO], false) &&
                 make_pipe(&process->errors, &its_ends[STDERR_FILENO], false);
    int failure = piped ? spawn(&process->id, path, its_ends) : errno;
    for (int stream = 0; stream < STREAMS; stream++) {
        close_once(&its_ends[stream]);
    }
    if (failure != 0) {
        close_streams(process);
        process->id = 0;
        const char *hint = failure == ENOEXEC ? " (a script needs a #! line)" : "";
        return error_set(error, "could not be started: %s%s", strerror(failure), hint);
    }
    return true;
}

// ---- Listening

static void keep_last_words(Process *process, const char *text, size_t size) {
    size_t length = strlen(process->last_words);
    for (size_t i = 0; i < size; i++) {
        if (text[i] != '\n' && process->line_has_ended) {
            length = 0;
        }
        process->line_has_ended = text[i] == '\n';
        if (text[i] != '\n' && length < LAST_WORDS_SIZE - 1) {
            process->last_words[length++] = text[i];
        }
    }
    process->last_words[length] = '\0';
}

static void read_errors(Process *process) {
    char text[LONGEST_ANSWER];
    ssize_t size = read(process->errors, text, sizeof text);
    if (size == 0) {
        close_once(&process->errors);
    } else if (size > 0) {
        keep_last_words(process, text, (size_t)size);
        if (process->echoes_errors) {
            fwrite(text, 1, (size_t)size, stderr);
        }
    }
}

// Waits until the program has written or closed its output, or if asked, until it can take more
// input. Meanwhile it empties the program's standard error, which would otherwise fill and stop it.
static Readiness wait_for(Process *process, bool for_input) {
    while (process->time_left > 0) {
        struct pollfd watched[STREAMS] = {
            [STDIN_FILENO] = {.fd = for_input ? process->input : -1, .events = POLLOUT},
            [STDOUT_FILENO] = {.fd = process->output, .events = POLLIN},
            [STDERR_FILENO] = {.fd = process->errors, .events = POLLIN},
        };
        double began = real_time_now();
        poll(watched, STREAMS, (int)ceil(1000 * process->time_left));
        if (watched[STDERR_FILENO].revents != 0) {
            read_errors(process);
        }
        process->time_left -= real_time_now() - began;
        if (watched[STDIN_FILENO].revents != 0 || watched[STDOUT_FILENO].revents != 0) {
            return watched[STDIN_FILENO].revents != 0 ? CAN_TAKE_INPUT : HAS_OUTPUT;
        }
    }
    return OUT_OF_TIME;
}

// It is left unreaped, so that its id is still its own when its group is killed.
static bool ends_in_a_moment(Process *process, siginfo_t *ending) {
    for (int waited = 0; waited < MOMENT_MS; waited++) {
        *ending = (siginfo_t){0};
        waitid(P_PID, (id_t)process->id, ending, WEXITED | WNOHANG | WNOWAIT);
        read_errors(process);
        if (ending->si_pid != 0) {
            return true;
        }
        poll(NULL, 0, 1);
    }
    return false;
}

static bool explain_silence(Process *process, Error *error) {
    siginfo_t ending;
    if (!ends_in_a_moment(process, &ending)) {
        error_set(error, "closed its output");
    } else if (ending.si_code == CLD_EXITED) {
        error_set(error, "exited with status %d", ending.si_status);
    } else {
        error_set(error, "crashed: %s", strsignal(ending.si_status));
    }
    if (process->last_words[0] != '\0') {
        error_set(error, "%s, saying: %s", error->message, process->last_words);
    }
    return false;
}

// ---- Speaking

static bool send_bytes(Process *process, const char *bytes, size_t size) {
    while (size > 0 && wait_for(process, true) == CAN_TAKE_INPUT) {
        ssize_t sent = write(process->input, bytes, size);
        if (sent < 0 && errno != EAGAIN && errno != EINTR) {
            break;
        }
        if (sent > 0) {
            bytes += sent;
            size -= (size_t)sent;
        }
    }
    return size == 0;
}

void process_send_line(Process *process, const char *line) {
    bool sent = send_bytes(process, line, strlen(line)) && send_bytes(process, "\n", 1);
    process->spoke_out_of_turn |= !sent;
}

bool process_receive_line(Process *process, char line[LONGEST_ANSWER], Error *error) {
    size_t length = 0;
    char *end = NULL;
    while (end == NULL) {
        if (length == LONGEST_ANSWER) {
            return error_set(error, "flooded: an answer must be under %d bytes", LONGEST_ANSWER);
        }
        if (wait_for(process, false) == OUT_OF_TIME) {
            return error_set(error, "stalled: it ran out of time (is its output flushed?)");
        }
        ssize_t size = read(process->output, line + length, LONGEST_ANSWER - length);
        if (size == 0) {
            return explain_silence(process, error);
        }
        length += size > 0 ? (size_t)size : 0;
        end = memchr(line, '\n', length);
    }
    process->spoke_out_of_turn |= end != line + length - 1;
    *end = '\0';
    return true;
}

void process_stop(Process *process) {
    if (process->id == 0) {
        return;
    }
    siginfo_t ending;
    close_once(&process->input);
    close_once(&process->output);
    ends_in_a_moment(process, &ending);
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR) {
    }
    close_streams(process);
    process->id = 0;
}
