#include "sandbox/files/swapping.h"

#include "io/scene/scene_file.h"
#include "sandbox/files/files.h"
#include "sandbox/session/revision.h"

enum { NEVER_SAVED = -1 };

static void free_world(Sandbox *sandbox) {
    figures_free(&sandbox->figures);
    ARRAY_FREE(&sandbox->search.trace);
    session_free(&sandbox->session);
}

void files_close_scene(Sandbox *sandbox) {
    free_world(sandbox);
    source_free(&sandbox->source);
}

static void take_world(Sandbox *sandbox, SceneWorld *world) {
    free_world(sandbox);
    sandbox->session = session_start(world);
    sandbox->search = (SearchShow){0};
    sandbox->hand = (Hand){.body = NO_BODY};
    sandbox->driven = NO_BODY;
    sandbox->sights = world->scene.lesson.sights | sandbox->options.sights;
    if (world->scene.floor.exists && world->scene.lesson.sights == 0) {
        sandbox->sights |= 1U << SIGHT_NAVMESH; // A floor is no body, and would not show.
    }
    sandbox->fault = (Error){0};
    sandbox->source.saved_mark = 0;
    if (sandbox->options.trace != NULL) {
        sandbox->options.trace->next_tick = 0;
    }
}

// The names that a file lists come first, in its order.
static void follow_order(NameList *names, const char *path) {
    Text order;
    Error ignored;
    text_load(&order, path, &ignored);
    int placed = 0;
    for (int line = 0; line < order.lines.count; line++) {
        for (int i = placed; i < names->count; i++) {
            char *name = names->items[i];
            if (strcmp(name, text_trim(order.lines.items[line])) == 0) {
                COPY_ITEMS(names->items + placed + 1, names->items + placed, i - placed);
                names->items[placed++] = name;
            }
        }
    }
    text_free(&order);
}

void swap_list_scenes(Sandbox *sandbox) {
    name_list_free(&sandbox->scene_names);
    folder_list(&sandbox->scene_names, data_path("models/scenes").text, SCENE_FILES.extension);
    follow_order(&sandbox->scene_names, data_path("models/scenes/order.txt").text);
    folder_list(&sandbox->scene_names, user_path(USER_DATA, SCENE_FILES.folder).text,
                SCENE_FILES.extension);
}

void swap_begin_autosave(Sandbox *sandbox) {
    workbench_begin_autosave(&sandbox->workbench, source_autosave_pattern(&sandbox->source).text);
}

// Takes both as its own.
static void take_source(Sandbox *sandbox, SceneWorld *world, SceneSource source) {
    source_free(&sandbox->source);
    sandbox->source = source;
    take_world(sandbox, world);
}

static void frame_scene(Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    sandbox->viewpoint = viewpoint_for(world);
    sandbox->plots = world->scene.curves.count > 0 ? PLOTS_OF_LESSON : PLOTS_HIDDEN;
}

static void begin_scene(Sandbox *sandbox, SceneWorld *world, SceneSource source) {
    take_source(sandbox, world, source);
    frame_scene(sandbox);
    swap_list_scenes(sandbox);
    swap_begin_autosave(sandbox);
    workbench_offer_recovery(&sandbox->workbench);
}

// With the tables and threads of the world `like`.
static SceneWorld *create_world(const SceneWorld *like, const Document *document, const char *path,
                                Error *error) {
    Scene scene;
    if (!source_read_scene(&scene, document, path, error)) {
        return NULL;
    }
    SceneWorld *world = scene_world_create(&scene, &like->engine->tuning, error);
    scene_free(&scene);
    if (world != NULL) {
        scene_world_use_threads(world, physics_world_settings(like->engine->world).threads);
    }
    return world;
}

// On failure there is nothing to free.
static SceneWorld *load_world(const Sandbox *sandbox, const char *path, SceneSource *source,
                              Error *error) {
    SceneWorld *world = source_load(source, path, error)
                            ? create_world(sandbox_world(sandbox), &source->original, path, error)
                            : NULL;
    if (world == NULL) {
        source_free(source);
    }
    return world;
}

bool files_begin_scene(Sandbox *sandbox, SceneWorld *world, Error *error) {
    SceneSource source;
    bool is_loaded = source_load(&source, world->scene.file, error);
    if (!is_loaded || !source_matches(&source, &world->scene)) {
        // The file has changed while the window opened.
        SceneWorld *stale = world;
        world = is_loaded ? create_world(stale, &source.original, source.path.text, error) : NULL;
        scene_world_destroy(stale);
    }
    if (world == NULL) {
        source_free(&source);
        return false;
    }
    begin_scene(sandbox, world, source);
    return true;
}

void swap_open(Sandbox *sandbox, const char *path) {
    Error error;
    SceneSource source;
    SceneWorld *world = load_world(sandbox, path, &source, &error);
    sandbox_report(sandbox, world != NULL, &error);
    if (world != NULL) {
        begin_scene(sandbox, world, source);
    }
}

void swap_reload(Sandbox *sandbox) {
    SceneSource source;
    SceneWorld *world = load_world(sandbox, sandbox->source.path.text, &source, &sandbox->fault);
    if (world != NULL) {
        take_source(sandbox, world, source);
        sandbox->plots = world->scene.curves.count > 0 ? PLOTS_OF_LESSON : sandbox->plots;
        ui_toast(sandbox->stage->ui, "Reloaded %s", path_base_name(sandbox->source.path.text));
    }
}

// Starts afresh from a text that the file does not hold. The caller makes it the source's original.
static bool take_unsaved_text(Sandbox *sandbox, const Document *document, const char *path) {
    Error error;
    SceneWorld *world = create_world(sandbox_world(sandbox), document, path, &error);
    if (world != NULL) {
        take_world(sandbox, world);
        sandbox->source.saved_mark = NEVER_SAVED;
    }
    return sandbox_report(sandbox, world != NULL, &error);
}

// Work on a scene that was moved or deleted takes the open scene's place, and never its file.
bool swap_recover(Sandbox *sandbox, const char *autosave_path) {
    Path origin = autosave_origin(autosave_path);
    bool is_other = origin.text[0] != '\0' && !source_is_at(&sandbox->source, origin.text);
    Path path = is_other ? origin : sandbox->source.path;
    Document recovered;
    Error error;
    if (!sandbox_report(sandbox, document_load(&recovered, autosave_path, &error), &error) ||
        !take_unsaved_text(sandbox, &recovered, path.text)) {
        document_free(&recovered);
        return false;
    }
    if (is_other) {
        sandbox->source.path = path;
        document_free(&sandbox->source.saved);
        sandbox->source.saved = document_copy(&recovered);
        frame_scene(sandbox);
    }
    source_recover(&sandbox->source, recovered, autosave_path);
    return true;
}

void files_add_floor(Sandbox *sandbox) {
    SceneSource *source = &sandbox->source;
    Document revised =
        revision_write(&source->original, &sandbox->session.timeline, source->path.text);
    document_insert(&revised, document_line_count(&revised), "\n[nav]\nbounds = -30 -30 30 30");
    document_commit(&revised);
    unsigned sights = sandbox->sights | 1U << SIGHT_NAVMESH;
    if (take_unsaved_text(sandbox, &revised, source->path.text)) {
        document_free(&source->original);
        source->original = revised;
        sandbox->sights = sights;
    } else {
        document_free(&revised);
    }
}
