#include "io/text/ini.h"

#include "io/text/detail/comments.h"
#include "io/text/names.h"

#include <ini.h>

enum { ENTRY_LIMIT = 100000 }; // In one section.

// inih splits the entries. It would cut a long heading short, miss an empty section and take an
// indented line for a continuation, so the lines reach it through next_line.
typedef struct IniReading {
    Ini *ini;
    const Text *text;
    int line; // The last that was handed over.
    bool has_failed;
    Error *error;
} IniReading;

// A copy without the double quotes round it, in which "" has become ".
static char *copy_unquoted(const char *text) {
    char *copy = memory_copy_text(text);
    size_t length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"') {
        return copy;
    }
    char *to = copy;
    for (size_t i = 1; i < length - 1; i++) {
        *to++ = text[i];
        i += text[i] == '"' && text[i + 1] == '"';
    }
    *to = '\0';
    return copy;
}

static void add_section(IniReading *reading, const char *kind, const char *name) {
    IniSection section = {.file = reading->ini->file,
                          .kind = memory_copy_text(kind),
                          .name = copy_unquoted(name),
                          .line = reading->line};
    ARRAY_PUSH(&reading->ini->sections, section);
}

static void fail(IniReading *reading, const char *cause) {
    reading->has_failed = true;
    error_at(reading->error, reading->text->name, reading->line, "%s", cause);
}

static void read_heading(IniReading *reading, char *line) {
    char *last = line + strlen(line) - 1;
    if (*last != ']') {
        fail(reading, "a heading must end with ]");
        return;
    }
    *last = '\0';
    char *kind = text_trim(line + 1);
    char *name = kind + strcspn(kind, " \t:");
    if (*name != '\0') {
        *name++ = '\0';
    }
    add_section(reading, kind, text_trim(name));
}

// Plain words above the first heading are a title.
static bool is_title(const IniReading *reading, const char *line) {
    if (reading->ini->sections.count > 0 || strpbrk(line, "=:[") != NULL) {
        return false;
    }
    const int most_title_lines = 20;
    const Text *text = reading->text;
    for (int i = reading->line; i < min_int(text->lines.count, most_title_lines); i++) {
        if (text->lines.items[i][strspn(text->lines.items[i], " \t")] == '[') {
            return true;
        }
    }
    return false;
}

static char *next_line(char *buffer, int size, void *context) {
    IniReading *reading = context;
    if (reading->has_failed || reading->line == reading->text->lines.count) {
        return NULL;
    }
    const char *source = reading->text->lines.items[reading->line++];
    snprintf(buffer, (size_t)size, "%s", source + strspn(source, " \t"));
    comment_cut(buffer, "#;");
    text_trim(buffer);
    if (buffer[0] == '[') {
        read_heading(reading, buffer);
        buffer[0] = '\0';
    } else if (is_title(reading, buffer)) {
        buffer[0] = '\0';
    }
    return buffer;
}

static int add_entry(void *context, const char *unused_section, const char *key,
                     const char *value) {
    (void)unused_section;
    IniReading *reading = context;
    if (reading->ini->sections.count == 0) {
        add_section(reading, "", "");
    }
    IniSection *section = &ARRAY_LAST(&reading->ini->sections);
    if (section->entries.count == ENTRY_LIMIT) {
        fail(reading, "more keys in one section than the limit of 100000");
    }
    IniEntry entry = {copy_unquoted(key), copy_unquoted(value), reading->line};
    ARRAY_PUSH(&section->entries, entry);
    return 1;
}

bool ini_read(Ini *ini, const Text *text, Error *error) {
    *ini = (Ini){.file = memory_copy_text(text->name)};
    IniReading reading = {.ini = ini, .text = text, .error = error};
    ini_max_line = TEXT_LINE_LENGTH_LIMIT + (int)sizeof "\r\n";
    ini_allow_inline_comments = false;
    ini_stop_on_first_error = true;
    if (ini_parse_stream(next_line, &reading, add_entry, &reading) != 0) {
        fail(&reading, "expected \"key = value\", a [heading] or a # comment");
    }
    if (reading.has_failed) {
        ini_free(ini);
    }
    return !reading.has_failed;
}

