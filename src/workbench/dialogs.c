// The workbenches' autosaving, and the state machine of their dialogs.
#include "workbench/dialogs.h"

#include "platform/platform.h"

static WorkState state_of(const Workbench *workbench) {
    return workbench->type->state(workbench->owner);
}

static bool has_conflict(const Workbench *workbench) {
    WorkState state = state_of(workbench);
    return state.path != NULL && document_differs_from_file(state.saved, state.path);
}

// ---- Autosaves

static void remove_copy(Workbench *workbench) {
    autosave_remove_copy(&workbench->autosave);
    document_free(&workbench->autosaved);
}

static bool write_copy(Workbench *workbench, Error *error) {
    const char *path = autosave_claim_path(&workbench->autosave, error);
    Document text = {0};
    bool is_written =
        path != NULL && workbench->type->compose(workbench->owner, path, &text, error) &&
        (document_equals(&text, &workbench->autosaved) || document_save(&text, path, error));
    document_free(&workbench->autosaved);
    if (is_written) {
        workbench->autosaved = text;
    } else {
        document_free(&text);
    }
    if (is_written && has_conflict(workbench)) {
        autosave_date_before(&workbench->autosave, state_of(workbench).path);
    }
    return is_written && autosave_set_origin(&workbench->autosave, state_of(workbench).path, error);
}

void workbench_begin_autosave(Workbench *workbench, const char *pattern) {
    remove_copy(workbench);
    autosave_end(&workbench->autosave);
    autosave_begin(&workbench->autosave, pattern);
}

void workbench_offer_recovery(Workbench *workbench) {
    if (!workbench->screens->headless) {
        autosave_find_orphans(&workbench->autosave);
    }
    if (autosave_orphan(&workbench->autosave) != NULL) {
        workbench->question = QUESTION_RECOVER;
    }
}

void workbench_autosave(Workbench *workbench, float seconds) {
    if (workbench->is_leaving || !state_of(workbench).is_unsaved) {
        remove_copy(workbench);
    } else if (!workbench->screens->headless && autosave_is_due(&workbench->autosave, seconds)) {
        Error error;
        bool is_written = write_copy(workbench, &error);
        autosave_report(&workbench->autosave, workbench->screens->ui, is_written, &error);
    }
}

void workbench_end(Workbench *workbench) {
    workbench_autosave(workbench, INFINITY);
    autosave_end(&workbench->autosave);
    document_free(&workbench->autosaved);
}

// ---- Leaving

static void stay(Workbench *workbench) {
    workbench->intent = INTENT_STAY;
    workbench->question = QUESTION_NONE;
}

static void carry_out_intent(Workbench *workbench) {
    Intent intent = workbench->intent;
    stay(workbench);
    workbench->is_leaving = intent == INTENT_CLOSE || intent == INTENT_QUIT;
    if (intent == INTENT_OPEN) {
        workbench->type->open(workbench->owner, workbench->wanted.text);
    } else if (intent == INTENT_CLOSE) {
        screens_close(workbench->screens);
    } else if (intent == INTENT_QUIT) {
        screens_quit(workbench->screens);
    }
}

static void leave(Workbench *workbench, Intent intent) {
    workbench->intent = intent;
    if (state_of(workbench).is_unsaved) {
        workbench->question = QUESTION_UNSAVED;
    } else {
        carry_out_intent(workbench);
    }
}

void workbench_open(Workbench *workbench, const char *path) {
    workbench->wanted = path_format("%s", path);
    leave(workbench, INTENT_OPEN);
}

void workbench_close(Workbench *workbench) {
    leave(workbench, INTENT_CLOSE);
}

bool workbench_may_quit(Workbench *workbench) {
    if (!state_of(workbench).is_unsaved) {
        return true;
    }
    leave(workbench, INTENT_QUIT);
    return false;
}

// ---- Saving

static void save_to(Workbench *workbench, const SaveCommand *command, Path path, const char *name) {
    Error error;
    if (command->save(workbench->owner, path.text, name, &error)) {
        workbench_autosave(workbench, 0);
        carry_out_intent(workbench);
    } else {
        ui_toast(workbench->screens->ui, "Not saved: %s", error.message);
        stay(workbench);
    }
}

static void save_in_place(Workbench *workbench) {
    save_to(workbench, &workbench->type->save, path_format("%s", state_of(workbench).path), NULL);
}

static void save_as_typed(Workbench *workbench) {
    save_to(workbench, workbench->command, workbench->target, text_trim(workbench->typed));
}

void workbench_ask_name(Workbench *workbench, const SaveCommand *command, const char *suggestion) {
    workbench->command = command;
    text_copy(workbench->typed, (size_t)command->name_size, suggestion);
    workbench->objection = (Error){0};
    workbench->question = QUESTION_NAME;
}

void workbench_save_as(Workbench *workbench) {
    workbench_ask_name(workbench, &workbench->type->save, state_of(workbench).suggested_name.text);
}

void workbench_save(Workbench *workbench) {
    if (state_of(workbench).path == NULL) {
        workbench_save_as(workbench);
    } else if (has_conflict(workbench)) {
        workbench->question = QUESTION_CONFLICT;
    } else {
        save_in_place(workbench);
    }
}

