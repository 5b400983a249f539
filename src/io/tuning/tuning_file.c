#include "io/tuning/tuning_file.h"

#include "game/craft/forces.h"
#include "io/text/folders.h"
#include "io/text/names.h"
#include "io/text/version.h"

#include <dirent.h>

// m/s. A slower craft would never finish, and a faster one could not be steered.
#define LOWEST_TOP_SPEED 5.0F
#define HIGHEST_TOP_SPEED 200.0F

// A tick could not follow a craft that is too light for its forces.
#define MOST_ACCELERATION 200.0F // m/s^2, of thrust and boost together
#define MOST_AIR_BRAKING 20.0F   // 1/s: an air brake's drag over the mass

const char *const TUNING_FILE_NAMES[TUNING_TABLES] = {"craft.csv", "items.csv", "personalities.csv",
                                                      "skills.csv", "enemies.csv"};

static const FileVersion VERSIONS[TUNING_TABLES] = {
    {"craft", 1}, {"items", 1}, {"personalities", 1}, {"skills", 1}, {"enemies", 1}};

static bool check_craft(const CraftSpec *craft, Error *error) {
    float top_speed = craft_top_speed(craft);
    if (top_speed < LOWEST_TOP_SPEED || top_speed > HIGHEST_TOP_SPEED) {
        return error_set(error,
                         "thrust_n and drag_kg_per_m give a top speed of %.0f m/s; it must be "
                         "from %.0f to %.0f",
                         (double)top_speed, (double)LOWEST_TOP_SPEED, (double)HIGHEST_TOP_SPEED);
    }
    if (craft->thrust + craft->boost_thrust > MOST_ACCELERATION * craft->mass) {
        return error_set(error,
                         "thrust_n and boost_thrust_n may add up to at most %.0f times mass_kg",
                         (double)MOST_ACCELERATION);
    }
    if (craft->air_brake_drag > MOST_AIR_BRAKING * craft->mass) {
        return error_set(error, "air_brake_drag_kg_per_s may be at most %.0f times mass_kg",
                         (double)MOST_AIR_BRAKING);
    }
    return true;
}

static bool take_craft(Tuning *tuning, const Table *table, const char *file, Error *error) {
    const CraftSpec *rows = table->rows;
    for (int i = 0; i < table->count; i++) {
        if (!check_craft(&rows[i], error)) {
            return error_at(error, file, table->lines.items[i], "%s", error->message);
        }
        tuning->craft[i] = rows[i];
    }
    tuning->craft_count = table->count;
    return true;
}

// The column that must be above zero for this kind of item, but is not; or NULL.
static const char *missing_item_figure(const ItemSpec *item) {
    bool is_shot = item_is_shot(item->kind);
    if (is_shot && item->speed <= 0) {
        return "speed_m_per_s";
    }
    if (is_shot && item->mass <= 0) {
        return "mass_kg";
    }
    return item->kind != ITEM_REPAIR && item->duration <= 0 ? "duration_s" : NULL;
}

// A table that is looked up by its first column needs one row for each of `names` from `first`.
static bool check_one_row_each(const int *keys, const Table *table, const char *const *names,
                               int first, const char *file, Error *error) {
    bool seen[MOST_TABLE_ROWS] = {0};
    for (int i = 0; i < table->count; i++) {
        int line = table->lines.items[i];
        if (keys[i] < first) {
            return error_at(error, file, line, "\"%s\" can have no row", names[keys[i]]);
        }
        if (seen[keys[i]]) {
            return error_at(error, file, line, "\"%s\" can have no second row", names[keys[i]]);
        }
        seen[keys[i]] = true;
    }
    for (int key = first; names[key] != NULL; key++) {
        if (!seen[key]) {
            return error_at(error, file, 0, "there is no row for \"%s\"", names[key]);
        }
    }
    return true;
}

