// Records, medals and ghosts: which attempt is the best, and the CSV files that keep them.
#include "app/records.h"

#include "base/hash.h"
#include "game/race/race.h"
#include "io/table.h"

#include <pthread.h>
#include <stdatomic.h>

// ---- Records

enum { MAX_RECORDS = 10000, MAX_LAP_S = 100000, MAX_SCORE = 2000000000 };

const char *const MEDAL_NAMES[] = {"none", "bronze", "silver", "gold", "platinum", NULL};
static const char *const KIND_NAMES[] = {"lap", "championship", "battle", "survival", NULL};

static const Field RECORD_FIELDS[] = {
    {"kind", FIELD_CHOICE, MEMBER(PersonalBest, kind), .choices = KIND_NAMES},
    {"subject", FIELD_TEXT, MEMBER(PersonalBest, subject), .optional = true},
    {"layout", FIELD_TEXT, MEMBER(PersonalBest, layout)},
    {"craft", FIELD_TEXT, MEMBER(PersonalBest, craft), .optional = true},
    {"first_split_s", FIELD_FLOAT, MEMBER(PersonalBest, splits[0]), .high = MAX_LAP_S},
    {"second_split_s", FIELD_FLOAT, MEMBER(PersonalBest, splits[1]), .high = MAX_LAP_S},
    {"lap_s", FIELD_FLOAT, MEMBER(PersonalBest, splits[2]), .high = MAX_LAP_S},
    {"medal", FIELD_CHOICE, MEMBER(PersonalBest, medal), .choices = MEDAL_NAMES},
    {"score", FIELD_INTEGER, MEMBER(PersonalBest, score), .high = MAX_SCORE},
    {"wave", FIELD_INTEGER, MEMBER(PersonalBest, wave), .high = MAX_SCORE},
    {"rules", FIELD_INTEGER, MEMBER(PersonalBest, rules), FIRST_RULES, PRESENT_RULES,
     .optional = true},
    {"class", FIELD_CHOICE, MEMBER(PersonalBest, speed_class), .choices = SPEED_CLASS_NAMES,
     .optional = true},
    {"assisted", FIELD_BOOLEAN, MEMBER(PersonalBest, assisted), .optional = true},
};

// Format 1 lacks the last three columns.
static const PersonalBest FORMAT_1_DEFAULTS = {.rules = FIRST_RULES};

static const TableFormat RECORD_TABLE = {RECORD_FIELDS, COUNT_OF(RECORD_FIELDS),
                                         sizeof(PersonalBest), &FORMAT_1_DEFAULTS,
                                         .max_rows = MAX_RECORDS};

Path records_path(void) {
    return user_path(USER_DATA, "records.csv");
}

// The layout is a hash of the described road, so a new palette or landmark keeps the record.
PersonalBest record_for_layout(const TrackDescription *description) {
    uint64_t hash = HASH_START;
    for (int route = 0; route < description->route_count; route++) {
        for (int i = 0; i < description->routes[route].count; i++) {
            const TrackPoint *point = &description->routes[route].items[i];
            hash = hash_vec3(hash, point->position);
            hash = hash_vec3(hash, (Vec3){point->left_width, point->right_width, point->grip});
            hash = hash_int(hash_float(hash, point->bank_degrees), (int)point->span);
            if (point_needs_format_2(point)) {
                hash = hash_vec3(hash_float(hash, point->pipe_degrees), point->up);
                hash = hash_int(hash, (int)point->walls);
            }
        }
    }
    PersonalBest record = {.kind = BEST_LAP, .rules = PRESENT_RULES};
    snprintf(record.subject, sizeof record.subject, "%s", description->name);
    snprintf(record.layout, sizeof record.layout, "x%08x", (unsigned)(hash ^ (hash >> 32)));
    return record;
}

PersonalBest record_for_track(const Track *track) {
    return record_for_layout(&track->description);
}

PersonalBest record_for_difficulty(BestKind kind, Difficulty difficulty) {
    PersonalBest record = {.kind = kind, .layout = "any", .rules = PRESENT_RULES};
    snprintf(record.subject, sizeof record.subject, "%s", DIFFICULTY_NAMES[difficulty]);
    return record;
}

PersonalBest record_under_first_rules(PersonalBest record) {
    record.rules = FIRST_RULES;
    record.speed_class = SPEED_STANDARD;
    record.assisted = false;
    return record;
}

static bool has_same_subject(const PersonalBest *a, const PersonalBest *b) {
    return a->kind == b->kind && a->rules == b->rules && a->speed_class == b->speed_class &&
           a->assisted == b->assisted && strcmp(a->subject, b->subject) == 0;
}

const PersonalBest *records_find(const PersonalBests *records, const PersonalBest *like) {
    for (int i = 0; i < records->count; i++) {
        const PersonalBest *record = &records->items[i];
        if (has_same_subject(record, like) && strcmp(record->layout, like->layout) == 0) {
            return record;
        }
    }
    return NULL;
}