// Nothing is lost by saving over the work's own file, unless that has changed.
static bool would_lose_a_file(const Workbench *workbench, const char *path) {
    WorkState state = state_of(workbench);
    bool is_own = state.path != NULL && strcmp(state.path, path) == 0;
    return is_own ? has_conflict(workbench) : path_exists(path);
}

// A link holds what an autosave would, so it has the unsaved changes too.
static void make_link(Workbench *workbench) {
    const char *path = workbench->autosave.pattern.text;
    Document text = {0};
    Error error;
    if (workbench->type->compose(workbench->owner, path, &text, &error)) {
        ByteArray bytes = document_bytes(&text);
        platform_make_link(strrchr(path, '.'), bytes.items, bytes.count);
        ARRAY_FREE(&bytes);
    } else {
        ui_toast(workbench->screens->ui, "No link: %s", error.message);
    }
    document_free(&text);
}

// ---- The questions

static void ask_to_recover(Workbench *workbench) {
    Autosave *autosave = &workbench->autosave;
    Path name = workbench->type->name_of(workbench->owner, autosave_orphan(autosave));
    if (autosave_show_offer(autosave, workbench->screens->ui, name.text)) {
        if (workbench->type->recover(workbench->owner, autosave_orphan(autosave))) {
            autosave_adopt_orphan(autosave);
        } else {
            autosave_keep_orphan(autosave);
        }
    }
    if (autosave_orphan(autosave) == NULL) {
        stay(workbench);
    }
}

static void ask_about_unsaved_work(Workbench *workbench) {
    enum { SAVE, DISCARD, CANCEL };
    Dialog dialog = {
        "Save your changes?", workbench->type->unsaved_message, {"Save", "Discard", "Cancel"}};
    int answer = ui_dialog(workbench->screens->ui, dialog);
    if (answer == SAVE) {
        workbench_save(workbench);
    } else if (answer == DISCARD) {
        carry_out_intent(workbench);
    } else if (answer == CANCEL) {
        stay(workbench);
    }
}

static void ask_for_name(Workbench *workbench) {
    enum { SAVE, CANCEL };
    const SaveCommand *command = workbench->command;
    Error *objection = &workbench->objection;
    const char *message = objection->message[0] != '\0' ? objection->message : command->advice;
    Dialog dialog = {
        command->title, message, {"Save", "Cancel"}, workbench->typed, command->name_size};
    int answer = ui_dialog(workbench->screens->ui, dialog);
    if (answer == CANCEL) {
        stay(workbench);
    } else if (answer == SAVE && command->path_for(workbench->owner, text_trim(workbench->typed),
                                                   &workbench->target, objection)) {
        if (would_lose_a_file(workbench, workbench->target.text)) {
            workbench->question = QUESTION_REPLACE;
        } else {
            save_as_typed(workbench);
        }
    }
}

static void ask_to_replace(Workbench *workbench) {
    enum { RENAME, REPLACE, CANCEL };
    Path message =
        path_format("What %s holds now would be lost.", path_base_name(workbench->target.text));
    Dialog dialog = {"Replace the file?", message.text, {"Rename", "Replace", "Cancel"}};
    int answer = ui_dialog(workbench->screens->ui, dialog);
    if (answer == RENAME) {
        workbench->objection = (Error){0};
        workbench->question = QUESTION_NAME;
    } else if (answer == REPLACE) {
        save_as_typed(workbench);
    } else if (answer == CANCEL) {
        stay(workbench);
    }
}

static void ask_about_conflict(Workbench *workbench) {
    enum { SAVE_AS, OVERWRITE, RELOAD, CANCEL };
    Dialog dialog = {
        "The file was changed elsewhere",
        "Overwriting it loses the changes made there. Reloading it loses those made here.",
        {"Save as", "Overwrite", "Reload", "Cancel"}};
    int answer = ui_dialog(workbench->screens->ui, dialog);
    if (answer == SAVE_AS) {
        workbench_save_as(workbench);
    } else if (answer == OVERWRITE) {
        save_in_place(workbench);
    } else if (answer == RELOAD) {
        workbench->wanted = path_format("%s", state_of(workbench).path);
        workbench->intent = INTENT_OPEN;
        carry_out_intent(workbench);
    } else if (answer == CANCEL) {
        stay(workbench);
    }
}

// An answer that raises another question shows it at once, so that no keystroke falls between.
void workbench_show_dialog(Workbench *workbench) {
    static void (*const ASK[])(Workbench *) = {[QUESTION_RECOVER] = ask_to_recover,
                                               [QUESTION_UNSAVED] = ask_about_unsaved_work,
                                               [QUESTION_NAME] = ask_for_name,
                                               [QUESTION_REPLACE] = ask_to_replace,
                                               [QUESTION_CONFLICT] = ask_about_conflict};
    if (platform_wants_link()) {
        make_link(workbench);
    }
    Question shown = QUESTION_NONE;
    while (workbench->question != QUESTION_NONE && workbench->question != shown) {
        shown = workbench->question;
        ASK[shown](workbench);
    }
}