static bool take_items(Tuning *tuning, const Table *table, const char *file, Error *error) {
    const ItemSpec *rows = table->rows;
    int kinds[MOST_TABLE_ROWS];
    for (int i = 0; i < table->count; i++) {
        const char *column = missing_item_figure(&rows[i]);
        if (column != NULL) {
            return error_at(error, file, table->lines.items[i], "%s must be above 0 for a %s",
                            column, ITEM_KIND_NAMES[rows[i].kind]);
        }
        kinds[i] = (int)rows[i].kind;
        tuning->items[kinds[i]] = rows[i];
    }
    return check_one_row_each(kinds, table, ITEM_KIND_NAMES, ITEM_GUN, file, error);
}

static bool take_skills(Tuning *tuning, const Table *table, const char *file, Error *error) {
    const Skill *rows = table->rows;
    int levels[MOST_TABLE_ROWS];
    for (int i = 0; i < table->count; i++) {
        levels[i] = (int)rows[i].level;
        tuning->skills[levels[i]] = rows[i];
    }
    return check_one_row_each(levels, table, DIFFICULTY_NAMES, DIFFICULTY_EASY, file, error);
}

static bool take_enemies(Tuning *tuning, const Table *table, const char *file, Error *error) {
    const EnemySpec *rows = table->rows;
    int kinds[MOST_TABLE_ROWS];
    for (int i = 0; i < table->count; i++) {
        kinds[i] = (int)rows[i].kind;
        tuning->enemies[kinds[i]] = rows[i];
    }
    return check_one_row_each(kinds, table, ENEMY_KIND_NAMES, 0, file, error);
}

static bool take_rows(Tuning *tuning, TuningTable which, const Table *table, const char *file,
                      Error *error) {
    if (table->count == 0) {
        return error_at(error, file, 0, "the table has no rows");
    }
    switch (which) {
    case TABLE_CRAFT:
        return take_craft(tuning, table, file, error);
    case TABLE_ITEMS:
        return take_items(tuning, table, file, error);
    case TABLE_SKILLS:
        return take_skills(tuning, table, file, error);
    case TABLE_ENEMIES:
        return take_enemies(tuning, table, file, error);
    default:
        COPY_ITEMS(tuning->personalities, table->rows, table->count);
        tuning->personality_count = table->count;
        return true;
    }
}

bool tuning_read_table(Tuning *tuning, TuningTable which, const Text *text, Error *error) {
    Table table;
    if (!version_check(text, VERSIONS[which], error) ||
        !table_read(&table, text, &TUNING_FORMATS[which], error)) {
        return false;
    }
    Tuning changed = *tuning;
    bool taken = take_rows(&changed, which, &table, text->name, error);
    table_free(&table);
    if (taken) {
        *tuning = changed;
    }
    return taken;
}

static bool load_table(Tuning *tuning, TuningTable which, const char *path, Error *error) {
    Text text;
    if (!text_load(&text, path, error)) {
        return false;
    }
    bool read = tuning_read_table(tuning, which, &text, error);
    text_free(&text);
    return read;
}

// ---- A user's folder of tables

// What a spreadsheet may have saved a table as. Only the first is read.
static const char *const SHEET_EXTENSIONS[] = {".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"};

// The table whose name this is, in any case; or -1.
static int table_named(const char *name) {
    return names_find(name, TUNING_FILE_NAMES, TUNING_TABLES);
}

// Whether a file of another name was probably meant as this table: its name is near, or it reads.
static bool resembles_table(const char *path, TuningTable which) {
    Path stem = path_stem(TUNING_FILE_NAMES[which]);
    const char *wanted = stem.text;
    Tuning trial = {0};
    Error ignored;
    return names_nearest(path_stem(path).text, &wanted, 1) == 0 ||
           load_table(&trial, which, path, &ignored);
}

// The names of the folder's files that could hold a table.
static void list_sheets(NameList *names, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        for (int j = 0; j < COUNT_OF(SHEET_EXTENSIONS); j++) {
            // Spreadsheets keep a lock file, ".~lock.NAME#" or "~$NAME", beside one that is open.
            if (strchr(".~", name[0]) == NULL && path_has_extension(name, SHEET_EXTENSIONS[j])) {
                ARRAY_PUSH(names, memory_copy_text(name));
            }
        }
        free(entries[i]);
    }
    free(entries);
}

