#include "app/profile/settings.h"

#include "game/match.h"
#include "io/text/ini.h"
#include "io/text/names.h"

static const char *const QUALITY_NAMES[] = {"automatic", "low", "high", NULL};
static const char *const SECTION_KINDS[] = {"settings", "keys"};

#define SETTING(name, type, member, ...)                                                           \
    { name, type, MEMBER(Settings, member), __VA_ARGS__, .optional = true }

static const Field FIELDS[] = {
    SETTING("quality", FIELD_CHOICE, quality, .choices = QUALITY_NAMES),
    SETTING("full_screen", FIELD_BOOLEAN, full_screen, 0),
    SETTING("shake", FIELD_BOOLEAN, shake, 0),
    SETTING("adaptive", FIELD_BOOLEAN, adaptive, 0),
    SETTING("master_volume", FIELD_FLOAT, master_volume, .high = 100),
    SETTING("effects_volume", FIELD_FLOAT, effects_volume, .high = 100),
    SETTING("music_volume", FIELD_FLOAT, music_volume, .high = 100),
    SETTING("track", FIELD_TEXT, track, 0),
    SETTING("craft", FIELD_INTEGER, craft[0], .high = 255),
    SETTING("second_craft", FIELD_INTEGER, craft[1], .high = 255),
    SETTING("difficulty", FIELD_CHOICE, difficulty, .choices = DIFFICULTY_NAMES),
    SETTING("laps", FIELD_INTEGER, laps, .low = 1, .high = MOST_MENU_LAPS),
    SETTING("opponents", FIELD_INTEGER, opponents, .high = MOST_MENU_OPPONENTS),
    SETTING("items", FIELD_BOOLEAN, items, 0),
    SETTING("seen_controls", FIELD_BOOLEAN, seen_controls[0], 0),
    SETTING("seen_shared_controls", FIELD_BOOLEAN, seen_controls[1], 0),
};

Settings settings_default(void) {
    Settings settings = {.shake = true,
                         .adaptive = true,
                         .master_volume = 80,
                         .effects_volume = 100,
                         .music_volume = 60,
                         .craft = {0, 1},
                         .difficulty = DIFFICULTY_NORMAL,
                         .laps = USUAL_LAPS,
                         .opponents = USUAL_OPPONENTS,
                         .items = true};
    memcpy(settings.bindings, DEFAULT_BINDINGS, sizeof settings.bindings);
    return settings;
}

Path settings_path(void) {
    return user_path(USER_CONFIG, "settings.ini");
}

// One or two names, such as "Up, W".
static bool parse_keys(const char *value, Key keys[KEYS_PER_ACTION], Error *error) {
    for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
        size_t length = slot < KEYS_PER_ACTION - 1 ? strcspn(value, ",") : strlen(value);
        char word[NAME_SIZE];
        snprintf(word, sizeof word, "%.*s", (int)length, value);
        value += value[length] == ',' ? length + 1 : length;
        const char *name = text_trim(word);
        if (!key_from_name(name[0] != '\0' ? name : "None", &keys[slot])) {
            return error_set(error, "unknown key \"%s\"; give one or two, such as Left Shift, W",
                             name);
        }
        if (!key_can_be_bound(keys[slot])) {
            return error_set(error, "the key %s is the game's own", name);
        }
    }
    return true;
}

static bool find_name(const char *what, const char *name, const char *const *valid, int count,
                      int *index, Error *error) {
    *index = names_find(name, valid, count);
    return *index >= 0 || names_refuse(what, name, valid, count, error);
}

static bool read_keys(const IniSection *section, Bindings *bindings, Error *error) {
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        int action;
        if (!find_name("action", entry->key, ACTION_NAMES, ACTION_COUNT, &action, error) ||
            !parse_keys(entry->value, bindings->keys[action], error)) {
            return error_at(error, section->file, entry->line, "%s", error->message);
        }
    }
    return true;
}

static bool read_section(const IniSection *section, Settings *settings, Error *error) {
    if (section->kind[0] == '\0' || names_match(section->kind, SECTION_KINDS[0])) {
        return ini_read_fields(section, FIELDS, COUNT_OF(FIELDS), settings, error);
    }
    int index;
    if (!find_name("section", section->kind, SECTION_KINDS, COUNT_OF(SECTION_KINDS), &index,
                   error) ||
        !find_name("player", section->name, SEAT_NAMES, SEAT_COUNT, &index, error)) {
        return error_at(error, section->file, section->line, "%s", error->message);
    }
    return read_keys(section, &settings->bindings[index], error);
}

static bool read_settings(void *value, const Text *text, Error *error) {
    Ini ini;
    if (!ini_read(&ini, text, error)) {
        return false;
    }
    Settings settings = settings_default();
    bool is_valid = ini_check_titles(&ini, FIELDS, COUNT_OF(FIELDS), error);
    for (int i = 0; i < ini.sections.count && is_valid; i++) {
        is_valid = read_section(&ini.sections.items[i], &settings, error);
    }
    ini_free(&ini);
    if (is_valid) {
        *(Settings *)value = settings;
    }
    return is_valid;
}

static void write_settings(FILE *file, const void *value) {
    const Settings *settings = value;
    ini_write_heading(file, SECTION_KINDS[0], "");
    ini_write_fields(file, FIELDS, COUNT_OF(FIELDS), settings, NULL);
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        ini_write_heading(file, SECTION_KINDS[1], SEAT_NAMES[seat]);
        for (int action = 0; action < ACTION_COUNT; action++) {
            const Key *keys = settings->bindings[seat].keys[action];
            char names[NAME_SIZE];
            snprintf(names, sizeof names, "%s, %s", key_name(keys[0]).text, key_name(keys[1]).text);
            ini_write_entry(file, ACTION_NAMES[action], names);
        }
    }
}

const StoredFormat SETTINGS_FORMAT = {{"settings", 1}, read_settings, write_settings};

typedef struct SettingsChange {
    const Settings *before, *after;
} SettingsChange;

static void apply_change(void *value, const void *argument) {
    const SettingsChange *change = argument;
    for (const Field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        if (!field_is_equal(field, change->before, change->after)) {
            memcpy((char *)value + field->offset, (const char *)change->after + field->offset,
                   field->size);
        }
    }
    Settings *stored = value;
    if (memcmp(change->before->bindings, change->after->bindings, sizeof stored->bindings) != 0) {
        memcpy(stored->bindings, change->after->bindings, sizeof stored->bindings);
    }
}

bool settings_save(const char *path, const Settings *before, const Settings *after, Error *error) {
    bool differ = memcmp(before->bindings, after->bindings, sizeof after->bindings) != 0;
    for (int i = 0; i < COUNT_OF(FIELDS); i++) {
        differ = differ || !field_is_equal(&FIELDS[i], before, after);
    }
    Settings stored = *after;
    return !differ || stored_update(&SETTINGS_FORMAT, path, &stored, apply_change,
                                    &(SettingsChange){before, after}, error);
}
