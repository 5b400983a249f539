// Loads shaders: expands #include, compiles, links, and traces errors back to a file and a line.
#include "render/shader.h"

#include "base/model.h"

#include <errno.h>
#include <stdio.h>

// ---- Expanding #include

enum { MAX_PATH = 4096, MAX_LINE = 1024, MAX_TEXT = 1 << 20 }; // bytes

// GLSL can number files as well as lines, but Mesa's messages lose that number. So each file has
// its own range of line numbers instead.
enum { LINES_PER_FILE = 4000 };

enum { MAX_SHADER_FILES = 8 };

// #line directives number each piece of the text by its file, so a driver's errors can be traced.
typedef struct ShaderSource {
    const char *folder;
    ARRAY(char) text; // With a terminator, which `count` leaves out.
    char files[MAX_SHADER_FILES][NAME_SIZE];
    int file_count;
} ShaderSource;

static bool append_file(ShaderSource *source, const char *name, const char *defines, Error *error);

static void append(ShaderSource *source, const char *text) {
    int length = (int)strlen(text);
    ARRAY_RESERVE(&source->text, source->text.count + length + 1);
    COPY_ITEMS(source->text.items + source->text.count, text, length + 1);
    source->text.count += length;
}

static void number_next_line(ShaderSource *source, int line, int file) {
    char directive[MAX_LINE];
    snprintf(directive, sizeof directive, "\n#line %d\n", file * LINES_PER_FILE + line);
    append(source, directive);
}

// The files are GLSL 3.30. GLSL ES 3.00 wants precisions, and has no `noperspective`, which the
// canvas uses only because it is quicker.
static const char *in_our_dialect(const char *line) {
#ifdef __EMSCRIPTEN__
    if (strncmp(line, "#version", strlen("#version")) == 0) {
        return "#version 300 es\n"
               "precision highp float;\n"
               "precision highp int;\n"
               "precision highp sampler2D;\n"
               "precision highp sampler2DShadow;\n"
               "#define noperspective\n"
               "#line 2\n";
    }
#endif
    return line;
}

static bool append_lines(ShaderSource *source, FILE *stream, const char *defines, Error *error) {
    int file = source->file_count - 1;
    char line[MAX_LINE];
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
        append(source, in_our_dialect(line));
        if (number == 1 && defines != NULL) {
            append(source, defines);
            number_next_line(source, number + 1, file);
        }
        if (source->text.count > MAX_TEXT) {
            return error_set(error, "%s/%s: a shader may be at most %d bytes long", source->folder,
                             source->files[file], MAX_TEXT);
        }
    }
    return true;
}

static bool append_file(ShaderSource *source, const char *name, const char *defines, Error *error) {
    char path[MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", source->folder, name);
    if (source->file_count == MAX_SHADER_FILES) {
        return error_at(error, path, 0, "a shader may be made of at most %d files",
                        MAX_SHADER_FILES);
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

// Turns the first line of a compiler's log into "FILE:LINE: cause". Returns false.
static bool report_compile_error(const ShaderSource *source, const char *log, Error *error) {
    int line = 0;
    const char *cause = read_place(log, &line);
    char path[MAX_PATH];
    snprintf(path, sizeof path, "%s/%s", source->folder,
             source->files[clamp_int(line / LINES_PER_FILE, 0, source->file_count - 1)]);
    return error_at(error, path, line % LINES_PER_FILE, "the shader does not compile: %.*s",
                    (int)strcspn(cause, "\n"), cause);
}

// ---- Compiling and linking

static bool compile(GLuint shader, const ShaderSource *source, Error *error) {
    const char *text = source->text.items;
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        return true;
    }
    char log[ERROR_MESSAGE_SIZE] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return report_compile_error(source, log, error);
}

static bool attach(GLuint program, GLenum stage, ShaderFiles files, Error *error) {
    const char *name = stage == GL_VERTEX_SHADER ? files.vertex : files.fragment;
    GLuint shader = glCreateShader(stage);
    ShaderSource source = {.folder = files.folder};
    append(&source, ""); // An empty file still needs a terminator.
    bool compiled =
        append_file(&source, name, files.defines, error) && compile(shader, &source, error);
    ARRAY_FREE(&source.text);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lives on for as long as the program does.
    return compiled;
}

static bool link_stages(GLuint program, ShaderFiles files, Error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) {
        return true;
    }
    char log[ERROR_MESSAGE_SIZE] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return error_set(error, "%s/%s: the shader does not link with %s: %.*s", files.folder,
                     files.fragment, files.vertex, (int)strcspn(log, "\n"), log);
}

GLuint shader_load(ShaderFiles files, Error *error) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, files, error) &&
        attach(program, GL_FRAGMENT_SHADER, files, error) && link_stages(program, files, error)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

void shader_set_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void shader_set_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

void shader_set_vec2(GLuint program, const char *name, Vec2 value) {
    glUniform2f(glGetUniformLocation(program, name), value.x, value.y);
}
