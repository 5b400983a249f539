// A user's INI file, such as a scene or a track, kept byte for byte: its comments, order, spacing,
// line ends and byte-order mark. Edits change the lines that they name and nothing else.
//
// An edit names a line by its number in the text as it was read, which is the `line` of an
// IniSection or an IniEntry. No edit changes those numbers, so a workbench parses the document
// once, applies all its changes to a copy in any order, and saves the copy:
//
//     Document edited = document_copy(&document);
//     document_set_value(&edited, entry->line, "0 10 0");
//     bool is_saved = document_save(&edited, path, error);
#pragma once

#include "io/ini.h"

typedef struct DocumentLine {
    char *text;      // Without its end; NULL once the line has been removed.
    char end[3];     // LF, CR LF or CR; "" for a last line that has none.
    ByteArray added; // The whole lines that were inserted after it.
} DocumentLine;

// Zeroed, it may be freed.
typedef struct Document {
    ARRAY(DocumentLine) lines; // By number. Line 0 holds only the byte-order mark, if there is one.
    char newline[3];           // The end that new lines get: that of the first line.
} Document;

// On failure there is nothing to free.
bool document_load(Document *document, const char *path, Error *error);
Document document_from_bytes(const void *bytes, size_t size);
Document document_copy(const Document *document);
void document_free(Document *document);

// The text with all its edits. The caller frees it.
ByteArray document_bytes(const Document *document);
bool document_equals(const Document *a, const Document *b);

// The same text for a parser. `name` is the path for messages and for the files that it names.
bool document_text(const Document *document, const char *name, Text *text, Error *error);
bool document_parse(const Document *document, const char *name, Ini *ini, Error *error);

// Makes the edits part of the text, and numbers the lines afresh.
void document_commit(Document *document);

// Writes through a temporary file. Ask document_differs_from_file first.
bool document_save(const Document *document, const char *path, Error *error);

// Whether the file holds anything but the document's bytes, so that saving over it would lose
// something. It compares contents, since two changes can have the same time and size. A file that
// is missing has nothing to lose.
bool document_differs_from_file(const Document *document, const char *path);

// ---- Lines

static inline int document_line_count(const Document *document) {
    return document->lines.count - 1;
}

// Keeps the key, the spacing and the comment of a `key = value` line. Quotes the value if it must.
void document_set_value(Document *document, int line, const char *value);

// Keeps all else on the line.
void document_rename_key(Document *document, int line, const char *key);

// Takes a line as it now stands, with its comment, to where document_insert would put it.
void document_move_line(Document *document, int line, int after);

// A comment at the end of the line stays, on a line of its own.
void document_remove_line(Document *document, int line);

// Replaces all of the line but its end.
void document_set_line(Document *document, int line, const char *text);

// Turns the line into a comment.
void document_comment_out(Document *document, int line);

// Each goes after `line` (0 is the top of the file) and after all that was inserted there before.
// The first takes any number of lines parted by LF; the second indents as `line` does.
void document_insert(Document *document, int line, const char *text);
void document_insert_entry(Document *document, int line, const char *key, const char *value);

// ---- Sections, from document_parse

// The line of the last entry, or else of the heading.
int document_section_end(const IniSection *section);

// Sets every line that gives the key, or adds one. A NULL value removes them.
void document_set_key(Document *document, const IniSection *section, const char *key,
                      const char *value);

// Removes the heading and the entries. Comments stay.
void document_remove_section(Document *document, const IniSection *section);