bool records_is_superseded(const PersonalBests *records, int index) {
    for (int later = index + 1; later < records->count; later++) {
        if (has_same_subject(&records->items[later], &records->items[index])) {
            return true;
        }
    }
    return false;
}

const PersonalBest *records_find_on_other_layout(const PersonalBests *records,
                                                 const PersonalBest *lap) {
    for (int i = records->count - 1; i >= 0; i--) {
        PersonalBest record = records->items[i];
        record.rules = lap->rules;
        if (has_same_subject(&record, lap) && strcmp(record.layout, lap->layout) != 0) {
            return &records->items[i];
        }
    }
    return NULL;
}

bool records_is_on_earlier_layout(const PersonalBests *records, int index,
                                  const PersonalBests *present) {
    const PersonalBest *record = &records->items[index];
    bool is_known = false;
    for (int i = 0; i < present->count && record->kind == BEST_LAP; i++) {
        if (strcmp(present->items[i].subject, record->subject) == 0) {
            if (strcmp(present->items[i].layout, record->layout) == 0) {
                return false;
            }
            is_known = true;
        }
    }
    return is_known || records_is_superseded(records, index);
}

bool records_would_take(const PersonalBests *records, const PersonalBest *attempt) {
    const PersonalBest *best = records_find(records, attempt);
    if (attempt->kind == BEST_LAP) {
        float time = record_lap_time(attempt);
        return time > 0 &&
               (best == NULL || time < record_lap_time(best) || attempt->medal > best->medal);
    }
    return attempt->score > (best != NULL ? best->score : 0);
}

PersonalBest record_best_of_laps(PersonalBest held, PersonalBest lap) {
    bool is_quicker = record_lap_time(&held) == 0 || record_lap_time(&lap) < record_lap_time(&held);
    PersonalBest best = is_quicker ? lap : held;
    best.medal = lap.medal > held.medal ? lap.medal : held.medal;
    return best;
}

static void keep_if_best(void *value, const void *argument) {
    PersonalBests *records = value;
    const PersonalBest *attempt = argument;
    const PersonalBest *best = records_find(records, attempt);
    if (!records_would_take(records, attempt)) {
        return;
    }
    PersonalBest kept =
        best != NULL && best->kind == BEST_LAP ? record_best_of_laps(*best, *attempt) : *attempt;
    // The newest stands last, so that the layout in use supersedes the others.
    if (best != NULL) {
        int index = (int)(best - records->items);
        records->count--;
        COPY_ITEMS(&records->items[index], &records->items[index + 1], records->count - index);
    }
    if (records->count < MAX_RECORDS) {
        ARRAY_PUSH(records, kept);
    }
}

static bool read_records(void *value, const Text *text, Error *error) {
    Table table;
    if (!table_read(&table, text, &RECORD_TABLE, error)) {
        return false;
    }
    for (int i = 0; i < table.count; i++) {
        keep_if_best(value, (const PersonalBest *)table.rows + i);
    }
    table_free(&table);
    return true;
}

static void write_records(FILE *file, const void *value) {
    const PersonalBests *records = value;
    table_write(file, &RECORD_TABLE, records->items, records->count);
}

const StoredFormat RECORDS_FORMAT = {{"records", 2}, read_records, write_records};

bool records_submit(PersonalBests *records, const char *path, const PersonalBest *attempt,
                    Error *error) {
    return stored_update(&RECORDS_FORMAT, path, records, keep_if_best, attempt, error);
}

// ---- Medals

enum { EXPERT_LAPS = 2 }; // One from the grid, and one flying.

#define MIN_EXPERT_SPEED 5.0F // m/s; slower than this over the whole trial, it gives up.

struct ExpertLaps {
    MatchDef def;
    pthread_t thread;
    bool has_thread;
    float times[MAX_TABLE_ROWS]; // The thread's, until it sets `is_done`.
    atomic_bool is_done, is_cancelled;
};

static float drive_time_trial(ExpertLaps *expert, int variant) {
    MatchSetup setup = expert->def.setup;
    setup.entrants[0].variant = variant;
    GameEngine *engine = race_create(&setup, expert->def.track, &expert->def.tuning, &(Error){0});
    if (engine == NULL) {
        return 0;
    }
    float time_limit = EXPERT_LAPS * expert->def.track->length / MIN_EXPERT_SPEED;
    while (engine->phase != PHASE_OVER && engine_seconds(engine) < (double)time_limit &&
           !atomic_load(&expert->is_cancelled)) {
        engine_step(engine, NULL);
    }
    int count = 0;
    const double *laps = race_lap_times(engine, 0, &count);
    float best = count == EXPERT_LAPS ? (float)fmin(laps[0], laps[1]) : 0;
    engine_destroy(engine);
    return best;
}

static void *drive_every_craft(void *argument) {
    ExpertLaps *expert = argument;
    for (int row = 0; row < expert->def.tuning.craft_count && !atomic_load(&expert->is_cancelled);
         row++) {
        expert->times[row] = drive_time_trial(expert, row);
    }
    atomic_store(&expert->is_done, true);
    return NULL;
}

