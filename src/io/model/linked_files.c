#include "io/model/linked_files.h"

#include "io/text/save.h"

#include <ctype.h>
#include <glob.h>
#include <jansson.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

enum { HEXADECIMAL = 16 };

// The start of a binary glTF file, whose first chunk is the document.
typedef struct GlbHeader {
    char magic[4];
    uint32_t version, file_size, document_size;
    char document_type[4];
} GlbHeader;

// RFC 3986, section 2.1: "%20" is the byte 0x20.
static Path percent_decode(const char *uri) {
    Path path = path_format("%s", uri);
    char *to = path.text;
    for (const char *from = path.text; *from != '\0'; from++, to++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, HEXADECIMAL);
            from += 2;
        } else {
            *to = *from;
        }
    }
    *to = '\0';
    return path;
}

static bool is_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

// On Windows and macOS a name matches in any letter case, so authors never see the difference.
static Path match_any_case(const char *path) {
    char pattern[4 * PATH_SIZE] = "";
    char *end = pattern;
    for (const unsigned char *at = (const unsigned char *)path; *at != '\0'; at++) {
        end += isalpha(*at) ? sprintf(end, "[%c%c]", tolower(*at), toupper(*at))
                            : sprintf(end, strchr("*?[\\", *at) != NULL ? "\\%c" : "%c", *at);
    }
    glob_t matches = {0};
    bool is_found = glob(pattern, 0, NULL, &matches) == 0 && is_file(matches.gl_pathv[0]);
    Path match = path_format("%s", is_found ? matches.gl_pathv[0] : "");
    globfree(&matches);
    return match;
}

// For "C:\art\paints\skin.png" it goes on to "art\paints\skin.png", and so down to "skin.png".
Path linked_file_find(const char *owner, const char *name) {
    Path slashed = path_format("%s", name);
    for (char *at = strchr(slashed.text, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    for (const char *tail = slashed.text; *tail != '\0'; tail += strspn(tail, "/")) {
        const Path spellings[] = {path_beside(owner, percent_decode(tail).text),
                                  path_beside(owner, tail)};
        for (int i = 0; i < COUNT_OF(spellings); i++) {
            Path path =
                is_file(spellings[i].text) ? spellings[i] : match_any_case(spellings[i].text);
            if (path.text[0] != '\0') {
                return path;
            }
        }
        tail += strcspn(tail, "/");
    }
    return (Path){0};
}

// KHR_texture_transform may name a UV set in place of the texture's own, which assimp overlooks.
// This copies each such name to where assimp reads it, and returns how many there were.
static int hoist_uv_sets(json_t *value) {
    json_t *transform =
        json_object_get(json_object_get(value, "extensions"), "KHR_texture_transform");
    json_t *set = json_object_get(transform, "texCoord");
    int count = set != NULL && json_object_set(value, "texCoord", set) == 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        count += hoist_uv_sets(json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        count += hoist_uv_sets(json_object_iter_value(at));
    }
    return count;
}

// Copies a .glb file with another document in it. Chunks are padded to four bytes.
static void write_glb(FILE *to, FILE *from, GlbHeader header, const json_t *document) {
    fseek(from, (long)(sizeof header + header.document_size), SEEK_SET);
    uint32_t size = (uint32_t)json_dumpb(document, NULL, 0, JSON_COMPACT);
    uint32_t padding = (4 - size % 4) % 4;
    header.file_size += size + padding - header.document_size;
    header.document_size = size + padding;
    fwrite(&header, sizeof header, 1, to);
    json_dumpf(document, to, JSON_COMPACT);
    fwrite("   ", 1, padding, to);
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, from)) > 0;) {
        fwrite(block, 1, count, to);
    }
}

// Leaves a mended copy of a glTF file that needs one. assimp reports a file that does not parse.
static void mend_gltf(LinkedFiles *files) {
    FILE *from = fopen(files->model_path, "rb");
    if (from == NULL) {
        return;
    }
    GlbHeader header = {0};
    bool is_binary = fread(&header, sizeof header, 1, from) == 1 &&
                     memcmp(header.magic, "glTF", sizeof header.magic) == 0;
    fseek(from, is_binary ? sizeof header : 0, SEEK_SET);
    json_t *document = json_loadf(from, JSON_DISABLE_EOF_CHECK, NULL);
    bool is_changed = hoist_uv_sets(json_object_get(document, "materials")) > 0;
    FILE *to = is_changed ? open_memstream(&files->mended, &files->mended_size) : NULL;
    if (to != NULL) {
        if (is_binary) {
            write_glb(to, from, header, document);
        } else {
            json_dumpf(document, to, JSON_COMPACT);
        }
        fclose(to);
    }
    json_decref(document);
    fclose(from);
}

static FILE *stream_of(struct aiFile *file) {
    return (FILE *)(void *)file->UserData;
}

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
    return fread(buffer, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file) {
    return (size_t)ftell(stream_of(file));
}

static size_t measure_file(struct aiFile *file) {
    long place = ftell(stream_of(file));
    fseek(stream_of(file), 0, SEEK_END);
    size_t size = tell_file(file);
    fseek(stream_of(file), place, SEEK_SET);
    return size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

// assimp puts the model's folder before each name that it reads, and that part is no URI.
static Path resolve(const LinkedFiles *files, const char *path) {
    size_t folder = (size_t)(path_base_name(files->model_path) - files->model_path);
    if (is_file(path)) {
        return path_format("%s", path);
    }
    bool has_folder = strncmp(path, files->model_path, folder) == 0;
    const char *name = has_folder ? path + folder : path;
    // Another model's buffer may have the same bare name, so only a library is searched for.
    if (path_has_extension(name, ".mtl")) {
        return linked_file_find(files->model_path, name);
    }
    Path decoded = path_beside(files->model_path, percent_decode(name).text);
    return is_file(decoded.text) ? decoded : match_any_case(decoded.text);
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode; // Importers only read.
    LinkedFiles *files = (LinkedFiles *)(void *)io->UserData;
    Path path = resolve(files, name);
    bool is_mended = files->mended != NULL && strcmp(name, files->model_path) == 0;
    FILE *stream =
        is_mended ? fmemopen(files->mended, files->mended_size, "rb") : fopen(path.text, "rb");
    if (path_has_extension(name, ".mtl")) {
        if (stream != NULL) {
            ARRAY_PUSH(&files->libraries, path);
        } else if (files->missing_library.text[0] == '\0') {
            files->missing_library = path_format("%s", name);
        }
    }
    if (stream == NULL) {
        return NULL;
    }
    save_note_input(path.text);
    struct aiFile *file = NEW(struct aiFile, 1);
    *file = (struct aiFile){.ReadProc = read_file,
                            .TellProc = tell_file,
                            .FileSizeProc = measure_file,
                            .SeekProc = seek_file,
                            .UserData = (char *)stream};
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    fclose(stream_of(file));
    free(file);
}

struct aiFileIO linked_files_io(LinkedFiles *files) {
    if (path_has_extension(files->model_path, ".gltf") ||
        path_has_extension(files->model_path, ".glb")) {
        mend_gltf(files);
    }
    return (struct aiFileIO){open_file, close_file, (char *)files};
}

void linked_files_free(LinkedFiles *files) {
    ARRAY_FREE(&files->libraries);
    free(files->mended);
}
