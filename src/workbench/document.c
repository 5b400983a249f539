// A text file as lines that keep their numbers through every edit.
#include "workbench/document.h"

#include "io/parse.h"

#include <assert.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
static const char BLANKS[] = " \t";

static void append(ByteArray *bytes, const void *more, size_t size) {
    ARRAY_RESERVE(bytes, bytes->count + (int)size);
    memory_copy(bytes->items + bytes->count, more, size);
    bytes->count += (int)size;
}

static void append_text(ByteArray *bytes, const char *text) {
    append(bytes, text, strlen(text));
}

static bool bytes_equal(const ByteArray *a, const ByteArray *b) {
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, (size_t)a->count) == 0);
}

// ---- The whole text

static void push_line(Document *document, const char *text, size_t length, size_t end_length) {
    DocumentLine line = {.text = NEW(char, length + 1)};
    memory_copy(line.text, text, length);
    memory_copy(line.end, text + length, end_length);
    ARRAY_PUSH(&document->lines, line);
}

Document document_from_bytes(const void *bytes, size_t size) {
    Document document = {.newline = "\n"};
    const char *text = size > 0 ? bytes : "";
    size_t at = strlen(BYTE_ORDER_MARK);
    at = size >= at && memcmp(text, BYTE_ORDER_MARK, at) == 0 ? at : 0;
    push_line(&document, text, at, 0);
    while (at < size) {
        size_t end = at;
        while (end < size && text[end] != '\r' && text[end] != '\n') {
            end++;
        }
        bool is_pair = end + 1 < size && text[end] == '\r' && text[end + 1] == '\n';
        size_t end_length = is_pair ? 2 : end < size;
        push_line(&document, text + at, end - at, end_length);
        at = end + end_length;
    }
    if (document.lines.count > 1 && document.lines.items[1].end[0] != '\0') {
        memcpy(document.newline, document.lines.items[1].end, sizeof document.newline);
    }
    return document;
}

bool document_load(Document *document, const char *path, Error *error) {
    *document = (Document){0};
    ByteArray bytes;
    Text text = {0}; // Reading it as text refuses a binary file, and one that is past a limit.
    bool is_read = file_read(&bytes, path, MAX_TEXT_FILE_SIZE, error) &&
                   text_from_bytes(&text, path, bytes.items, (size_t)bytes.count, error);
    if (is_read) {
        *document = document_from_bytes(bytes.items, (size_t)bytes.count);
    }
    text_free(&text);
    ARRAY_FREE(&bytes);
    return is_read;
}

Document document_copy(const Document *document) {
    ByteArray bytes = document_bytes(document);
    Document copy = document_from_bytes(bytes.items, (size_t)bytes.count);
    ARRAY_FREE(&bytes);
    return copy;
}

void document_free(Document *document) {
    for (int i = 0; i < document->lines.count; i++) {
        free(document->lines.items[i].text);
        ARRAY_FREE(&document->lines.items[i].added);
    }
    ARRAY_FREE(&document->lines);
}

ByteArray document_bytes(const Document *document) {
    ByteArray bytes = {0};
    for (int i = 0; i < document->lines.count; i++) {
        const DocumentLine *line = &document->lines.items[i];
        if (line->text != NULL) {
            bool needs_end = i > 0 && line->end[0] == '\0' && line->added.count > 0;
            append_text(&bytes, line->text);
            append_text(&bytes, needs_end ? document->newline : line->end);
        }
        append(&bytes, line->added.items, (size_t)line->added.count);
    }
    return bytes;
}

bool document_equals(const Document *a, const Document *b) {
    ByteArray first = document_bytes(a);
    ByteArray second = document_bytes(b);
    bool is_equal = bytes_equal(&first, &second);
    ARRAY_FREE(&first);
    ARRAY_FREE(&second);
    return is_equal;
}

bool document_text(const Document *document, const char *name, Text *text, Error *error) {
    ByteArray bytes = document_bytes(document);
    bool is_read = text_from_bytes(text, name, bytes.items, (size_t)bytes.count, error);
    ARRAY_FREE(&bytes);
    return is_read;
}

bool document_parse(const Document *document, const char *name, Ini *ini, Error *error) {
    *ini = (Ini){0};
    Text text;
    bool is_read = document_text(document, name, &text, error) && ini_read(ini, &text, error);
    text_free(&text);
    return is_read;
}

void document_commit(Document *document) {
    Document edited = document_copy(document);
    document_free(document);
    *document = edited;
}

bool document_save(const Document *document, const char *path, Error *error) {
    ByteArray bytes = document_bytes(document);
    bool is_saved = save_bytes(path, bytes.items, (size_t)bytes.count, error);
    ARRAY_FREE(&bytes);
    return is_saved;
}

