// All that the sandbox's controls and panels share.
#pragma once

#include "sandbox/controls/viewpoint.h"
#include "sandbox/picture/figures.h"
#include "sandbox/picture/lens.h"
#include "sandbox/sandbox.h"
#include "sandbox/session/building.h"
#include "sandbox/session/scene_source.h"
#include "sandbox/session/search.h"
#include "workbench/dialogs.h"

typedef enum Tab { TAB_FILE, TAB_ADD, TAB_BODY, TAB_WORLD, TAB_SEE, TAB_NAV, TAB_NONE } Tab;

typedef enum PlotSet { PLOTS_OF_LESSON, PLOTS_OF_BODY, PLOTS_HIDDEN, PLOT_SETS } PlotSet;

// A question of the sandbox's own. Those about saving are the workbench's.
typedef enum Prompt { PROMPT_NONE, PROMPT_LEAVE, PROMPT_OPEN, PROMPT_RELOAD } Prompt;

// A body that is being carried, by the mouse or by the keys.
typedef struct Hand {
    int body; // NO_BODY while it is empty.
    bool uses_keys;
    bool has_moved;
    Vec3 point;  // m, in the body's frame
    Vec3 target; // m
} Hand;

typedef struct Sandbox {
    SandboxOptions options;
    Stage *stage;
    Renderer *renderer;
    Art *art;

    // Of the open scene.
    Session session;
    SceneSource source;
    Figures figures;
    SearchShow search;
    Viewpoint viewpoint;
    Hand hand;
    int driven;      // The craft that the keys drive, or NO_BODY.
    unsigned sights; // A bit for each Sight.
    PlotSet plots;
    Error fault; // Why the file could not be reloaded, or "".

    Lens lens;       // As the last frame was drawn.
    bool is_turning; // The left button went down on nothing that it can carry.
    Vec2 pressed_at;
    Tab tab;
    Order order;
    bool blends_ticks;
    bool shows_keys, shows_lesson;
    bool wants_picture;

    NameList scene_names;
    Workbench workbench;
    Prompt prompt;
    char typed[SCENE_PATH_SIZE];
    float watch_wait; // s
} Sandbox;

static inline SceneWorld *sandbox_world(const Sandbox *sandbox) {
    return session_world(&sandbox->session);
}

static inline bool sandbox_is_asking(const Sandbox *sandbox) {
    return sandbox->prompt != PROMPT_NONE || sandbox->workbench.question != QUESTION_NONE;
}

// Shows the error as a passing message unless all went well. Returns `went_well`.
static inline bool sandbox_report(Sandbox *sandbox, bool went_well, const Error *error) {
    if (!went_well) {
        ui_toast(sandbox->stage->ui, "%s", error->message);
    }
    return went_well;
}
