#include "io/text.h"

#include "base/memory.h"
#include "io/parse.h"
#include "io/save.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

// ---- Comments

static bool is_failed_formula(const char *cell) {
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",  "#NAME?",
                                         "#NUM!", "#NULL!",  "#SPILL!", "#CALC!", "#ERROR!"};
    for (int i = 0; i < COUNT_OF(errors); i++) {
        if (strncmp(cell, errors[i], strlen(errors[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool starts_value(const char *mark) {
    const size_t colour_digits = 6;
    return mark[0] == '#' && (isdigit((unsigned char)mark[1]) ||
                              strspn(mark + 1, "0123456789abcdefABCDEF") == colour_digits);
}

void comment_cut(char *line, const char *marks) {
    bool is_quoted = false;
    for (char *at = line; *at != '\0'; at++) {
        if (*at == '"') {
            is_quoted = !is_quoted && strchr(at + 1, '"') != NULL;
        } else if (!is_quoted && at > line && isblank((unsigned char)at[-1]) &&
                   strchr(marks, *at) != NULL && !starts_value(at) && !is_failed_formula(at)) {
            *at = '\0';
            return;
        }
    }
}

// ---- Text

enum {
    BYTE_ORDER_MARK = 0xfeff,
    ZERO_WIDTH_SPACE = 0x200b,
    NO_BREAK_SPACE = 0xa0,
    NARROW_NO_BREAK_SPACE = 0x202f,
    REPLACEMENT_CHARACTER = 0xfffd,
    DOS_END_OF_FILE = 0x1a,
    NOT_UTF8 = '\a', // Stands in a line for a stray byte. A file's own controls become spaces.
    MAX_CHARACTER_SIZE = 4, // bytes
};

static const char BLANKS[] = " \t";
static const char SAVE_AS_UTF8[] = "this is not UTF-8 text; save the file as UTF-8";

static bool refuse_size(const char *name, int limit, Error *error) {
    return error_at(error, name, 0, "the file is larger than the limit of %g MB",
                    (double)limit / (1 << 20));
}

static bool read_open_file(ByteArray *bytes, int file, const char *path, int limit, Error *error) {
    struct stat facts;
    if (fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return error_at(error, path, 0, "this is a folder, pipe or device, not a file");
    }
    if (facts.st_size > limit) {
        return refuse_size(path, limit, error);
    }
    int size = (int)facts.st_size;
    ARRAY_RESERVE(bytes, size);
    while (bytes->count < size) {
        ssize_t got = read(file, bytes->items + bytes->count, (size_t)(size - bytes->count));
        if (got == 0) {
            break;
        }
        if (got < 0 && errno != EINTR) {
            return error_at(error, path, 0, "cannot read: %s", strerror(errno));
        }
        bytes->count += max_int((int)got, 0);
    }
    return true;
}

bool file_read(ByteArray *bytes, const char *path, int limit, Error *error) {
    *bytes = (ByteArray){0};
    save_note_input(path);
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return error_at(error, path, 0, "cannot open: %s", strerror(errno));
    }
    bool is_read = read_open_file(bytes, file, path, limit, error);
    close(file);
    if (!is_read) {
        ARRAY_FREE(bytes);
    }
    return is_read;
}

// Steps past one character and returns it, or past one stray byte and returns -1.
static int next_character(const uint8_t **at, const uint8_t *end) {
    int32_t code = -1;
    *at += max_int(1, (int)utf8proc_iterate(*at, end - *at, &code));
    return code;
}

static bool is_control(int code) {
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
}

static void append_character(ByteArray *clean, int code) {
    if (code == BYTE_ORDER_MARK || code == ZERO_WIDTH_SPACE || code == DOS_END_OF_FILE) {
        return;
    }
    if (code < 0) {
        code = NOT_UTF8;
    } else if (code == NO_BREAK_SPACE || code == NARROW_NO_BREAK_SPACE ||
               (is_control(code) && code != '\t')) {
        code = ' ';
    }
    ARRAY_RESERVE(clean, clean->count + MAX_CHARACTER_SIZE);
    clean->count += (int)utf8proc_encode_char(code, clean->items + clean->count);
}

// Appends one line and a zero byte. A line ends at LF, CR or CR LF.
static bool append_line(ByteArray *clean, const uint8_t **at, const uint8_t *end, Error *error) {
    int start = clean->count;
    while (*at < end) {
        int code = next_character(at, end);
        if (code == '\r' && *at < end && **at == '\n') {
            (*at)++;
        }
        if (code == '\r' || code == '\n') {
            break;
        }
        if (code == 0) { // As in UTF-16, or in a spreadsheet's own format.
            return error_set(error, "%s", SAVE_AS_UTF8);
        }
        append_character(clean, code);
        if (clean->count - start > TEXT_LINE_LENGTH_LIMIT) {
            return error_set(error, "the line is longer than the limit of %d bytes",
                             TEXT_LINE_LENGTH_LIMIT);
        }
    }
    ARRAY_PUSH(clean, 0);
    return true;
}

static bool append_lines(ByteArray *clean, const uint8_t *at, size_t size, const char *name,
                         Error *error) {
    const uint8_t *end = size > 0 ? at + size : at;
    for (int line = 1; at != end; line++) {
        if (line > TEXT_LINE_COUNT_LIMIT) {
            return error_at(error, name, line, "more lines than the limit of %d",
                            TEXT_LINE_COUNT_LIMIT);
        }
        if (!append_line(clean, &at, end, error)) {
            return error_at(error, name, line, "%s", error->message);
        }
    }
    return true;
}

bool text_from_bytes(Text *text, const char *name, const void *bytes, size_t size, Error *error) {
    *text = (Text){0};
    if (size > TEXT_SIZE_LIMIT) {
        return refuse_size(name, TEXT_SIZE_LIMIT, error);
    }
    ByteArray clean = {0};
    ARRAY_RESERVE(&clean, (int)size + MAX_CHARACTER_SIZE);
    if (!append_lines(&clean, bytes, size, name, error)) {
        ARRAY_FREE(&clean);
        return false;
    }
    text->name = memory_copy_text(name);
    text->storage = (char *)clean.items;
    for (char *line = text->storage; line < text->storage + clean.count; line += strlen(line) + 1) {
        ARRAY_PUSH(&text->lines, line);
    }
    return true;
}

bool text_load(Text *text, const char *path, Error *error) {
    *text = (Text){0};
    ByteArray bytes;
    bool is_loaded = file_read(&bytes, path, TEXT_SIZE_LIMIT, error) &&
                     text_from_bytes(text, path, bytes.items, (size_t)bytes.count, error);
    ARRAY_FREE(&bytes);
    return is_loaded;
}

void text_free(Text *text) {
    free(text->name);
    free(text->storage);
    ARRAY_FREE(&text->lines);
    *text = (Text){0};
}

bool text_check_utf8(const char *part, Error *error) {
    return strchr(part, NOT_UTF8) == NULL || error_set(error, "%s", SAVE_AS_UTF8);
}

char *text_trim(char *line) {
    line += strspn(line, BLANKS);
    size_t length = strlen(line);
    while (length > 0 && strchr(BLANKS, line[length - 1]) != NULL) {
        line[--length] = '\0';
    }
    return line;
}

int text_split_words(char *line, char **words, int capacity) {
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(line, BLANKS, &rest); word; word = strtok_r(NULL, BLANKS, &rest)) {
        if (count < capacity) {
            words[count] = word;
        }
        count++;
    }
    return count;
}

bool text_copy(char *to, size_t size, const char *from) {
    const uint8_t *at = (const uint8_t *)from;
    const uint8_t *end = at + strlen(from);
    size_t used = 0;
    bool fits = true;
    while (fits && at < end) {
        int code = next_character(&at, end);
        code = code < 0 ? REPLACEMENT_CHARACTER : code;
        uint8_t bytes[MAX_CHARACTER_SIZE];
        size_t length = (size_t)utf8proc_encode_char(is_control(code) ? ' ' : code, bytes);
        fits = used + length < size;
        if (fits) {
            memcpy(to + used, bytes, length);
            used += length;
        }
    }
    to[used] = '\0';
    return fits;
}

// ---- Version

enum { LINES_SEARCHED = 5, STAMP_WORDS = 4, STAMP_SIZE = 128 };

void version_write(FILE *file, FileVersion version) {
    fprintf(file, "# hover %s format %d\n", version.kind, version.number);
}

static bool check_line(const char *line, FileVersion newest, Error *error) {
    // A spreadsheet may have quoted the comment, and padded its row with empty cells.
    char stamp[STAMP_SIZE];
    text_copy(stamp, sizeof stamp, line + strspn(line, "\"# \t"));
    stamp[strcspn(stamp, "\",;")] = '\0';
    char *words[STAMP_WORDS];
    int number = 0;
    if (text_split_words(stamp, words, STAMP_WORDS) != STAMP_WORDS ||
        !names_match(words[0], "hover") || !names_match(words[2], "format") ||
        !parse_integer(words[3], &number, error)) {
        return true;
    }
    if (!names_match(words[1], newest.kind)) {
        return error_set(error, "this is a %s file, not a %s file", words[1], newest.kind);
    }
    return number <= newest.number ||
           error_set(error, "%s format %d needs a newer Hover; this one reads up to format %d",
                     newest.kind, number, newest.number);
}

bool version_check(const Text *text, FileVersion newest, Error *error) {
    for (int i = 0; i < min_int(text->lines.count, LINES_SEARCHED); i++) {
        if (!check_line(text->lines.items[i], newest, error)) {
            return error_at(error, text->name, i + 1, "%s", error->message);
        }
    }
    return true;
}