// A file that resembles a table is refused if the game's own would be used in its stead. Beside the
// user's table it is a copy, or the workbook that the table came from, and is only named.
static bool check_unread(const char *path, const Path *found, Error *error) {
    for (TuningTable which = 0; which < TUNING_TABLES; which++) {
        if (!resembles_table(path, which)) {
            continue;
        }
        if (found[which].text[0] == '\0') {
            return error_at(error, path, 0,
                            "no table has this name; save it as %s, or move it out of the folder",
                            TUNING_FILE_NAMES[which]);
        }
        Error note;
        error_at(&note, path, 0, "not read, since there is %s", path_base_name(found[which].text));
        fprintf(stderr, "%s\n", note.message);
    }
    return true;
}

static bool match_tables(Path *found, const char *folder, const NameList *names, Error *error) {
    bool has_table = false;
    for (int i = 0; i < names->count; i++) {
        int which = table_named(names->items[i]);
        if (which >= 0 && found[which].text[0] != '\0') {
            return error_at(error, folder, 0, "both %s and %s could be meant; keep one",
                            path_base_name(found[which].text), names->items[i]);
        }
        if (which >= 0) {
            found[which] = path_format("%s/%s", folder, names->items[i]);
            has_table = true;
        }
    }
    for (int i = 0; i < names->count; i++) {
        if (table_named(names->items[i]) < 0 &&
            !check_unread(path_format("%s/%s", folder, names->items[i]).text, found, error)) {
            return false;
        }
    }
    return has_table || error_at(error, folder, 0,
                                 "the folder has no table: craft.csv, items.csv, "
                                 "personalities.csv, skills.csv or enemies.csv");
}

// Sets the path of each table that the folder has.
static bool find_tables(Path found[TUNING_TABLES], const char *folder, Error *error) {
    if (!path_exists(path_format("%s/.", folder).text)) {
        return error_at(error, folder, 0, "there is no such folder of tables");
    }
    NameList names = {0};
    list_sheets(&names, folder);
    bool is_clear = match_tables(found, folder, &names, error);
    name_list_free(&names);
    return is_clear;
}

bool tuning_load(Tuning *tuning, const char *folder, Error *error) {
    Path paths[TUNING_TABLES] = {0};
    if (folder != NULL && !find_tables(paths, folder, error)) {
        return false;
    }
    Tuning loaded = {0};
    for (TuningTable which = 0; which < TUNING_TABLES; which++) {
        if (paths[which].text[0] == '\0') {
            paths[which] =
                data_path(path_format("models/tables/%s", TUNING_FILE_NAMES[which]).text);
        }
        if (!load_table(&loaded, which, paths[which].text, error)) {
            return false;
        }
    }
    *tuning = loaded;
    return true;
}

// ---- Writing

static void write_table(FILE *file, const Tuning *tuning, TuningTable which) {
    const void *const rows[TUNING_TABLES] = {tuning->craft, &tuning->items[ITEM_GUN],
                                             tuning->personalities, tuning->skills,
                                             tuning->enemies};
    const int counts[TUNING_TABLES] = {tuning->craft_count, ITEM_KINDS - ITEM_GUN,
                                       tuning->personality_count, DIFFICULTIES, ENEMY_KINDS};
    version_write(file, VERSIONS[which]);
    table_write(file, &TUNING_FORMATS[which], rows[which], counts[which]);
}

char *tuning_table_to_text(const Tuning *tuning, TuningTable which) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (file == NULL) {
        return memory_copy_text("");
    }
    write_table(file, tuning, which);
    fclose(file);
    return text;
}

int tuning_find_craft(const Tuning *tuning, const char *name, Error *error) {
    const char *names[MOST_TABLE_ROWS];
    for (int i = 0; i < tuning->craft_count; i++) {
        names[i] = tuning->craft[i].name;
    }
    int row = names_find(name, names, tuning->craft_count);
    if (row < 0) {
        names_refuse("craft", name, names, tuning->craft_count, error);
    }
    return row;
}
