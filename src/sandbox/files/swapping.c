#include "sandbox/files/swapping.h"

#include "io/scene/scene_file.h"
#include "sandbox/files/files.h"

enum { NEVER_SAVED = -1 };

void files_close_scene(Sandbox *sandbox) {
    figures_free(&sandbox->figures);
    ARRAY_FREE(&sandbox->search.trace);
    session_free(&sandbox->session);
}

static void take_world(Sandbox *sandbox, SceneWorld *world) {
    files_close_scene(sandbox);
    sandbox->session = session_start(world);
    sandbox->search = (SearchShow){0};
    sandbox->hand = (Hand){.body = NO_BODY};
    sandbox->driven = NO_BODY;
    sandbox->sights = world->scene.lesson.sights | sandbox->options.sights;
    if (world->scene.floor.exists && world->scene.lesson.sights == 0) {
        sandbox->sights |= 1U << SIGHT_NAVMESH; // A floor is no body, and would not show.
    }
    sandbox->fault = (Error){0};
    sandbox->document.saved_mark = 0;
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

void files_begin_scene(Sandbox *sandbox, SceneWorld *world) {
    take_world(sandbox, world);
    sandbox->document = document_at(world->scene.file);
    sandbox->viewpoint = viewpoint_for(world);
    sandbox->plots = world->scene.curves.count > 0 ? PLOTS_OF_LESSON : PLOTS_HIDDEN;
    swap_list_scenes(sandbox);
    autosave_remove_copy(&sandbox->autosave); // The scene before was saved or given up.
    autosave_end(&sandbox->autosave);
    autosave_begin(&sandbox->autosave, document_autosave_pattern(&sandbox->document).text);
    if (!sandbox->stage->headless && autosave_orphan(&sandbox->autosave) != NULL) {
        sandbox->prompt = PROMPT_RECOVER;
    }
}

// Frees the scene.
static SceneWorld *create_world(const Sandbox *sandbox, Scene *scene, Error *error) {
    const GameEngine *old = sandbox_world(sandbox)->engine;
    SceneWorld *world = scene_world_create(scene, &old->tuning, error);
    scene_free(scene);
    if (world != NULL) {
        scene_world_use_threads(world, physics_world_settings(old->world).threads);
    }
    return world;
}

static SceneWorld *load_world(const Sandbox *sandbox, const char *path_or_name, Error *error) {
    Scene scene;
    return scene_load(&scene, path_or_name, error) ? create_world(sandbox, &scene, error) : NULL;
}

void swap_open(Sandbox *sandbox, const char *path_or_name) {
    Error error;
    SceneWorld *world = load_world(sandbox, path_or_name, &error);
    sandbox_report(sandbox, world != NULL, &error);
    if (world != NULL) {
        files_begin_scene(sandbox, world);
    }
}

void swap_reload(Sandbox *sandbox) {
    SceneWorld *world = load_world(sandbox, sandbox->document.path.text, &sandbox->fault);
    if (world != NULL) {
        take_world(sandbox, world);
        autosave_remove_copy(&sandbox->autosave);
        sandbox->plots = world->scene.curves.count > 0 ? PLOTS_OF_LESSON : sandbox->plots;
        ui_toast(sandbox->stage->ui, "Reloaded %s", path_base_name(sandbox->document.path.text));
    }
}

static void take_unsaved_world(Sandbox *sandbox, SceneWorld *world, const Error *error) {
    sandbox_report(sandbox, world != NULL, error);
    if (world != NULL) {
        take_world(sandbox, world);
        sandbox->document.saved_mark = NEVER_SAVED;
    }
}

void swap_recover(Sandbox *sandbox) {
    Error error;
    SceneWorld *world = load_world(sandbox, autosave_orphan(&sandbox->autosave), &error);
    take_unsaved_world(sandbox, world, &error);
    (world != NULL ? autosave_adopt_orphan : autosave_keep_orphan)(&sandbox->autosave);
}

Scene swap_capture(const Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    Scene scene = scene_world_capture(world);
    Vec3 eye = viewpoint_eye(&sandbox->viewpoint);
    if (vec3_length(eye) + sandbox->viewpoint.distance < SCENE_REACH) {
        scene.lesson.eye = eye;
        scene.lesson.target = sandbox->viewpoint.target;
    }
    scene.lesson.sights = sandbox->sights;
    return scene;
}

void files_add_floor(Sandbox *sandbox) {
    const float reach = 30; // m each way
    Scene scene = swap_capture(sandbox);
    scene.floor = (SceneFloor){true, {-reach, -reach}, {reach, reach}};
    scene.lesson.sights |= 1U << SIGHT_NAVMESH;
    Error error;
    take_unsaved_world(sandbox, create_world(sandbox, &scene, &error), &error);
}