ExpertLaps *expert_laps_start(const Track *track, const Tuning *tuning, SpeedClass speed_class) {
    ExpertLaps *expert = NEW(ExpertLaps, 1);
    expert->def = (MatchDef){match_default_setup(1, 1, 0), *tuning, track};
    MatchSetup *setup = &expert->def.setup;
    setup->laps = EXPERT_LAPS;
    setup->items = false;
    setup->speed_class = speed_class;
    setup->entrants[0].pilot = PILOT_AUTOPILOT;
    expert->has_thread = pthread_create(&expert->thread, NULL, drive_every_craft, expert) == 0;
    if (!expert->has_thread) {
        drive_every_craft(expert);
    }
    return expert;
}

void expert_laps_await(ExpertLaps *expert) {
    if (expert->has_thread) {
        pthread_join(expert->thread, NULL);
        expert->has_thread = false;
    }
}

float expert_laps_time(const ExpertLaps *expert, int variant) {
    int row = wrap_int(variant, expert->def.tuning.craft_count);
    return atomic_load(&expert->is_done) ? expert->times[row] : 0;
}

float expert_laps_best(const ExpertLaps *expert) {
    float best = 0;
    for (int row = 0; atomic_load(&expert->is_done) && row < expert->def.tuning.craft_count;
         row++) {
        float time = expert->times[row];
        best = time > 0 && (best == 0 || time < best) ? time : best;
    }
    return best;
}

void expert_laps_free(ExpertLaps *expert) {
    if (expert != NULL) {
        atomic_store(&expert->is_cancelled, true);
        expert_laps_await(expert);
        free(expert);
    }
}

float medal_time(Medal medal, float expert_lap) {
    static const float ALLOWANCES[MEDALS] = {INFINITY, 1.25F, 1.13F, 1.06F, 1};
    return ceilf(ALLOWANCES[medal] * expert_lap * 10) / 10;
}

// No time could ensure that platinum needs the air brakes. On an open track they are worth less
// than the hull and boost that a pilot can save up for one lap, and on an oval nothing at all.
Medal medal_for(float lap, bool drifted, float expert_lap) {
    Medal medal = drifted ? MEDAL_PLATINUM : MEDAL_GOLD;
    while (medal > MEDAL_NONE && lap > medal_time(medal, expert_lap)) {
        medal--;
    }
    return medal;
}

// ---- Ghost

enum { MAX_SAMPLES = 100000, MAX_COORDINATE_M = 1000000 }; // The samples cover over an hour.

#define SAMPLE_SECONDS 0.049F // Every sixth tick.

static const Field GHOST_FIELDS[] = {
    {"time_s", FIELD_FLOAT, MEMBER(GhostSample, time), 0, MAX_SAMPLES},
    {"x_m", FIELD_FLOAT, MEMBER(GhostSample, pose.position.x), -MAX_COORDINATE_M, MAX_COORDINATE_M},
    {"y_m", FIELD_FLOAT, MEMBER(GhostSample, pose.position.y), -MAX_COORDINATE_M, MAX_COORDINATE_M},
    {"z_m", FIELD_FLOAT, MEMBER(GhostSample, pose.position.z), -MAX_COORDINATE_M, MAX_COORDINATE_M},
    {"qx", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.x), -2, 2},
    {"qy", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.y), -2, 2},
    {"qz", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.z), -2, 2},
    {"qw", FIELD_FLOAT, MEMBER(GhostSample, pose.rotation.w), -2, 2},
    {"craft", FIELD_INTEGER, MEMBER(GhostSample, variant), 0, 255},
};

static const TableFormat GHOST_TABLE = {GHOST_FIELDS, COUNT_OF(GHOST_FIELDS), sizeof(GhostSample),
                                        .max_rows = MAX_SAMPLES, .drop_repeated_rows = true};

// A track's name is its author's text, so only the layout's hash goes into the path.
Path ghost_path(const PersonalBest *lap) {
    Path rules = path_format("-%d-%s%s", lap->rules, SPEED_CLASS_NAMES[lap->speed_class],
                             lap->assisted ? "-assisted" : "");
    Path name =
        path_format("ghosts/%s%s.csv", lap->layout, lap->rules > FIRST_RULES ? rules.text : "");
    return user_path(USER_DATA, name.text);
}

void ghost_trace(Ghost *ghost, GhostSample sample) {
    bool is_due = ghost->count == 0 || sample.time >= ARRAY_LAST(ghost).time + SAMPLE_SECONDS;
    if (is_due && ghost->count < MAX_SAMPLES - 1) {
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
    if (!table_read(&table, text, &GHOST_TABLE, error)) {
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
    table_write(file, &GHOST_TABLE, ghost->items, ghost->count);
}

const StoredFormat GHOST_FORMAT = {{"ghost", 1}, read_ghost, write_ghost};

bool ghost_submit(Ghost *best, const char *path, const Ghost *lap, Error *error) {
    return stored_update(&GHOST_FORMAT, path, best, keep_if_quicker, lap, error);
}
