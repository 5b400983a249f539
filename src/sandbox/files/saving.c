// Saving, and each question that is asked before work could be lost.
#include "io/scene/scene_file.h"
#include "sandbox/files/files.h"
#include "sandbox/files/swapping.h"
#include "sandbox/session/revision.h"

#define WATCH_SECONDS 0.3F

static bool is_unsaved(const Sandbox *sandbox) {
    return source_is_unsaved(&sandbox->source, &sandbox->session);
}

static void carry_out_intent(Sandbox *sandbox) {
    Intent intent = sandbox->intent;
    sandbox->intent = INTENT_STAY;
    if (intent == INTENT_OPEN) {
        swap_open(sandbox, sandbox->wanted.text);
    } else if (intent == INTENT_CLOSE) {
        stage_close(sandbox->stage);
    } else if (intent == INTENT_QUIT) {
        stage_quit(sandbox->stage);
    }
}

void files_leave(Sandbox *sandbox, Intent intent) {
    sandbox->intent = intent;
    if (is_unsaved(sandbox)) {
        sandbox->prompt = PROMPT_UNSAVED;
    } else if (intent == INTENT_CLOSE) {
        sandbox->prompt = PROMPT_LEAVE;
    } else {
        carry_out_intent(sandbox);
    }
}

void files_open(Sandbox *sandbox, const char *path_or_name) {
    Error error;
    if (sandbox_report(sandbox, file_find(&sandbox->wanted, path_or_name, SCENE_FILES, &error),
                       &error)) {
        files_leave(sandbox, INTENT_OPEN);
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

static void save_to(Sandbox *sandbox, Path path) {
    bool is_renamed = strcmp(path.text, sandbox->source.path.text) != 0;
    Error error;
    if (!sandbox_report(sandbox, source_save(&sandbox->source, &sandbox->session, path, &error),
                        &error)) {
        sandbox->intent = INTENT_STAY;
        return;
    }
    autosave_remove_copy(&sandbox->autosave);
    if (is_renamed) {
        swap_begin_autosave(sandbox);
    }
    ui_toast(sandbox->stage->ui, "Saved %s", path.text);
    sandbox->fault = (Error){0};
    swap_list_scenes(sandbox);
    carry_out_intent(sandbox);
}

static void save_in_place(Sandbox *sandbox) {
    save_to(sandbox, sandbox->source.path);
}

void files_ask_name(Sandbox *sandbox) {
    snprintf(sandbox->typed, sizeof sandbox->typed, "%s%.200s",
             source_is_built_in(&sandbox->source) ? "my-" : "",
             path_stem(sandbox->source.path.text).text);
    sandbox->prompt = PROMPT_NAME;
}

void files_save(Sandbox *sandbox) {
    if (source_is_built_in(&sandbox->source)) {
        files_ask_name(sandbox);
    } else if (source_has_conflict(&sandbox->source)) {
        sandbox->prompt = PROMPT_OVERWRITE;
    } else {
        save_in_place(sandbox);
    }
}

void files_autosave(Sandbox *sandbox) {
    if (!is_unsaved(sandbox)) {
        autosave_remove_copy(&sandbox->autosave);
        return;
    }
    // It names its models as the scene's own file does, since that is where it is recovered to.
    const SceneSource *source = &sandbox->source;
    Document revised =
        revision_write(&source->original, &sandbox->session.timeline, source->path.text);
    Error error;
    const char *path = autosave_claim_path(&sandbox->autosave, &error);
    bool is_written = path != NULL && document_save(&revised, path, &error);
    autosave_report(&sandbox->autosave, sandbox->stage->ui, is_written, &error);
    document_free(&revised);
}

void files_watch(Sandbox *sandbox) {
    sandbox->watch_wait -= sandbox->stage->seconds;
    if (autosave_is_due(&sandbox->autosave, sandbox->stage->seconds)) {
        files_autosave(sandbox);
    }
    if (sandbox->watch_wait > 0 || sandbox->prompt != PROMPT_NONE) {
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

static void discard_and_go(Sandbox *sandbox) {
    Intent intent = sandbox->intent;
    carry_out_intent(sandbox);
    if (intent != INTENT_OPEN) {
        // Closing autosaves whatever still counts as unsaved.
        sandbox->source.saved_mark = timeline_work_mark(&sandbox->session.timeline);
    }
}

static Path typed_path(Sandbox *sandbox) {
    return source_path_for(text_trim(sandbox->typed));
}

static void save_as_typed(Sandbox *sandbox) {
    save_to(sandbox, typed_path(sandbox));
}

// A built-in scene would hide a saved one of the same name.
static bool is_name_allowed(Sandbox *sandbox) {
    const char *name = text_trim(sandbox->typed);
    bool is_allowed = name[0] != '\0' &&
                      !path_exists(data_path(path_format("models/scenes/%s.ini", name).text).text);
    if (!is_allowed) {
        ui_toast(sandbox->stage->ui, "Give it a name that no built-in scene has");
    }
    return is_allowed;
}

static void check_typed_name(Sandbox *sandbox) {
    if (!is_name_allowed(sandbox)) {
        sandbox->prompt = PROMPT_NAME;
    } else if (path_exists(typed_path(sandbox).text)) {
        sandbox->prompt = PROMPT_REPLACE;
    } else {
        save_as_typed(sandbox);
    }
}

void files_ask_moment_name(Sandbox *sandbox) {
    snprintf(sandbox->typed, sizeof sandbox->typed, "%.200s-tick-%d",
             path_stem(sandbox->source.path.text).text, sandbox_world(sandbox)->state.tick);
    sandbox->prompt = PROMPT_NAME_MOMENT;
}

// With the camera and the overlays as they are.
static void save_moment(Sandbox *sandbox) {
    Scene scene = scene_world_capture(sandbox_world(sandbox));
    Vec3 eye = viewpoint_eye(&sandbox->viewpoint);
    if (vec3_length(eye) + sandbox->viewpoint.distance < SCENE_REACH) {
        scene.lesson.eye = eye;
        scene.lesson.target = sandbox->viewpoint.target;
    }
    scene.lesson.sights = sandbox->sights;
    Path path = typed_path(sandbox);
    Error error;
    bool is_saved = folders_make_for(path.text, &error) && scene_save(&scene, path.text, &error);
    if (sandbox_report(sandbox, is_saved, &error)) {
        ui_toast(sandbox->stage->ui, "Saved this moment as %s", path.text);
        swap_list_scenes(sandbox);
    }
    scene_free(&scene);
}

static void check_moment_name(Sandbox *sandbox) {
    Path path = typed_path(sandbox);
    if (!is_name_allowed(sandbox)) {
        sandbox->prompt = PROMPT_NAME_MOMENT;
    } else if (source_is_at(&sandbox->source, path.text)) {
        ui_toast(sandbox->stage->ui, "That is the open scene; give the moment another name");
        sandbox->prompt = PROMPT_NAME_MOMENT;
    } else if (path_exists(path.text)) {
        sandbox->prompt = PROMPT_REPLACE_MOMENT;
    } else {
        save_moment(sandbox);
    }
}

static void open_typed(Sandbox *sandbox) {
    files_open(sandbox, text_trim(sandbox->typed));
}

static void stay(Sandbox *sandbox) {
    sandbox->intent = INTENT_STAY;
}

// Escape picks the last answer, so that one never loses anything.
static const struct {
    Dialog dialog;
    void (*answers[3])(Sandbox *sandbox);
    bool has_field;
} PROMPTS[] = {
    [PROMPT_LEAVE] = {{"Leave the sandbox?", NULL, {"Leave", "Stay"}}, {carry_out_intent, stay}},
    [PROMPT_UNSAVED] = {{"Save your changes?",
                         "This scene has changes that are not saved.",
                         {"Save", "Discard", "Cancel"}},
                        {files_save, discard_and_go, stay}},
    [PROMPT_NAME] = {{"Save the scene", "A name, or the path of an .ini file.", {"Save", "Cancel"}},
                     {check_typed_name, stay},
                     .has_field = true},
    [PROMPT_REPLACE] = {{"Replace the file?",
                         "What it holds now will be lost.",
                         {"Replace", "Cancel"}},
                        {save_as_typed, stay}},
    [PROMPT_OVERWRITE] = {{"The file was changed elsewhere",
                           "Overwriting it loses what was changed there.",
                           {"Save as", "Overwrite", "Cancel"}},
                          {files_ask_name, save_in_place, stay}},
    [PROMPT_NAME_MOMENT] = {{"Save this moment as a new scene",
                             "A name, or the path of an .ini file.",
                             {"Save", "Cancel"}},
                            {check_moment_name, stay},
                            .has_field = true},
    [PROMPT_REPLACE_MOMENT] = {{"Replace the file?",
                                "What it holds now will be lost.",
                                {"Replace", "Cancel"}},
                               {save_moment, stay}},
    [PROMPT_OPEN] = {{"Open a scene", "A name, or the path of an .ini file.", {"Open", "Cancel"}},
                     {open_typed, stay},
                     .has_field = true},
    [PROMPT_RELOAD] = {{"The file has changed",
                        "Reloading it loses the changes made here.",
                        {"Reload", "Keep mine"}},
                       {swap_reload, stay}},
};

static void offer_recovery(Sandbox *sandbox) {
    Path name = path_stem(sandbox->source.path.text);
    if (autosave_show_offer(&sandbox->autosave, sandbox->stage->ui, name.text)) {
        swap_recover(sandbox);
    }
    if (autosave_orphan(&sandbox->autosave) == NULL) {
        sandbox->prompt = PROMPT_NONE;
    }
}

// An answer that raises another question shows it at once, so that no keystroke falls between.
void files_prompt(Sandbox *sandbox) {
    for (Prompt shown = PROMPT_NONE; sandbox->prompt != PROMPT_NONE && sandbox->prompt != shown;) {
        shown = sandbox->prompt;
        if (shown == PROMPT_RECOVER) {
            offer_recovery(sandbox);
            return;
        }
        Dialog dialog = PROMPTS[shown].dialog;
        dialog.text = PROMPTS[shown].has_field ? sandbox->typed : NULL;
        dialog.text_size = sizeof sandbox->typed;
        int answer = ui_dialog(sandbox->stage->ui, dialog);
        if (answer != DIALOG_OPEN) {
            sandbox->prompt = PROMPT_NONE;
            PROMPTS[shown].answers[answer](sandbox);
        }
    }
}
