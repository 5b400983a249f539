// The questions that the sandbox and the track editor ask before work could be lost, and what
// follows from each answer. Escape picks the last answer, so that one never loses anything.
#pragma once

#include "ui/screen_stack.h"
#include "workbench/document.h"
#include "workbench/recovery.h"

enum { TYPED_NAME_SIZE = 256 };

// How the open scene or track stands.
typedef struct WorkState {
    bool is_unsaved;
    const char *path;      // Of the file that Save writes; NULL until it has one of its own.
    const Document *saved; // What that file held when it was last read or written.
    Path suggested_name;   // For Save as.
} WorkState;

// A command that writes a file under a name that the user types. Each function gets the owner.
typedef struct SaveCommand {
    const char *title, *advice;
    int name_size; // Bytes with the terminator, up to TYPED_NAME_SIZE.
    bool (*path_for)(void *owner, const char *name, Path *path, Error *error);
    // `name` is NULL when the work is saved in place. The user is told of a failure.
    bool (*save)(void *owner, const char *path, const char *name, Error *error);
} SaveCommand;

// What differs between the workbenches.
typedef struct WorkbenchClass {
    const char *unsaved_message;
    SaveCommand save;
    WorkState (*state)(void *owner);
    // The text for an autosave at `path`.
    bool (*compose)(void *owner, const char *path, Document *text, Error *error);
    // Each keeps the open work, and tells the user why, if the file does not open.
    void (*open)(void *owner, const char *path);
    bool (*recover)(void *owner, const char *autosave_path);
    // What the user calls the work in an autosave.
    Path (*name_of)(void *owner, const char *autosave_path);
} WorkbenchClass;

typedef enum Question {
    QUESTION_NONE,
    QUESTION_RECOVER,
    QUESTION_UNSAVED,
    QUESTION_NAME,
    QUESTION_REPLACE,
    QUESTION_CONFLICT, // The file has changed on disk.
} Question;

// What the user set out to do, before being asked about unsaved work.
typedef enum Intent { INTENT_STAY, INTENT_OPEN, INTENT_CLOSE, INTENT_QUIT } Intent;

// Set the first three members, and zero the rest.
typedef struct Workbench {
    const WorkbenchClass *type;
    void *owner;
    ScreenStack *screens;

    Autosave autosave;
    Document autosaved; // What the copy holds.
    bool is_leaving;    // The work has been saved or given up, and needs no copy.

    Question question;
    Intent intent;
    Path wanted; // For INTENT_OPEN.

    const SaveCommand *command; // That the name is for.
    char typed[TYPED_NAME_SIZE];
    Error objection; // To the last name.
    Path target;     // The name's file.
} Workbench;

// Removes the copy of the work before, and keeps later ones under `pattern` (see autosave_begin).
void workbench_begin_autosave(Workbench *workbench, const char *pattern);

// Offers each orphan of that pattern in turn, where there is a user to ask.
void workbench_offer_recovery(Workbench *workbench);

// Each frame: keeps the copy up to date, every few seconds. An endless `seconds` does not wait.
void workbench_autosave(Workbench *workbench, float seconds);

// Work that is still unsaved, as after Ctrl+C, is left in the copy.
void workbench_end(Workbench *workbench);

// Asks for a name if the work has no file, and asks what to do if the file has changed on disk.
void workbench_save(Workbench *workbench);
void workbench_save_as(Workbench *workbench);

// The same questions for another command, such as one that writes a new scene.
void workbench_ask_name(Workbench *workbench, const SaveCommand *command, const char *suggestion);

// Each asks first about unsaved work.
void workbench_open(Workbench *workbench, const char *path);
void workbench_close(Workbench *workbench);
bool workbench_may_quit(Workbench *workbench);

// Each frame, after all other widgets: shows the question, if there is one, and acts on its answer.
void workbench_show_dialog(Workbench *workbench);
