// Saving and opening scenes: what the shared dialogs need, and the sandbox's own three questions.
#include "io/scene/scene_file.h"
#include "sandbox/files/files.h"
#include "sandbox/files/swapping.h"
#include "sandbox/session/revision.h"

#define WATCH_SECONDS 0.3F
#define NAME_ADVICE "A name, or the path of an .ini file."

static bool is_unsaved(const Sandbox *sandbox) {
    return source_is_unsaved(&sandbox->source, &sandbox->session);
}

// ---- Opening and leaving

void files_leave(Sandbox *sandbox) {
    if (is_unsaved(sandbox)) {
        workbench_close(&sandbox->workbench);
    } else {
        sandbox->prompt = PROMPT_LEAVE;
    }
}

void files_open(Sandbox *sandbox, const char *path_or_name) {
    Path path;
    Error error;
    if (sandbox_report(sandbox, file_find(&path, path_or_name, SCENE_FILES, &error), &error)) {
        workbench_open(&sandbox->workbench, path.text);
    }
}

void files_open_next(Sandbox *sandbox, int direction) {
    const NameList *names = &sandbox->scene_names;
    Path stem = path_stem(sandbox->source.path.text);
    int index = 0;
    while (index < names->count && strcmp(names->items[index], stem.text) != 0) {
        index++;
    }
    if (names->count > 0) {
        files_open(sandbox, names->items[wrap_int(index + direction, names->count)]);
    }
}

void files_watch(Sandbox *sandbox) {
    workbench_autosave(&sandbox->workbench, sandbox->stage->seconds);
    sandbox->watch_wait -= sandbox->stage->seconds;
    if (sandbox->watch_wait > 0 || sandbox_is_asking(sandbox)) {
        return;
    }
    sandbox->watch_wait = WATCH_SECONDS;
    if (!source_was_changed(&sandbox->source)) {
        return;
    }
    if (is_unsaved(sandbox)) {
        sandbox->prompt = PROMPT_RELOAD;
    } else {
        swap_reload(sandbox);
    }
}

// ---- The scene's own text

static WorkState state_of(void *owner) {
    const Sandbox *sandbox = owner;
    const SceneSource *source = &sandbox->source;
    bool is_built_in = source_is_built_in(source);
    Path stem = path_stem(source->path.text);
    return (WorkState){.is_unsaved = is_unsaved(sandbox),
                       .path = is_built_in ? NULL : source->path.text,
                       .saved = &source->saved,
                       .suggested_name = path_format("%s%s", is_built_in ? "my-" : "", stem.text)};
}

// A built-in scene would hide a saved one of the same name.
static bool path_for(void *owner, const char *name, Path *path, Error *error) {
    (void)owner;
    if (name[0] == '\0' ||
        path_exists(data_path(path_format("models/scenes/%s.ini", name).text).text)) {
        return error_set(error, "Give it a name that no built-in scene has.");
    }
    *path = source_path_for(name);
    return true;
}

static bool save(void *owner, const char *path, const char *name, Error *error) {
    (void)name;
    Sandbox *sandbox = owner;
    if (!source_save(&sandbox->source, &sandbox->session, path_format("%s", path), error)) {
        return false;
    }
    swap_begin_autosave(sandbox);
    ui_toast(sandbox->stage->ui, "Saved %s", path);
    sandbox->fault = (Error){0};
    swap_list_scenes(sandbox);
    return true;
}

// It names its models as the scene's own file does, since that is where it is recovered to.
static bool compose(void *owner, const char *autosave_path, Document *text, Error *error) {
    (void)autosave_path;
    (void)error;
    const Sandbox *sandbox = owner;
    const SceneSource *source = &sandbox->source;
    *text = revision_write(&source->original, &sandbox->session.timeline, source->path.text);
    return true;
}

static void open_scene(void *owner, const char *path) {
    swap_open(owner, path);
}

static bool recover(void *owner, const char *autosave_path) {
    return swap_recover(owner, autosave_path);
}

