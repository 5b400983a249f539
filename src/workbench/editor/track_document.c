// Compares an edited track with its file, and changes only the lines that differ.
#include "workbench/editor/track_document.h"

#include "io/parse.h"
#include "io/track_file.h"

// What one line of the original gave.
typedef struct SourceRow {
    TrackRow row; // With no record, the line is no point, feature or landmark.
    const IniSection *section;
    const IniEntry *entry;
    bool is_used; // The edited track still has it.
} SourceRow;

typedef struct TrackUpdate {
    Document *document;
    const TrackDescription *edited;
    TrackDescription original;
    Ini ini;
    SourceRow *sources; // By line.
} TrackUpdate;

// ---- The keys of [track] and [palette]

// Sets the key wherever it is given, or else adds it. False where the file has no such section.
static bool set_key(TrackUpdate *update, const char *heading, const char *key, const char *value) {
    const IniSection *last = NULL;
    bool is_set = false;
    for (int i = 0; i < update->ini.sections.count; i++) {
        const IniSection *section = &update->ini.sections.items[i];
        if (!names_match(section->kind, heading)) {
            continue;
        }
        last = section;
        if (ini_find(section, key) != NULL) {
            document_set_key(update->document, section, key, value);
            is_set = true;
        }
    }
    if (last != NULL && !is_set) {
        document_set_key(update->document, last, key, value);
    }
    return last != NULL;
}

// Returns the section that the file lacks and now needs, as text, or "". The caller frees it.
static char *update_keys(TrackUpdate *update, TrackKeys keys) {
    const void *before = (const char *)&update->original + keys.offset;
    const void *after = (const char *)update->edited + keys.offset;
    char *missing = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&missing, &size);
    for (const Field *field = keys.fields; field < keys.fields + keys.count; field++) {
        if (field_is_equal(field, before, after)) {
            continue;
        }
        char value[FIELD_TEXT_SIZE];
        field_print(field, after, value);
        if (!set_key(update, keys.heading, field->name, value)) {
            if (ftell(file) == 0) {
                ini_write_heading(file, keys.heading, "");
            }
            ini_write_entry(file, field->name, value);
        }
    }
    fclose(file);
    return missing;
}

// ---- Rows: points, features and landmarks

static void index_sources(TrackUpdate *update) {
    update->sources = NEW(SourceRow, document_line_count(update->document) + 1);
    for (int route = 0; route < update->original.route_count; route++) {
        TrackRows rows = track_format_rows(&update->original, route);
        for (int i = 0; i < rows.count; i++) {
            update->sources[rows.items[i].line].row = rows.items[i];
        }
        ARRAY_FREE(&rows);
    }
    for (int i = 0; i < update->ini.sections.count; i++) {
        const IniSection *section = &update->ini.sections.items[i];
        for (int j = 0; j < section->entries.count; j++) {
            SourceRow *source = &update->sources[section->entries.items[j].line];
            source->section = section;
            source->entry = &section->entries.items[j];
        }
    }
}

// A value that is the same keeps its spelling, and all keep the spaces and commas between them.
static void update_values(TrackUpdate *update, const SourceRow *source, TrackRow row) {
    char *values = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&values, &size);
    const char *at = source->entry->value;
    bool has_changed = false;
    for (int i = 0; i < row.field_count && (i < row.needed_count || *at != '\0'); i++) {
        int gap = (int)strspn(at, " \t,;");
        int length = (int)strcspn(at + gap, " \t");
        length -= length > 0 && strchr(",;", at[gap + length - 1]) != NULL;
        if (length > 0 && field_is_equal(&row.fields[i], row.record, source->row.record)) {
            fprintf(file, "%.*s", gap + length, at);
        } else if (length > 0 || i < row.needed_count) {
            char value[FIELD_TEXT_SIZE];
            field_print(&row.fields[i], row.record, value);
            fprintf(file, "%.*s%s%s", gap, at, length > 0 ? "" : " ", value);
            has_changed = true;
        }
        at += gap + length;
    }
    fclose(file);
    if (has_changed) {
        document_set_value(update->document, row.line, values);
    }
    if (strcmp(row.key, source->row.key) != 0) {
        document_rename_key(update->document, row.line, row.key);
    }
    free(values);
}

// The comments and empty lines above a row go with it. Those above a section's first row speak
// of the section, and stay.
static void move_row(TrackUpdate *update, const SourceRow *source, int after) {
    bool is_first = source->entry == source->section->entries.items;
    int first = is_first ? source->entry->line : source->entry[-1].line + 1;
    for (int line = first; line <= source->entry->line; line++) {
        document_move_line(update->document, line, after);
    }
}

static const IniSection *original_section(const TrackUpdate *update, int route) {
    return update->sources[update->original.routes[route].items[0].line].section;
}

// The section that a route came from; NULL for a new short cut.
static const IniSection *section_for(const TrackUpdate *update, int route, const TrackRows *rows) {
    if (route == TRACK_MAIN_ROUTE) {
        return original_section(update, route); // Even when every one of its points is new.
    }
    for (int i = 0; i < rows->count; i++) {
        if (rows->items[i].is_point && rows->items[i].line > 0) {
            return update->sources[rows->items[i].line].section;
        }
    }
    return NULL;
}

// A row stays where it is if that is after the last row that stayed. A feature or a landmark must
// also come before the next point that will stay, or that point would have to move instead.
static bool can_stay(const TrackUpdate *update, const TrackRows *rows, int index,
                     const IniSection *section, int last_line) {
    TrackRow row = rows->items[index];
    if (row.line <= last_line || update->sources[row.line].section != section) {
        return false;
    }
    for (int i = index + 1; !row.is_point && i < rows->count; i++) {
        if (rows->items[i].is_point && rows->items[i].line > last_line) {
            return row.line < rows->items[i].line;
        }
    }
    return true;
}

