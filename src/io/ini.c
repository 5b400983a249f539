// The INI parser and writer.
#include "io/ini.h"

#include "io/parse.h"

#include <ctype.h>

// ---- Parsing

enum {
    MAX_ENTRIES = 100000, // In one section.
    MAX_TITLE_LINES = 20,
};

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

static void add_section(Ini *ini, const char *kind, const char *name, int line) {
    IniSection section = {.file = ini->file,
                          .kind = memory_copy_text(kind),
                          .name = copy_unquoted(name),
                          .line = line};
    ARRAY_PUSH(&ini->sections, section);
}

// Ends `text` at the first of `marks`, and returns what stood after it.
static char *split_at(char *text, const char *marks) {
    char *rest = text + strcspn(text, marks);
    if (*rest != '\0') {
        *rest++ = '\0';
    }
    return text_trim(rest);
}

static bool add_heading(Ini *ini, char *content, int line, Error *error) {
    char *last = content + strlen(content) - 1;
    if (*last != ']') {
        return error_set(error, "a heading must end with ]");
    }
    *last = '\0';
    char *kind = text_trim(content + 1);
    char *name = split_at(kind, " \t:");
    add_section(ini, kind, name, line);
    return true;
}

static bool add_entry(Ini *ini, char *content, int line, Error *error) {
    if (strpbrk(content, "=:") == NULL) {
        return error_set(error, "expected \"key = value\", a [heading] or a # comment");
    }
    if (ini->sections.count == 0) {
        add_section(ini, "", "", line);
    }
    IniSection *section = &ARRAY_LAST(&ini->sections);
    if (section->entries.count == MAX_ENTRIES) {
        return error_set(error, "more keys in one section than the limit of %d", MAX_ENTRIES);
    }
    char *value = split_at(content, "=:");
    IniEntry entry = {copy_unquoted(text_trim(content)), copy_unquoted(value), line};
    ARRAY_PUSH(&section->entries, entry);
    return true;
}

// Plain words may be a title. "Lab 3" is one, but "time step 0.01" and "Wind 1 0 0" end in values.
static bool may_be_title(const char *content) {
    char *copy = memory_copy_text(content);
    int last_numbers = 0;
    char *rest = NULL;
    for (char *word = strtok_r(copy, " \t,()", &rest); word;
         word = strtok_r(NULL, " \t,()", &rest)) {
        last_numbers = parse_is_number(word) ? last_numbers + 1 : 0;
    }
    free(copy);
    return strpbrk(content, "=:[]") == NULL &&
           last_numbers < (islower((unsigned char)content[0]) ? 1 : 2);
}

// The number of the first heading's line, or 0 where none is near the top.
static int find_first_heading(const Text *text) {
    for (int i = 0; i < min_int(text->lines.count, MAX_TITLE_LINES); i++) {
        if (text->lines.items[i][strspn(text->lines.items[i], " \t")] == '[') {
            return i + 1;
        }
    }
    return 0;
}

static bool add_line(Ini *ini, char *source, int line, int first_heading, Error *error) {
    char *content = text_trim(source);
    comment_cut(content, "#;");
    text_trim(content);
    if (content[0] == '\0' || content[0] == '#' || content[0] == ';') {
        return true;
    }
    if (line < first_heading && ini->sections.count == 0 && may_be_title(content)) {
        char *rest = split_at(content, " \t");
        IniEntry title = {memory_copy_text(content), memory_copy_text(rest), line};
        ARRAY_PUSH(&ini->titles, title);
        return true;
    }
    return text_check_utf8(content, error) &&
           (content[0] == '[' ? add_heading : add_entry)(ini, content, line, error);
}

bool ini_read(Ini *ini, const Text *text, Error *error) {
    *ini = (Ini){.file = memory_copy_text(text->name)};
    int first_heading = find_first_heading(text);
    for (int line = 1; line <= text->lines.count; line++) {
        char *copy = memory_copy_text(text->lines.items[line - 1]);
        bool is_added = add_line(ini, copy, line, first_heading, error);
        free(copy);
        if (!is_added) {
            ini_free(ini);
            return error_at(error, text->name, line, "%s", error->message);
        }
    }
    return true;
}

static void free_entries(IniEntries *entries) {
    for (int i = 0; i < entries->count; i++) {
        free(entries->items[i].key);
        free(entries->items[i].value);
    }
    ARRAY_FREE(entries);
}

void ini_free(Ini *ini) {
    free_entries(&ini->titles);
    for (int i = 0; i < ini->sections.count; i++) {
        IniSection *section = &ini->sections.items[i];
        free_entries(&section->entries);
        free(section->kind);
        free(section->name);
    }
    ARRAY_FREE(&ini->sections);
    free(ini->file);
    ini->file = NULL;
}

// ---- Reading a section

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
    const IniEntry *given[MAX_FIELDS] = {0};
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

// "Gravity test" is a title, since gravity is no word, but "Gravity -9.8" and "Drag on" are not.
static bool may_be_value(const Field *field, const char *text) {
    Error ignored;
    void *record = NEW(char, field->offset + field->size);
    bool is_value = parse_is_number(text) || field_parse(field, text, record, &ignored);
    free(record);
    return is_value && text[0] != '\0';
}

bool ini_check_titles(const Ini *ini, const Field *fields, int count, Error *error) {
    for (int i = 0; i < ini->titles.count; i++) {
        const IniEntry *title = &ini->titles.items[i];
        int index = fields_find(fields, count, title->key);
        if (index >= 0 && may_be_value(&fields[index], title->value)) {
            return error_at(error, ini->file, title->line,
                            "write \"%s = %.80s\" under its [heading], or put # before a title",
                            fields[index].name, title->value);
        }
    }
    return true;
}

// ---- Writing

static bool needs_quotes(const char *text) {
    size_t length = strlen(text);
    bool is_colour = length == strlen("#rrggbb") && text[0] == '#' &&
                     strspn(text + 1, "0123456789abcdef") == length - 1;
    bool is_padded = length > 0 && (text[0] == ' ' || text[length - 1] == ' ');
    return is_padded || (!is_colour && strpbrk(text, "#;\"") != NULL);
}

void ini_write_heading(FILE *file, const char *kind, const char *name) {
    fprintf(file, "\n[%s%s", kind, name[0] != '\0' ? " " : "");
    print_quoted_text(file, "", name, needs_quotes(name));
    fputs("]\n", file);
}

void ini_write_entry(FILE *file, const char *key, const char *value) {
    fprintf(file, "%s = ", key);
    print_quoted_text(file, "", value, needs_quotes(value));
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
