#include "bots/allowance.h"

#include "io/folders.h"
#include "platform/platform.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

// Fields of /proc/PID/stat as proc(5) numbers them: utime, stime, cutime and cstime are in a row.
enum { STATE_FIELD = 3, FIRST_TIME_FIELD = 14, LAST_TIME_FIELD = 17, MAX_STAT_SIZE = 1024 };

// ---- Measuring

// The times cover every thread, and every child that has ended and been waited for.
static Usage read_stat(const char *folder) {
    Usage usage = {0};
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

// The next entry of a folder in /proc that is a process or a thread, or 0 at the end.
static pid_t next_id(DIR *folder) {
    for (struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id > 0) {
            return id;
        }
    }
    return 0;
}

typedef ARRAY(pid_t) ProcessIds;

static void add_children_in_other_sessions(ProcessIds *ids, const char *thread, pid_t session) {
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

static ProcessIds list_session(pid_t session) {
    ProcessIds ids = {0};
    DIR *all = opendir("/proc");
    if (all == NULL) {
        return ids;
    }
    for (pid_t id = next_id(all); id != 0; id = next_id(all)) {
        if (getsid(id) == session) {
            ARRAY_PUSH(&ids, id);
        }
    }
    closedir(all);
    return ids;
}

// The session finds a child whose parent has gone, and the family one that has left the session.
static Usage usage_of_session(pid_t session) {
    Usage usage = {0};
    ProcessIds ids = list_session(session);
    for (int i = 0; i < ids.count; i++) {
        Path process = path_format("/proc/%d", ids.items[i]);
        usage.processor_time += read_stat(process.text).processor_time;
        DIR *threads = opendir(path_format("%s/task", process.text).text);
        if (threads == NULL) {
            continue;
        }
        for (pid_t id = next_id(threads); id != 0; id = next_id(threads)) {
            Path thread = path_format("%s/task/%d", process.text, id);
            usage.is_busy |= read_stat(thread.text).is_busy;
            add_children_in_other_sessions(&ids, thread.text, session);
        }
        closedir(threads);
    }
    ARRAY_FREE(&ids);
    return usage;
}

// ---- Charging

Allowance allowance_begin(pid_t session, double patience) {
    return (Allowance){.session = session,
                       .patience = patience,
                       .processor_left = patience + GRACE_TIME,
                       .idle_left = patience + GRACE_TIME};
}

// A reading dips when it misses a child that is just ending, so only a new peak is charged.
static Usage take_reading(Allowance *allowance, bool is_charged) {
    Usage usage = usage_of_session(allowance->session);
    if (is_charged) {
        allowance->processor_left -= fmax(usage.processor_time - allowance->processor_seen, 0);
    }
    if (allowance->has_answered) {
        allowance->processor_left = fmin(allowance->processor_left, allowance->patience);
    }
    allowance->processor_seen = fmax(allowance->processor_seen, usage.processor_time);
    allowance->read_at = platform_now();
    return usage;
}

// A longer wait than was asked for means that we were held up ourselves, or suspended.
void allowance_note_wait(Allowance *allowance, double seconds) {
    allowance->waited += fmin(seconds, READING_INTERVAL);
    if (allowance->waited >= READING_INTERVAL) {
        Usage usage = take_reading(allowance, true);
        allowance->idle_left -= usage.is_busy ? 0 : allowance->waited;
        allowance->waited = 0;
    }
}

void allowance_note_answer(Allowance *allowance) {
    double max_idle = allowance->patience + GRACE_TIME;
    allowance->waited = 0;
    allowance->processor_left += PROCESSOR_TIME_PER_ANSWER;
    allowance->idle_left = fmin(allowance->idle_left + IDLE_TIME_PER_ANSWER, max_idle);
    if (!allowance->has_answered) {
        allowance->has_answered = true;
        allowance->processor_left = allowance->patience;
        allowance->idle_left = max_idle;
        take_reading(allowance, false);
    } else if (platform_now() > allowance->read_at + READING_INTERVAL) {
        take_reading(allowance, !allowance->is_paused);
    }
}

void allowance_pause(Allowance *allowance) {
    if (!allowance->is_paused) {
        take_reading(allowance, true);
        allowance->is_paused = true;
    }
}

void allowance_resume(Allowance *allowance) {
    if (allowance->is_paused) {
        take_reading(allowance, false);
        allowance->is_paused = false;
    }
}

bool allowance_is_spent(const Allowance *allowance) {
    return allowance->processor_left < 0 || allowance->idle_left < 0;
}
