// Processes on Linux: posix_spawn, pipes and /proc.
#define _GNU_SOURCE // NOLINT: for POSIX_SPAWN_SETSID and pipe2

#include "platform/process.h"

#include "platform/files.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

// ---- Starting and ending

enum { READ_END, WRITE_END };

static void close_once(int *file) {
    if (*file >= 0) {
        close(*file);
    }
    *file = -1;
}

// Returns 0, or the system's number for what went wrong.
static int spawn(pid_t *id, const char *path, const int its_ends[STREAM_COUNT]) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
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
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return false;
    }
    *our_end = ends[we_write ? WRITE_END : READ_END];
    *its_end = ends[we_write ? READ_END : WRITE_END];
    fcntl(*our_end, F_SETFL, O_NONBLOCK);
    return true;
}

static void close_all(int pipes[STREAM_COUNT]) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        close_once(&pipes[stream]);
    }
}

static StartOutcome explain_failure_to_start(const char *path, int failure, Error *error) {
    const char *cause = strerror(failure);
    FileType type = file_info(path).type;
    if (failure == ENOEXEC) {
        cause = "it is no program for this machine (a script must begin with #!)";
    } else if (failure == ENOENT && type != FILE_MISSING) {
        cause = "its interpreter was not found (see its #! line)";
    } else if (failure == EACCES && type != FILE_MISSING) {
        cause = type == FILE_FOLDER ? "it is a folder" : "it is not executable (use chmod +x)";
    }
    error_set(error, "could not be started: %s", cause);
    bool is_ours = failure == EAGAIN || failure == ENOMEM || failure == EMFILE || failure == ENFILE;
    return is_ours ? START_NO_RESOURCES : START_BAD_PROGRAM;
}

StartOutcome process_start(Process *process, const char *path, Error *error) {
    *process = (Process){.pipes = {-1, -1, -1}};
    int its_ends[STREAM_COUNT] = {-1, -1, -1};
    bool is_piped = true;
    for (int stream = 0; stream < STREAM_COUNT && is_piped; stream++) {
        is_piped = make_pipe(&process->pipes[stream], &its_ends[stream], stream == STREAM_INPUT);
    }
    int failure = is_piped ? spawn(&process->id, path, its_ends) : errno;
    close_all(its_ends);
    if (failure != 0) {
        close_all(process->pipes);
        process->id = 0;
        return explain_failure_to_start(path, failure, error);
    }
    return START_DONE;
}

// It is left unreaped, so that its id is still its own when its group is killed.
bool process_has_ended(const Process *process, Error *how) {
    siginfo_t ending = {0};
    waitid(P_PID, (id_t)process->id, &ending, WEXITED | WNOHANG | WNOWAIT);
    if (ending.si_pid == 0) {
        return false;
    }
    if (ending.si_code == CLD_EXITED) {
        error_set(how, "exited with status %d", ending.si_status);
    } else {
        error_set(how, "crashed: %s", strsignal(ending.si_status));
    }
    return true;
}

void process_kill(Process *process) {
    assert(process->id > 0); // To kill 0 is to kill our own group.
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR) {
    }
    close_all(process->pipes);
    *process = (Process){0};
}

// ---- Streams

int process_read(Process *process, Stream stream, char *bytes, size_t size) {
    ssize_t moved = read(process->pipes[stream], bytes, size);
    return moved == 0 ? STREAM_CLOSED : max_int((int)moved, 0);
}

int process_write(Process *process, const char *bytes, size_t size) {
    ssize_t moved = write(process->pipes[STREAM_INPUT], bytes, size);
    return moved < 0 && errno != EAGAIN && errno != EINTR ? STREAM_CLOSED : max_int((int)moved, 0);
}

void process_close(Process *process, Stream stream) {
    close_once(&process->pipes[stream]);
}

