#include "render/gl/shader_source.h"

#include <errno.h>
#include <stdio.h>

enum { LONGEST_PATH = 4096, LONGEST_LINE = 1024, LONGEST_TEXT = 1 << 20 }; // bytes

// GLSL can number files as well as lines, but Mesa's messages lose that number. So each file has
// its own range of line numbers instead.
enum { LINES_PER_FILE = 4000 };

static bool append_file(ShaderSource *source, const char *name, const char *defines, Error *error);

static void append(ShaderSource *source, const char *text) {
    int length = (int)strlen(text);
    ARRAY_RESERVE(&source->text, source->text.count + length + 1);
    COPY_ITEMS(source->text.items + source->text.count, text, length + 1);
    source->text.count += length;
}

static void number_next_line(ShaderSource *source, int line, int file) {
    char directive[LONGEST_LINE];
    snprintf(directive, sizeof directive, "\n#line %d\n", file * LINES_PER_FILE + line);
    append(source, directive);
}

static bool append_lines(ShaderSource *source, FILE *stream, const char *defines, Error *error) {
    int file = source->file_count - 1;
    char line[LONGEST_LINE];
    for (int number = 1; fgets(line, sizeof line, stream) != NULL; number++) {
        char included[NAME_SIZE];
        if (sscanf(line, "#include \"%63[^\"]", included) == 1) {
            number_next_line(source, 1, source->file_count);
            if (!append_file(source, included, NULL, error)) {
                return false;
            }
            number_next_line(source, number + 1, file);
            continue;
        }
        append(source, line);
        if (number == 1 && defines != NULL) {
            append(source, defines);
            number_next_line(source, number + 1, file);
        }
        if (source->text.count > LONGEST_TEXT) {
            return error_set(error, "%s/%s: a shader may be at most %d bytes long", source->folder,
                             source->files[file], LONGEST_TEXT);
        }
    }
    return true;
}

static bool append_file(ShaderSource *source, const char *name, const char *defines, Error *error) {
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/%s", source->folder, name);
    if (source->file_count == MOST_SHADER_FILES) {
        return error_at(error, path, 0, "a shader may be made of at most %d files",
                        MOST_SHADER_FILES);
    }
    snprintf(source->files[source->file_count++], NAME_SIZE, "%s", name);

    FILE *stream = fopen(path, "r");
    if (stream == NULL) {
        return error_at(error, path, 0, "cannot read the shader: %s", strerror(errno));
    }
    bool appended = append_lines(source, stream, defines, error);
    fclose(stream);
    return appended;
}

bool shader_source_read(ShaderSource *source, const char *folder, const char *name,
                        const char *defines, Error *error) {
    *source = (ShaderSource){.folder = folder};
    append(source, "");
    return append_file(source, name, defines, error);
}

// Returns the rest of the log after its first place, or all of it if no place is given.
static const char *read_place(const char *log, int *line) {
    int length = 0;
    if (sscanf(log, "%*d:%9d(%*d): %n", line, &length) == 1 ||   // Mesa
        sscanf(log, "%*d(%9d) : %n", line, &length) == 1 ||      // NVIDIA
        sscanf(log, "ERROR: %*d:%9d: %n", line, &length) == 1) { // AMD and Intel
        return log + length;
    }
    return log;
}

bool shader_source_blame(const ShaderSource *source, const char *log, Error *error) {
    int line = 0;
    const char *cause = read_place(log, &line);
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/%s", source->folder,
             source->files[clamp_int(line / LINES_PER_FILE, 0, source->file_count - 1)]);
    return error_at(error, path, line % LINES_PER_FILE, "the shader does not compile: %.*s",
                    (int)strcspn(cause, "\n"), cause);
}

void shader_source_free(ShaderSource *source) {
    ARRAY_FREE(&source->text);
}
