#include "workbench/sandbox/scene_source.h"

#include "base/hash.h"
#include "io/model_file.h"
#include "io/scene_file.h"

static bool load_level_scene(Document *document, const char *path, Error *error) {
    ByteArray bytes;
    if (!scene_bytes_load(&bytes, path, error)) {
        return false;
    }
    *document = document_from_bytes(bytes.items, (size_t)bytes.count);
    ARRAY_FREE(&bytes);
    return true;
}

bool source_load(SceneSource *source, const char *path, Error *error) {
    *source = (SceneSource){.path = path_format("%s", path), .stamp = file_info(path)};
    if (!(model_is_named(path) ? load_level_scene : document_load)(&source->original, path,
                                                                   error)) {
        return false;
    }
    source->saved = document_copy(&source->original);
    return true;
}

void source_free(SceneSource *source) {
    document_free(&source->original);
    document_free(&source->saved);
}

bool source_read_scene(Scene *scene, const Document *document, const char *path,
                       SceneNumbers numbers, Error *error) {
    *scene = (Scene){0};
    Text text;
    bool is_read = document_text(document, path, &text, error) &&
                   scene_read_with(scene, &text, numbers, error);
    text_free(&text);
    return is_read;
}

SceneWorld *source_create_world(const SceneWorld *like, const Document *document, const char *path,
                                const float *sliders, Error *error) {
    Scene scene;
    if (!source_read_scene(&scene, document, path, (SceneNumbers){like->scene.student, sliders},
                           error)) {
        return NULL;
    }
    SceneWorld *world = scene_world_create(&scene, &like->engine->tuning, error);
    scene_free(&scene);
    if (world != NULL) {
        engine_use_threads(world->engine, physics_world_settings(like->engine->world).threads);
    }
    return world;
}

// The value that each slider which sets the scene up was last moved to, or else not a number.
static void find_set_up(const History *history, float values[MAX_SCENE_SLIDERS]) {
    for (int i = 0; i < MAX_SCENE_SLIDERS; i++) {
        values[i] = NAN;
    }
    for (int i = 0; i < history->timeline.edits.count; i++) {
        const SceneEdit *edit = &history->timeline.edits.items[i].edit;
        if (edit->kind == EDIT_SLIDER && history->world->scene.sliders.items[edit->body].sets_up) {
            values[edit->body] = edit->value;
        }
    }
}

bool source_lags_sliders(const SceneSource *source, const Session *session) {
    float values[MAX_SCENE_SLIDERS];
    find_set_up(&session->history, values);
    for (int i = 0; i < MAX_SCENE_SLIDERS; i++) {
        bool is_moved = !isnan(values[i]);
        if (is_moved != source->is_set_by_slider[i] ||
            (is_moved && values[i] != session_world(session)->scene.sliders.items[i].value)) {
            return true;
        }
    }
    return false;
}

bool source_follow_sliders(SceneSource *source, Session *session, Error *error) {
    float values[MAX_SCENE_SLIDERS];
    find_set_up(&session->history, values);
    const SceneWorld *old = session_world(session);
    SceneWorld *world = source_create_world(old, &source->original, old->scene.file, values, error);
    if (world == NULL) {
        history_take_back(&session->history);
        return false;
    }
    for (int i = 0; i < MAX_SCENE_SLIDERS; i++) {
        source->is_set_by_slider[i] = !isnan(values[i]);
    }
    double duration = (double)old->scene.lesson.duration;
    session->is_paused &= duration == 0 || !scene_world_has_reached(old, duration); // Run again.
    history_take_world(&session->history, world);
    session->impact_count = 0;
    session->is_refused = false;
    return true;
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
    return history_work_mark(&session->history) != source->saved_mark;
}

bool source_is_built_in(const SceneSource *source) {
    Path folder = data_path("models/scenes/");
    return strncmp(source->path.text, folder.text, strlen(folder.text)) == 0;
}

bool source_is_read_only(const SceneSource *source) {
    return source_is_built_in(source) || model_is_named(source->path.text);
}

bool source_is_at(const SceneSource *source, const char *path) {
    return path_is_same_file(source->path.text, path);
}

Path source_path_for(const char *name_or_path) {
    if (strchr(name_or_path, '/') != NULL || path_has_extension(name_or_path, ".ini")) {
        return path_format("%s", name_or_path);
    }
    return user_path(USER_DATA, path_format("scenes/%s.ini", name_or_path).text);
}

// The text is read back first, so that a file that opens is never replaced by one that does not.
bool source_save(SceneSource *source, const Session *session, Path path, Error *error) {
    Document revised = revision_write(&source->original, &session->history, path.text);
    Scene scene = {0};
    bool is_saved = folders_make_for(path.text, error) &&
                    (source_read_scene(&scene, &revised, path.text, (SceneNumbers){0}, error) ||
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
    source->saved_mark = history_work_mark(&session->history);
    return true;
}

bool source_has_conflict(const SceneSource *source) {
    return document_differs_from_file(&source->saved, source->path.text);
}

bool source_was_changed(SceneSource *source) {
    FileInfo old = source->stamp;
    FileInfo now = file_info(source->path.text);
    // Some editors take the file away, or empty it, for a moment as they save.
    if (now.size == 0) {
        return false;
    }
    source->stamp = now;
    bool was_written = now.size != old.size || now.modified != old.modified;
    return was_written && source_has_conflict(source);
}

void source_recover(SceneSource *source, Document recovered, const char *autosave_path) {
    document_free(&source->original);
    source->original = recovered;
    if (file_info(source->path.text).modified > file_info(autosave_path).modified) {
        document_free(&source->saved);
        source->saved = document_copy(&recovered);
    }
}

// The hash keeps apart two scenes of one name in different folders. A built-in scene has none,
// so that its work is found wherever Hover is installed next.
Path source_autosave_pattern(const SceneSource *source) {
    if (source_is_built_in(source)) {
        return path_format("autosave/scenes/%s", path_base_name(source->path.text));
    }
    Path whole = path_resolve(source->path.text);
    uint32_t hash = (uint32_t)hash_bytes(HASH_START, whole.text, strlen(whole.text));
    return path_format("autosave/scenes/%s-%08x.ini", path_stem(whole.text).text, hash);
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
