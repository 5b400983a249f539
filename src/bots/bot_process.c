
#define _GNU_SOURCE // NOLINT: for POSIX_SPAWN_SETSID

#include "bots/bot_process.h"

#include "base/maths.h"
#include "base/memory.h"
#include "platform/platform.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3, READ_END = 0, WRITE_END = 1, MOMENT_MS = 200, MAX_FIRST_LINE = 256 };

#define SLOW_STEP 0.025 // s after which those that have answered are no longer charged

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
    posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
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

// The system takes the carriage return for a part of the interpreter's name, or of its option.
static bool has_windows_line_ends(const char *path) {
    char line[MAX_FIRST_LINE];
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        return false;
    }
    bool is_script = fgets(line, sizeof line, file) != NULL && strstr(line, "#!") != NULL;
    fclose(file);
    return is_script && strstr(line, "\r\n") != NULL;
}

static void mention_line_ends(const char *path, Error *error) {
    if (has_windows_line_ends(path)) {
        error_set(error, "has Windows line ends (CRLF; dos2unix mends them), and %s",
                  error->message);
    }
}

static StartOutcome explain_failure_to_start(const char *path, int failure, Error *error) {
    const char *cause = strerror(failure);
    struct stat file;
    bool exists = stat(path, &file) == 0;
    if (failure == ENOEXEC) {
        cause = "it is no program for this machine (a script must begin with #!)";
    } else if (failure == ENOENT && exists) {
        cause = "its interpreter was not found (see its #! line)";
    } else if (failure == EACCES && exists) {
        cause = S_ISDIR(file.st_mode) ? "it is a folder" : "it is not executable (use chmod +x)";
    }
    error_set(error, "could not be started: %s", cause);
    if (failure == EAGAIN || failure == ENOMEM || failure == EMFILE || failure == ENFILE) {
        return START_NO_RESOURCES;
    }
    if (exists && S_ISREG(file.st_mode)) {
        mention_line_ends(path, error);
    }
    return START_BAD_PROGRAM;
}

StartOutcome process_start(Process *process, ProcessDef def, Error *error) {
    *process = (Process){.def = def, .input = -1, .output = -1, .errors = -1};
    int its_ends[STREAMS] = {-1, -1, -1};
    bool piped = make_pipe(&process->input, &its_ends[STDIN_FILENO], true) &&
                 make_pipe(&process->output, &its_ends[STDOUT_FILENO], false) &&
                 make_pipe(&process->errors, &its_ends[STDERR_FILENO], false);
    int failure = piped ? spawn(&process->id, def.path, its_ends) : errno;
    for (int stream = 0; stream < STREAMS; stream++) {
        close_once(&its_ends[stream]);
    }
    if (failure != 0) {
        close_streams(process);
        process->id = 0;
        return explain_failure_to_start(def.path, failure, error);
    }
    process->allowance = allowance_begin(process->id, def.patience);
    return START_DONE;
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
        if (process->def.echoes_errors) {
            fwrite(text, 1, (size_t)size, stderr);
        }
    }
}

static bool may_keep_us_waiting(const Process *process) {
    return !allowance_is_spent(&process->allowance) && !process->def.should_stop();
}

static void watch_streams(const Process *process, bool for_input, struct pollfd watched[STREAMS]) {
    watched[STDIN_FILENO] = (struct pollfd){for_input ? process->input : -1, POLLOUT, 0};
    watched[STDOUT_FILENO] = (struct pollfd){process->output, POLLIN, 0};
    watched[STDERR_FILENO] = (struct pollfd){process->errors, POLLIN, 0};
}

// Returns how long it took, in s.
static double timed_poll(struct pollfd *watched, int count, double timeout) {
    double began = platform_now();
    poll(watched, (nfds_t)count, (int)ceil(1000 * timeout));
    return platform_now() - began;
}

// Says whether the program is ready, and charges it if not. Its standard error is emptied, which
// would otherwise fill and stop it.
static bool attend_to(Process *process, const struct pollfd watched[STREAMS], double waited) {
    if (watched[STDERR_FILENO].revents != 0) {
        read_errors(process);
    }
    bool is_ready = watched[STDIN_FILENO].revents != 0 || watched[STDOUT_FILENO].revents != 0;
    if (!is_ready) {
        allowance_note_wait(&process->allowance, waited);
    }
    return is_ready;
}

// Waits until the program has written or closed its output, or if asked, until it can take input.
static Readiness wait_for(Process *process, bool for_input) {
    while (may_keep_us_waiting(process)) {
        struct pollfd watched[STREAMS];
        watch_streams(process, for_input, watched);
        if (attend_to(process, watched, timed_poll(watched, STREAMS, READING_INTERVAL))) {
            return watched[STDIN_FILENO].revents != 0 ? CAN_TAKE_INPUT : HAS_OUTPUT;
        }
        allowance_resume(&process->allowance);
    }
    return OUT_OF_TIME;
}

void process_await_answers(Process *const processes[], int count) {
    assert(count <= MAX_AWAITED_PROCESSES);
    // Those that are still due are kept at the front.
    Process *order[MAX_AWAITED_PROCESSES];
    for (int i = 0; i < count; i++) {
        order[i] = processes[i];
    }
    double began = platform_now();
    for (int due = count; due > 0;) {
        struct pollfd watched[MAX_AWAITED_PROCESSES * STREAMS];
        for (int i = 0; i < due; i++) {
            watch_streams(order[i], false, &watched[i * STREAMS]);
        }
        for (int i = due; i < count && platform_now() > began + SLOW_STEP; i++) {
            allowance_pause(&order[i]->allowance);
        }
        double waited = timed_poll(watched, due * STREAMS, SLOW_STEP);
        for (int i = due - 1; i >= 0; i--) {
            Process *process = order[i];
            if (attend_to(process, &watched[i * STREAMS], waited) ||
                !may_keep_us_waiting(process)) {
                order[i] = order[--due];
                order[due] = process;
            }
        }
    }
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
    if (!process->allowance.has_answered) {
        mention_line_ends(process->def.path, error);
    }
    return false;
}

static bool explain_stall(const Process *process, Error *error) {
    return error_set(error,
                     process->allowance.processor_left < 0
                         ? "stalled: it used up its processor time"
                         : "stalled: it sat idle and did not answer (is its output flushed?)");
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
    allowance_resume(&process->allowance);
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
            return explain_stall(process, error);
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
    allowance_note_answer(&process->allowance);
    return !allowance_is_spent(&process->allowance) || explain_stall(process, error);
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