void process_poll(ProcessPoll *polls, int count, double timeout) {
    assert(count <= MAX_POLLED_PROCESSES);
    struct pollfd watched[MAX_POLLED_PROCESSES * STREAM_COUNT];
    for (int i = 0; i < count; i++) {
        const int *pipes = polls[i].process->pipes;
        struct pollfd *own = &watched[i * STREAM_COUNT];
        own[STREAM_INPUT] =
            (struct pollfd){polls[i].wants_input ? pipes[STREAM_INPUT] : -1, POLLOUT};
        own[STREAM_OUTPUT] = (struct pollfd){pipes[STREAM_OUTPUT], POLLIN};
        own[STREAM_ERRORS] = (struct pollfd){pipes[STREAM_ERRORS], POLLIN};
    }
    poll(watched, (nfds_t)count * STREAM_COUNT, (int)ceil(1000 * timeout));
    for (int i = 0; i < count * STREAM_COUNT; i++) {
        polls[i / STREAM_COUNT].is_ready[i % STREAM_COUNT] = watched[i].revents != 0;
    }
}

// ---- Processor time

// Fields of /proc/PID/stat as proc(5) numbers them: utime, stime, cutime and cstime are in a row.
enum { STATE_FIELD = 3, FIRST_TIME_FIELD = 14, LAST_TIME_FIELD = 17, MAX_STAT_SIZE = 1024 };

// The times cover every thread, and every child that has ended and been waited for.
static ProcessUsage read_stat(const char *folder) {
    ProcessUsage usage = {0};
    char text[MAX_STAT_SIZE] = {0};
    FILE *file = fopen(path_format("%s/stat", folder).text, "r");
    if (file == NULL) {
        return usage;
    }
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    const char *space = size > 0 ? strrchr(text, ')') : NULL; // A name may hold any character.
    for (int field = STATE_FIELD; space != NULL && field <= LAST_TIME_FIELD; field++) {
        space = strchr(space + 1, ' ');
        if (space != NULL && field == STATE_FIELD) {
            usage.is_busy = space[1] == 'R' || space[1] == 'D';
        } else if (space != NULL && field >= FIRST_TIME_FIELD) {
            usage.processor_time += strtod(space, NULL) / (double)sysconf(_SC_CLK_TCK);
        }
    }
    return usage;
}

static void add_children_in_other_sessions(IntArray *ids, const char *thread, pid_t session) {
    FILE *file = fopen(path_format("%s/children", thread).text, "r");
    if (file == NULL) {
        return;
    }
    for (char word[16]; fscanf(file, "%15s", word) == 1;) {
        pid_t child = (pid_t)strtol(word, NULL, 10);
        if (getsid(child) != session) {
            ARRAY_PUSH(ids, child);
        }
    }
    fclose(file);
}

static IntArray list_session(pid_t session) {
    IntArray ids = {0};
    NameList entries = {0};
    folder_list(&entries, "/proc", NULL);
    for (int i = 0; i < entries.count; i++) {
        pid_t id = (pid_t)strtol(entries.items[i], NULL, 10);
        if (id > 0 && getsid(id) == session) {
            ARRAY_PUSH(&ids, id);
        }
    }
    name_list_free(&entries);
    return ids;
}

// The session finds a child whose parent has gone, and the family one that has left the session.
ProcessUsage process_usage(const Process *process) {
    ProcessUsage usage = {0};
    IntArray ids = list_session(process->id);
    for (int i = 0; i < ids.count; i++) {
        Path folder = path_format("/proc/%d", ids.items[i]);
        usage.processor_time += read_stat(folder.text).processor_time;
        NameList threads = {0};
        folder_list(&threads, path_format("%s/task", folder.text).text, NULL);
        for (int j = 0; j < threads.count; j++) {
            Path thread = path_format("%s/task/%s", folder.text, threads.items[j]);
            usage.is_busy |= read_stat(thread.text).is_busy;
            add_children_in_other_sessions(&ids, thread.text, process->id);
        }
        name_list_free(&threads);
    }
    ARRAY_FREE(&ids);
    return usage;
}