bool document_differs_from_file(const Document *document, const char *path) {
    ByteArray theirs;
    Error ignored;
    if (!file_read(&theirs, path, MAX_TEXT_FILE_SIZE, &ignored)) {
        return path_exists(path);
    }
    ByteArray ours = document_bytes(document);
    bool differs = !bytes_equal(&ours, &theirs);
    ARRAY_FREE(&ours);
    ARRAY_FREE(&theirs);
    return differs;
}

// ---- Lines

static DocumentLine *line_at(const Document *document, int line) {
    assert(line >= 0 && line < document->lines.count);
    return &document->lines.items[line];
}

// The length of a line without its comment and the blanks before that.
static size_t content_length(const char *text) {
    char *copy = memory_copy_text(text);
    comment_cut(copy, "#;");
    char *content = text_trim(copy);
    size_t length = (size_t)(content - copy) + strlen(content);
    free(copy);
    return length;
}

// "KEY = VALUE", quoted as every INI file of ours is. The caller frees it.
static char *format_entry(const char *key, const char *value) {
    char *entry = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&entry, &length);
    ini_write_entry(file, key, value);
    fclose(file);
    entry[length - 1] = '\0';
    return entry;
}

// The line's first `start` bytes, then `middle`, then all from byte `end` on.
static void splice(DocumentLine *line, size_t start, const char *middle, size_t end) {
    ByteArray text = {0};
    append(&text, line->text, start);
    append_text(&text, middle);
    append_text(&text, line->text + end);
    ARRAY_PUSH(&text, 0);
    free(line->text);
    line->text = (char *)text.items;
}

void document_set_value(Document *document, int line, const char *value) {
    DocumentLine *entry = line_at(document, line);
    assert(entry->text != NULL && strpbrk(entry->text, "=:") != NULL);
    size_t end = content_length(entry->text);
    size_t start = strcspn(entry->text, "=:") + 1;
    start += start < end ? strspn(entry->text + start, BLANKS) : 0;
    char *formatted = format_entry("", value);
    splice(entry, start, formatted + strlen(" = "), end);
    free(formatted);
}

void document_rename_key(Document *document, int line, const char *key) {
    DocumentLine *entry = line_at(document, line);
    size_t start = strspn(entry->text, BLANKS);
    size_t end = strcspn(entry->text, "=:");
    while (end > start && strchr(BLANKS, entry->text[end - 1]) != NULL) {
        end--;
    }
    splice(entry, start, key, end);
}

void document_move_line(Document *document, int line, int after) {
    DocumentLine *moved = line_at(document, line);
    document_insert(document, after, moved->text);
    free(moved->text);
    moved->text = NULL;
}

void document_remove_line(Document *document, int line) {
    DocumentLine *removed = line_at(document, line);
    if (removed->text == NULL) {
        return;
    }
    size_t indent = strspn(removed->text, BLANKS);
    bool is_comment = removed->text[indent] == '#' || removed->text[indent] == ';';
    size_t comment = is_comment ? indent : content_length(removed->text);
    comment += strspn(removed->text + comment, BLANKS);
    if (removed->text[comment] != '\0') {
        splice(removed, indent, "", comment);
    } else {
        free(removed->text);
        removed->text = NULL;
    }
}

void document_set_line(Document *document, int line, const char *text) {
    DocumentLine *replaced = line_at(document, line);
    splice(replaced, 0, text, strlen(replaced->text));
}

void document_comment_out(Document *document, int line) {
    splice(line_at(document, line), 0, "# ", 0);
}

void document_insert(Document *document, int line, const char *text) {
    ByteArray *added = &line_at(document, line)->added;
    do {
        size_t length = strcspn(text, "\n");
        append(added, text, length);
        append_text(added, document->newline);
        text += length + (text[length] == '\n');
    } while (*text != '\0');
}

void document_insert_entry(Document *document, int line, const char *key, const char *value) {
    DocumentLine *above = line_at(document, line);
    if (above->text != NULL) {
        append(&above->added, above->text, strspn(above->text, BLANKS));
    }
    char *entry = format_entry(key, value);
    document_insert(document, line, entry);
    free(entry);
}

// ---- Sections

int document_section_end(const IniSection *section) {
    return section->entries.count > 0 ? ARRAY_LAST(&section->entries).line : section->line;
}

void document_set_key(Document *document, const IniSection *section, const char *key,
                      const char *value) {
    for (int i = 0; i < section->entries.count; i++) {
        const IniEntry *entry = &section->entries.items[i];
        if (names_match(entry->key, key) && value != NULL) {
            document_set_value(document, entry->line, value);
        } else if (names_match(entry->key, key)) {
            document_remove_line(document, entry->line);
        }
    }
    if (value != NULL && ini_find(section, key) == NULL) {
        document_insert_entry(document, document_section_end(section), key, value);
    }
}

void document_remove_section(Document *document, const IniSection *section) {
    document_remove_line(document, section->line);
    for (int i = 0; i < section->entries.count; i++) {
        document_remove_line(document, section->entries.items[i].line);
    }
}