bool ini_load(Ini *ini, const char *path, Error *error) {
    *ini = (Ini){0};
    Text text;
    bool is_read = text_load(&text, path, error) && ini_read(ini, &text, error);
    text_free(&text);
    return is_read;
}

void ini_free(Ini *ini) {
    for (int i = 0; i < ini->sections.count; i++) {
        IniSection *section = &ini->sections.items[i];
        for (int j = 0; j < section->entries.count; j++) {
            free(section->entries.items[j].key);
            free(section->entries.items[j].value);
        }
        ARRAY_FREE(&section->entries);
        free(section->kind);
        free(section->name);
    }
    ARRAY_FREE(&ini->sections);
    free(ini->file);
    ini->file = NULL;
}

const IniEntry *ini_find(const IniSection *section, const char *key) {
    for (int i = 0; i < section->entries.count; i++) {
        if (names_match(section->entries.items[i].key, key)) {
            return &section->entries.items[i];
        }
    }
    return NULL;
}

int ini_line_of(const IniSection *section, const char *key) {
    const IniEntry *entry = ini_find(section, key);
    return entry != NULL ? entry->line : section->line;
}

// `given` holds, for each field, the entry that has set it.
static bool read_entry(const IniEntry *entry, const Field *fields, int count,
                       const IniEntry **given, void *record, Error *error) {
    int index = fields_find(fields, count, entry->key);
    if (index < 0) {
        return fields_refuse(fields, count, "key", entry->key, error);
    }
    if (given[index] != NULL && strcmp(given[index]->value, entry->value) != 0) {
        return error_set(error, "%s was given another value on line %d", fields[index].name,
                         given[index]->line);
    }
    given[index] = entry;
    return field_parse(&fields[index], entry->value, record, error);
}

bool ini_read_fields(const IniSection *section, const Field *fields, int count, void *record,
                     Error *error) {
    const IniEntry *given[FIELD_COUNT_LIMIT] = {0};
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        if (!read_entry(entry, fields, count, given, record, error)) {
            return error_at(error, section->file, entry->line, "%s", error->message);
        }
    }
    for (int i = 0; i < count; i++) {
        if (given[i] == NULL && !fields[i].optional) {
            return error_at(error, section->file, section->line, "this [%s] needs the key \"%s\"",
                            section->kind, fields[i].name);
        }
    }
    return true;
}

static bool needs_quotes(const char *text) {
    size_t length = strlen(text);
    bool is_colour = length == strlen("#rrggbb") && text[0] == '#' &&
                     strspn(text + 1, "0123456789abcdef") == length - 1;
    bool is_padded = length > 0 && (text[0] == ' ' || text[length - 1] == ' ');
    return is_padded || (!is_colour && strpbrk(text, "#;\"") != NULL);
}

static void write_text(FILE *file, const char *text) {
    const char *quote = needs_quotes(text) ? "\"" : "";
    fputs(quote, file);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '"') {
            fputc('"', file);
        }
        fputc(*at == '\n' || *at == '\r' ? ' ' : *at, file);
    }
    fputs(quote, file);
}

void ini_write_heading(FILE *file, const char *kind, const char *name) {
    fprintf(file, "\n[%s%s", kind, name[0] != '\0' ? " " : "");
    write_text(file, name);
    fputs("]\n", file);
}

void ini_write_entry(FILE *file, const char *key, const char *value) {
    fprintf(file, "%s = ", key);
    write_text(file, value);
    fputc('\n', file);
}

void ini_write_fields(FILE *file, const Field *fields, int count, const void *record,
                      const void *defaults) {
    for (int i = 0; i < count; i++) {
        if (!fields[i].optional || !defaults || !field_is_equal(&fields[i], record, defaults)) {
            char value[FIELD_TEXT_SIZE];
            field_print(&fields[i], record, value);
            ini_write_entry(file, fields[i].name, value);
        }
    }
}
