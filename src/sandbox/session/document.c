#include "sandbox/session/document.h"

#include "base/digest.h"
#include "io/scene/scene_file.h"

#include <sys/stat.h>

static FileStamp stamp_of(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 ? (FileStamp){facts.st_mtim, facts.st_size} : (FileStamp){0};
}

Document document_at(const char *path) {
    return (Document){.path = path_format("%s", path), .stamp = stamp_of(path)};
}

bool document_is_unsaved(const Document *document, const Session *session) {
    return timeline_work_mark(&session->timeline) != document->saved_mark;
}

bool document_is_built_in(const Document *document) {
    Path folder = data_path("models/scenes/");
    return strncmp(document->path.text, folder.text, strlen(folder.text)) == 0;
}

Path document_path_for(const char *name_or_path) {
    if (strchr(name_or_path, '/') != NULL || path_has_extension(name_or_path, ".ini")) {
        return path_format("%s", name_or_path);
    }
    return user_path(USER_DATA, path_format("scenes/%s.ini", name_or_path).text);
}

bool scene_document_save(Document *document, const Scene *scene, const Session *session, Path path,
                         Error *error) {
    if (!folders_make_for(path.text, error) || !scene_save(scene, path.text, error)) {
        return false;
    }
    *document = document_at(path.text);
    document->saved_mark = timeline_work_mark(&session->timeline);
    return true;
}

bool document_was_changed(Document *document) {
    FileStamp old = document->stamp;
    FileStamp now = stamp_of(document->path.text);
    // Some editors take the file away, or empty it, for a moment as they save.
    if (now.size == 0) {
        return false;
    }
    document->stamp = now;
    return now.size != old.size || now.modified.tv_sec != old.modified.tv_sec ||
           now.modified.tv_nsec != old.modified.tv_nsec;
}

// The digest keeps apart two scenes of one name in different folders.
Path document_autosave_pattern(const Document *document) {
    char *whole = realpath(document->path.text, NULL);
    const char *path = whole != NULL ? whole : document->path.text;
    uint32_t digest = (uint32_t)digest_bytes(DIGEST_START, path, strlen(path));
    Path name = path_format("autosave/scenes/%s-%08x.ini", path_stem(path).text, digest);
    free(whole);
    return name;
}

Path document_export_path(const Document *document, const char *extension) {
    Path stem = path_stem(document->path.text);
    for (int number = 1;; number++) {
        Path name = path_format("exports/%s-%d%s", stem.text, number, extension);
        Path path = user_path(USER_DATA, name.text);
        if (!path_exists(path.text)) {
            return path;
        }
    }
}
