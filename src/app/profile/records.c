#include "app/profile/records.h"

#include "base/digest.h"
#include "io/text/table.h"

enum { MOST_RECORDS = 10000, LONGEST_LAP_S = 100000, HIGHEST_SCORE = 2000000000 };

const char *const MEDAL_NAMES[] = {"none", "bronze", "silver", "gold", NULL};
static const char *const KIND_NAMES[] = {"lap", "championship", "battle", "survival", NULL};

static const Field FIELDS[] = {
    {"kind", FIELD_CHOICE, MEMBER(PersonalBest, kind), .choices = KIND_NAMES},
    {"subject", FIELD_TEXT, MEMBER(PersonalBest, subject), .optional = true},
    {"layout", FIELD_TEXT, MEMBER(PersonalBest, layout)},
    {"craft", FIELD_TEXT, MEMBER(PersonalBest, craft), .optional = true},
    {"first_split_s", FIELD_FLOAT, MEMBER(PersonalBest, splits[0]), .high = LONGEST_LAP_S},
    {"second_split_s", FIELD_FLOAT, MEMBER(PersonalBest, splits[1]), .high = LONGEST_LAP_S},
    {"lap_s", FIELD_FLOAT, MEMBER(PersonalBest, splits[2]), .high = LONGEST_LAP_S},
    {"medal", FIELD_CHOICE, MEMBER(PersonalBest, medal), .choices = MEDAL_NAMES},
    {"score", FIELD_INTEGER, MEMBER(PersonalBest, score), .high = HIGHEST_SCORE},
    {"wave", FIELD_INTEGER, MEMBER(PersonalBest, wave), .high = HIGHEST_SCORE},
};

static const TableFormat TABLE = {FIELDS, COUNT_OF(FIELDS), sizeof(PersonalBest),
                                  .row_limit = MOST_RECORDS};

Path records_path(void) {
    return user_path(USER_DATA, "records.csv");
}

// The layout is a hash of the described road, so a new palette or landmark keeps the record.
PersonalBest record_for_track(const Track *track) {
    const TrackDescription *description = &track->description;
    uint64_t digest = DIGEST_START;
    for (int route = 0; route < description->route_count; route++) {
        for (int i = 0; i < description->routes[route].count; i++) {
            const TrackPoint *point = &description->routes[route].items[i];
            digest = digest_vec3(digest, point->position);
            digest =
                digest_vec3(digest, (Vec3){point->left_width, point->right_width, point->grip});
            digest = digest_int(digest_float(digest, point->bank_degrees), (int)point->span);
        }
    }
    PersonalBest record = {.kind = BEST_LAP};
    snprintf(record.subject, sizeof record.subject, "%s", description->name);
    snprintf(record.layout, sizeof record.layout, "x%08x", (unsigned)(digest ^ (digest >> 32)));
    return record;
}

PersonalBest record_for_difficulty(BestKind kind, Difficulty difficulty) {
    PersonalBest record = {.kind = kind, .layout = "any"};
    snprintf(record.subject, sizeof record.subject, "%s", DIFFICULTY_NAMES[difficulty]);
    return record;
}

static bool has_same_subject(const PersonalBest *a, const PersonalBest *b) {
    return a->kind == b->kind && strcmp(a->subject, b->subject) == 0;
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

bool records_would_take(const PersonalBests *records, const PersonalBest *attempt) {
    const PersonalBest *best = records_find(records, attempt);
    if (attempt->kind == BEST_LAP) {
        float time = record_lap_time(attempt);
        return time > 0 && (best == NULL || time < record_lap_time(best));
    }
    return attempt->score > (best != NULL ? best->score : 0);
}

static void keep_if_best(void *value, const void *argument) {
    PersonalBests *records = value;
    const PersonalBest *attempt = argument;
    const PersonalBest *best = records_find(records, attempt);
    if (!records_would_take(records, attempt)) {
        return;
    }
    // The newest stands last, so that the layout in use supersedes the others.
    if (best != NULL) {
        int index = (int)(best - records->items);
        records->count--;
        COPY_ITEMS(&records->items[index], &records->items[index + 1], records->count - index);
    }
    if (records->count < MOST_RECORDS) {
        ARRAY_PUSH(records, *attempt);
    }
}

static bool read_records(void *value, const Text *text, Error *error) {
    Table table;
    if (!table_read(&table, text, &TABLE, error)) {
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
    table_write(file, &TABLE, records->items, records->count);
}

const StoredFormat RECORDS_FORMAT = {{"records", 1}, read_records, write_records};

bool records_submit(PersonalBests *records, const char *path, const PersonalBest *attempt,
                    Error *error) {
    return stored_update(&RECORDS_FORMAT, path, records, keep_if_best, attempt, error);
}

// The ideal lap uses no boost, so gold is within reach of a clean lap that does.
float medal_time(Medal medal, float ideal_lap) {
    static const float ALLOWANCES[MEDALS] = {INFINITY, 1.28F, 1.12F, 1.02F};
    return ceilf(ALLOWANCES[medal] * ideal_lap * 10) / 10;
}

Medal medal_for(float lap, float ideal_lap) {
    Medal medal = MEDAL_GOLD;
    while (medal > MEDAL_NONE && lap > medal_time(medal, ideal_lap)) {
        medal--;
    }
    return medal;
}
