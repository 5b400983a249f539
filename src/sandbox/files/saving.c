// Saving, and each question that is asked before work could be lost.
#include "io/scene/scene_file.h"
#include "sandbox/files/files.h"
#include "sandbox/files/swapping.h"

#define WATCH_SECONDS 0.3F

static bool is_unsaved(const Sandbox *sandbox) {
    return document_is_unsaved(&sandbox->document, &sandbox->session);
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
    Path stem = path_stem(sandbox->document.path.text);
    int index = 0;
    while (index < names->count && strcmp(names->items[index], stem.text) != 0) {
        index++;
    }
    if (names->count > 0) {
        files_open(sandbox, names->items[wrap_int(index + direction, names->count)]);
    }
}

static void save_to(Sandbox *sandbox, Path path) {
    Scene scene = swap_capture(sandbox);
    Error error;
    bool is_saved =
        scene_document_save(&sandbox->document, &scene, &sandbox->session, path, &error);
    scene_free(&scene);
    if (!sandbox_report(sandbox, is_saved, &error)) {
        sandbox->intent = INTENT_STAY;
        return;
    }
    autosave_remove_copy(&sandbox->autosave);
    ui_toast(sandbox->stage->ui, "Saved %s", path.text);
    sandbox->fault = (Error){0};
    swap_list_scenes(sandbox);
    carry_out_intent(sandbox);
}

void files_ask_name(Sandbox *sandbox) {
    snprintf(sandbox->typed, sizeof sandbox->typed, "%s%.200s",
             document_is_built_in(&sandbox->document) ? "my-" : "",
             path_stem(sandbox->document.path.text).text);
    sandbox->prompt = PROMPT_NAME;
}

void files_save(Sandbox *sandbox) {
    if (document_is_built_in(&sandbox->document)) {
        files_ask_name(sandbox);
    } else if (sandbox->fault.message[0] != '\0') {
        // The file holds somebody's half-finished edit.
        text_copy(sandbox->typed, sizeof sandbox->typed, sandbox->document.path.text);
        sandbox->prompt = PROMPT_REPLACE;
    } else {
        save_to(sandbox, sandbox->document.path);
    }
}

void files_autosave(Sandbox *sandbox) {
    if (!is_unsaved(sandbox)) {
        autosave_remove_copy(&sandbox->autosave);
        return;
    }
    Scene scene = swap_capture(sandbox);
    Error error;
    const char *path = autosave_claim_path(&sandbox->autosave, &error);
    bool is_written = path != NULL && scene_save(&scene, path, &error);
    autosave_report(&sandbox->autosave, sandbox->stage->ui, is_written, &error);
    scene_free(&scene);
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
    if (!document_was_changed(&sandbox->document)) {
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
        sandbox->document.saved_mark = timeline_work_mark(&sandbox->session.timeline);
    }
}

static void save_as_typed(Sandbox *sandbox) {
    save_to(sandbox, document_path_for(text_trim(sandbox->typed)));
}

static void check_typed_name(Sandbox *sandbox) {
    const char *name = text_trim(sandbox->typed);
    if (name[0] == '\0' ||
        path_exists(data_path(path_format("models/scenes/%s.ini", name).text).text)) {
        ui_toast(sandbox->stage->ui, "Give it a name that no built-in scene has");
        sandbox->prompt = PROMPT_NAME;
    } else if (path_exists(document_path_for(name).text)) {
        sandbox->prompt = PROMPT_REPLACE;
    } else {
        save_as_typed(sandbox);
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
    [PROMPT_NAME] = {{"Save the scene as it stands",
                      "A name, or the path of an .ini file.",
                      {"Save", "Cancel"}},
                     {check_typed_name, stay},
                     .has_field = true},
    [PROMPT_REPLACE] = {{"Replace the file?",
                         "What it holds now will be lost.",
                         {"Replace", "Cancel"}},
                        {save_as_typed, stay}},
    [PROMPT_OPEN] = {{"Open a scene", "A name, or the path of an .ini file.", {"Open", "Cancel"}},
                     {open_typed, stay},
                     .has_field = true},
    [PROMPT_RELOAD] = {{"The file has changed",
                        "Reloading it loses the changes made here.",
                        {"Reload", "Keep mine"}},
                       {swap_reload, stay}},
};

static void offer_recovery(Sandbox *sandbox) {
    Path name = path_stem(sandbox->document.path.text);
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
