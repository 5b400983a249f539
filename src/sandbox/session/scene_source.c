#include "sandbox/session/scene_source.h"

#include "base/digest.h"
#include "io/scene/scene_file.h"
#include "sandbox/session/revision.h"

#include <sys/stat.h>

static FileStamp stamp_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? (FileStamp){facts.st_mtim, facts.st_size} : (FileStamp){0};
}

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

bool source_load(SceneSource *source, const char *path, Error *error) {
    *source = (SceneSource){.path = path_format("%s", path), .stamp = stamp_of(path)};
    if (!document_load(&source->original, path, error)) {
        return false;
    }
    source->saved = document_copy(&source->original);
    return true;
}

void source_free(SceneSource *source) {
    document_free(&source->original);
    document_free(&source->saved);
}

bool source_read_scene(Scene *scene, const Document *document, const char *path, Error *error) {
    *scene = (Scene){0};
    Text text;
    bool is_read = document_text(document, path, &text, error) && scene_read(scene, &text, error);
    text_free(&text);
    return is_read;
}

bool source_matches(const SceneSource *source, const Scene *scene) {
    Text text;
    Error ignored;
    bool matches = document_text(&source->original, source->path.text, &text, &ignored) &&
                   scene_text_hash(&text) == scene->text_hash;
    text_free(&text);
    return matches;
}

bool source_is_unsaved(const SceneSource *source, const Session *session) {
    return timeline_work_mark(&session->timeline) != source->saved_mark;
}

bool source_is_built_in(const SceneSource *source) {
    Path folder = data_path("models/scenes/");
    return strncmp(source->path.text, folder.text, strlen(folder.text)) == 0;
}

bool source_is_at(const SceneSource *source, const char *path) {
    struct stat own;
    struct stat other;
    return stat(source->path.text, &own) == 0 && stat(path, &other) == 0 &&
           own.st_dev == other.st_dev && own.st_ino == other.st_ino;
}

Path source_path_for(const char *name_or_path) {
    if (strchr(name_or_path, '/') != NULL || path_has_extension(name_or_path, ".ini")) {
        return path_format("%s", name_or_path);
    }
    return user_path(USER_DATA, path_format("scenes/%s.ini", name_or_path).text);
}

// The text is read back first, so that a file that opens is never replaced by one that does not.
bool source_save(SceneSource *source, const Session *session, Path path, Error *error) {
    Document revised = revision_write(&source->original, &session->timeline, path.text);
    Scene scene = {0};
    bool is_saved = folders_make_for(path.text, error) &&
                    (source_read_scene(&scene, &revised, path.text, error) ||
                     error_set(error, "Not saved, as it would not open: %s", error->message)) &&
                    document_save(&revised, path.text, error);
    scene_free(&scene);
    if (!is_saved) {
        document_free(&revised);
        return false;
    }
    document_free(&source->saved);
    source->saved = revised;
    source->path = path;
    source->saved_mark = timeline_work_mark(&session->timeline);
    return true;
}

bool source_has_conflict(const SceneSource *source) {
    return document_differs_from_file(&source->saved, source->path.text);
}

bool source_was_changed(SceneSource *source) {
    FileStamp old = source->stamp;
    FileStamp now = stamp_of(source->path.text);
    // Some editors take the file away, or empty it, for a moment as they save.
    if (now.size == 0) {
        return false;
    }
    source->stamp = now;
    bool was_written = now.size != old.size || is_later(now.modified, old.modified) ||
                       is_later(old.modified, now.modified);
    return was_written && source_has_conflict(source);
}

void source_recover(SceneSource *source, Document recovered, const char *autosave_path) {
    document_free(&source->original);
    source->original = recovered;
    if (is_later(stamp_of(source->path.text).modified, stamp_of(autosave_path).modified)) {
        document_free(&source->saved);
        source->saved = document_copy(&recovered);
    }
}

// The digest keeps apart two scenes of one name in different folders. A built-in scene has none,
// so that its work is found wherever Hover is installed next.
Path source_autosave_pattern(const SceneSource *source) {
    if (source_is_built_in(source)) {
        return path_format("autosave/scenes/%s", path_base_name(source->path.text));
    }
    char *whole = realpath(source->path.text, NULL);
    const char *path = whole != NULL ? whole : source->path.text;
    uint32_t digest = (uint32_t)digest_bytes(DIGEST_START, path, strlen(path));
    Path name = path_format("autosave/scenes/%s-%08x.ini", path_stem(path).text, digest);
    free(whole);
    return name;
}

Path source_export_path(const SceneSource *source, const char *extension) {
    Path stem = path_stem(source->path.text);
    for (int number = 1;; number++) {
        Path name = path_format("exports/%s-%d%s", stem.text, number, extension);
        Path path = user_path(USER_DATA, name.text);
        if (!path_exists(path.text)) {
            return path;
        }
    }
}