// An autosave that names no file is the open scene's.
static Path name_of(void *owner, const char *autosave_path) {
    Path origin = autosave_origin(autosave_path);
    return path_stem(origin.text[0] != '\0' ? origin.text : ((Sandbox *)owner)->source.path.text);
}

const WorkbenchClass SANDBOX_CLASS = {
    .unsaved_message = "This scene has changes that are not saved.",
    .save = {"Save the scene", NAME_ADVICE, TYPED_NAME_SIZE, path_for, save},
    .state = state_of,
    .compose = compose,
    .open = open_scene,
    .recover = recover,
    .name_of = name_of,
};

// ---- The present moment

static bool path_for_moment(void *owner, const char *name, Path *path, Error *error) {
    const Sandbox *sandbox = owner;
    return path_for(owner, name, path, error) &&
           (!source_is_at(&sandbox->source, path->text) ||
            error_set(error, "That is the open scene. Give the moment another name."));
}

// With the camera and the overlays as they are.
static bool save_moment(void *owner, const char *path, const char *name, Error *error) {
    (void)name;
    Sandbox *sandbox = owner;
    Scene scene = scene_world_capture(sandbox_world(sandbox));
    Vec3 eye = viewpoint_eye(&sandbox->viewpoint);
    if (vec3_length(eye) + sandbox->viewpoint.distance < SCENE_REACH) {
        scene.lesson.eye = eye;
        scene.lesson.target = sandbox->viewpoint.target;
    }
    scene.lesson.sights = sandbox->sights;
    bool is_saved = folders_make_for(path, error) && scene_save(&scene, path, error);
    if (is_saved) {
        ui_toast(sandbox->stage->ui, "Saved this moment as %s", path);
        swap_list_scenes(sandbox);
    }
    scene_free(&scene);
    return is_saved;
}

void files_ask_moment_name(Sandbox *sandbox) {
    static const SaveCommand SAVE_MOMENT = {"Save this moment as a new scene", NAME_ADVICE,
                                            TYPED_NAME_SIZE, path_for_moment, save_moment};
    Path name = path_format("%.200s-tick-%d", path_stem(sandbox->source.path.text).text,
                            sandbox_world(sandbox)->state.tick);
    workbench_ask_name(&sandbox->workbench, &SAVE_MOMENT, name.text);
}

// ---- The sandbox's own questions

static void close_sandbox(Sandbox *sandbox) {
    workbench_close(&sandbox->workbench);
}

static void open_typed(Sandbox *sandbox) {
    files_open(sandbox, text_trim(sandbox->typed));
}

// The first answer acts. The second, which Escape picks, does nothing.
static const struct {
    Dialog dialog;
    void (*act)(Sandbox *sandbox);
} PROMPTS[] = {
    [PROMPT_LEAVE] = {{"Leave the sandbox?", NULL, {"Leave", "Stay"}}, close_sandbox},
    [PROMPT_OPEN] = {{"Open a scene", NAME_ADVICE, {"Open", "Cancel"}}, open_typed},
    [PROMPT_RELOAD] = {{"The file has changed",
                        "Reloading it loses the changes made here.",
                        {"Reload", "Keep mine"}},
                       swap_reload},
};

void files_prompt(Sandbox *sandbox) {
    Prompt prompt = sandbox->prompt;
    if (prompt != PROMPT_NONE && sandbox->workbench.question == QUESTION_NONE) {
        Dialog dialog = PROMPTS[prompt].dialog;
        dialog.text = prompt == PROMPT_OPEN ? sandbox->typed : NULL;
        dialog.text_size = sizeof sandbox->typed;
        int answer = ui_dialog(sandbox->stage->ui, dialog);
        if (answer != DIALOG_OPEN) {
            sandbox->prompt = PROMPT_NONE;
        }
        if (answer == 0) {
            PROMPTS[prompt].act(sandbox);
        }
    }
    workbench_show_dialog(&sandbox->workbench);
}