// The features and landmarks after each point keep the file's order, and new ones come last.
static void order_as_in_file(TrackRows *rows) {
    for (int i = 1; i < rows->count; i++) {
        TrackRow row = rows->items[i];
        int place = i;
        while (!row.is_point && row.line > 0 && !rows->items[place - 1].is_point &&
               (rows->items[place - 1].line == 0 || rows->items[place - 1].line > row.line)) {
            rows->items[place] = rows->items[place - 1];
            place--;
        }
        rows->items[place] = row;
    }
}

// Returns the route's section in the original, or NULL.
static const IniSection *update_route(TrackUpdate *update, int route) {
    TrackRows rows = track_format_rows(update->edited, route);
    order_as_in_file(&rows);
    const IniSection *section = section_for(update, route, &rows);
    int last_line = document_line_count(update->document);
    if (section != NULL) {
        last_line = section->entries.items[0].line - 1;
    } else {
        document_insert(update->document, last_line, "\n[" TRACK_SHORT_CUT_HEADING "]");
    }
    for (int i = 0; i < rows.count; i++) {
        TrackRow row = rows.items[i];
        if (row.line == 0) {
            char text[FIELD_TEXT_SIZE];
            track_row_print(row, text);
            document_insert(update->document, last_line, text);
            continue;
        }
        SourceRow *source = &update->sources[row.line];
        source->is_used = true;
        update_values(update, source, row);
        if (can_stay(update, &rows, i, section, last_line)) {
            last_line = row.line;
        } else {
            move_row(update, source, last_line);
        }
    }
    ARRAY_FREE(&rows);
    return section;
}

static void update_routes(TrackUpdate *update) {
    const IniSection *kept[TRACK_MAX_ROUTES] = {0};
    for (int route = 0; route < update->edited->route_count; route++) {
        kept[route] = update_route(update, route);
    }
    for (int line = 1; line <= document_line_count(update->document); line++) {
        const SourceRow *source = &update->sources[line];
        if (source->row.record != NULL && !source->is_used) {
            document_remove_line(update->document, line);
        }
    }
    for (int old = 0; old < update->original.route_count; old++) {
        const IniSection *section = original_section(update, old);
        bool is_kept = false;
        for (int route = 0; route < update->edited->route_count; route++) {
            is_kept |= kept[route] == section;
        }
        if (!is_kept) {
            document_remove_line(update->document, section->line);
        }
    }
}

// ---- The whole file

// The line of the comment that states the format, or 0.
static int find_version(const Document *document, int *number) {
    const int lines_searched = 5;
    for (int line = 1; line <= min_int(document_line_count(document), lines_searched); line++) {
        char stamp[NAME_SIZE];
        text_copy(stamp, sizeof stamp, document->lines.items[line].text);
        char *words[4];
        Error ignored;
        if (text_split_words(stamp + strspn(stamp, "# \t"), words, COUNT_OF(words)) ==
                COUNT_OF(words) &&
            names_match(words[0], "hover") && names_match(words[2], "format") &&
            parse_integer(words[3], number, &ignored)) {
            return line;
        }
    }
    return 0;
}

// The version rises only when an edit needs it to, and never falls.
static void update_version(TrackUpdate *update) {
    FileVersion needed = track_format_version(update->edited);
    int stated = 0;
    int line = find_version(update->document, &stated);
    if (needed.number <= max_int(stated, track_format_version(&update->original).number)) {
        return;
    }
    char stamp[NAME_SIZE];
    snprintf(stamp, sizeof stamp, "# hover %s format %d", needed.kind, needed.number);
    if (line > 0) {
        document_set_line(update->document, line, stamp);
    } else {
        document_insert(update->document, 0, stamp);
    }
}

// New sections go at the end, and so after whatever the last section has gained.
static void update_document(TrackUpdate *update) {
    update_version(update);
    char *missing[TRACK_KEY_SECTIONS];
    for (int i = 0; i < TRACK_KEY_SECTIONS; i++) {
        missing[i] = update_keys(update, TRACK_KEYS[i]);
    }
    update_routes(update);
    for (int i = 0; i < TRACK_KEY_SECTIONS; i++) {
        if (missing[i][0] != '\0') {
            document_insert(update->document, document_line_count(update->document), missing[i]);
        }
        free(missing[i]);
    }
    document_commit(update->document);
}

bool track_document_read(const Document *document, const char *path, TrackDescription *description,
                         Error *error) {
    ByteArray bytes = document_bytes(document);
    CircuitNotes notes = {0};
    bool is_read = track_description_from_bytes(path, bytes.items, (size_t)bytes.count,
                                                TRACK_AS_GIVEN, description, &notes, error);
    ARRAY_FREE(&notes);
    ARRAY_FREE(&bytes);
    return is_read;
}

bool track_document_update(Document *updated, const Document *original,
                           const TrackDescription *description, const char *path, Error *error) {
    TrackUpdate update = {.document = updated, .edited = description};
    bool is_read = document_parse(original, path, &update.ini, error) &&
                   track_document_read(original, path, &update.original, error);
    if (is_read) {
        *updated = document_copy(original);
        index_sources(&update);
        update_document(&update);
        free(update.sources);
        track_description_free(&update.original);
    }
    ini_free(&update.ini);
    return is_read;
}
