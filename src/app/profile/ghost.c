#include "app/profile/ghost.h"

#include "io/text/table.h"

enum { MOST_SAMPLES = 100000, FURTHEST_M = 1000000 }; // The samples cover over an hour.

#define SAMPLE_SECONDS 0.049F // Every sixth tick.

static const Field FIELDS[] = {
    {"time_s", FIELD_FLOAT, MEMBER(GhostSample, time), 0, MOST_SAMPLES},
    {"x_m", FIELD_FLOAT, MEMBER(GhostSample, pose.position.x), -FURTHEST_M, FURTHEST_M},
    {"y_m", FIELD_FLOAT, MEMBER(GhostSample, pose.position.y), -FURTHEST_M, FURTHEST_M},
    {"z_m", FIELD_FLOAT, MEMBER(GhostSample, pose.position.z), -FURTHEST_M, FURTHEST_M},
    {"qx", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.x), -2, 2},
    {"qy", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.y), -2, 2},
    {"qz", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.z), -2, 2},
    {"qw", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.w), -2, 2},
    {"craft", FIELD_INTEGER, MEMBER(GhostSample, variant), 0, 255},
};

static const TableFormat TABLE = {FIELDS, COUNT_OF(FIELDS), sizeof(GhostSample),
                                  .row_limit = MOST_SAMPLES, .drop_repeated_rows = true};

// A track's name is its author's text, so only the layout's hash goes into the path.
Path ghost_path(const PersonalBest *lap) {
    return user_path(USER_DATA, path_format("ghosts/%s.csv", lap->layout).text);
}

void ghost_trace(Ghost *ghost, GhostSample sample) {
    bool is_due = ghost->count == 0 || sample.time >= ARRAY_LAST(ghost).time + SAMPLE_SECONDS;
    if (is_due && ghost->count < MOST_SAMPLES - 1) {
        ARRAY_PUSH(ghost, sample);
    }
}

void ghost_end(Ghost *ghost, GhostSample sample) {
    while (ghost->count > 0 && ARRAY_LAST(ghost).time >= sample.time) {
        ghost->count--;
    }
    ARRAY_PUSH(ghost, sample);
}

// A binary search finds the two samples.
bool ghost_at(const Ghost *ghost, float time, GhostSample *sample) {
    if (ghost->count < 2 || time > ARRAY_LAST(ghost).time) {
        return false;
    }
    const GhostSample *before = ghost->items;
    const GhostSample *after = &ARRAY_LAST(ghost);
    while (after - before > 1) {
        const GhostSample *middle = before + (after - before) / 2;
        if (middle->time <= time) {
            before = middle;
        } else {
            after = middle;
        }
    }
    Transform pose =
        transform_lerp(before->pose, after->pose, ramp(time, before->time, after->time));
    *sample = (GhostSample){time, pose, before->variant};
    return true;
}

static void keep_if_quicker(void *value, const void *argument) {
    Ghost *best = value;
    const Ghost *lap = argument;
    if (lap->count > 1 && (best->count == 0 || ARRAY_LAST(lap).time < ARRAY_LAST(best).time)) {
        ARRAY_COPY(best, lap);
    }
}

static bool check_samples(const Table *table, const char *file, Error *error) {
    const float unit_tolerance = 0.01F;
    const GhostSample *samples = table->rows;
    for (int i = 0; i < table->count; i++) {
        Quat rotation = samples[i].pose.rotation;
        if (i > 0 && samples[i].time <= samples[i - 1].time) {
            return error_at(error, file, table->lines.items[i], "the time must rise");
        }
        if (fabsf(quat_dot(rotation, rotation) - 1) > unit_tolerance) {
            return error_at(error, file, table->lines.items[i], "qx to qw are no rotation");
        }
    }
    return true;
}

static bool read_ghost(void *value, const Text *text, Error *error) {
    Table table;
    if (!table_read(&table, text, &TABLE, error)) {
        return false;
    }
    bool is_valid = check_samples(&table, text->name, error);
    if (is_valid) {
        keep_if_quicker(value, &(Ghost){table.rows, table.count});
    }
    table_free(&table);
    return is_valid;
}

static void write_ghost(FILE *file, const void *value) {
    const Ghost *ghost = value;
    table_write(file, &TABLE, ghost->items, ghost->count);
}

const StoredFormat GHOST_FORMAT = {{"ghost", 1}, read_ghost, write_ghost};

bool ghost_submit(Ghost *best, const char *path, const Ghost *lap, Error *error) {
    return stored_update(&GHOST_FORMAT, path, best, keep_if_quicker, lap, error);
}
