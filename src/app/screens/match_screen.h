// The screen on which a match is played: keys become commands, and frames become ticks.
#pragma once

#include "app/resources.h"
#include "app/run.h"
#include "app/screens/presenter.h"
#include "app/settings.h"

// ---- Driving
// Drives a Run in real time: frames of any length become whole ticks, and keys become Commands.

typedef struct Driving {
    Run *run;
    const Bindings *seats; // SEAT_COUNT of them.
    int player_count;      // 0, 1 or 2: the first craft are theirs.
    TickClock clock;
    KeyMap keys; // A tap stays here until a tick has seen it.
    GameFrame blend;

    void (*on_tick)(void *listener, const GameFrame *frame);
    void *listener;
} Driving;

// Set `on_tick` and `listener` afterwards.
Driving driving_begin(Run *run, const Bindings seats[SEAT_COUNT]);
void driving_free(Driving *driving);

const Bindings *driving_bindings(const Driving *driving, int player);

// Whether no more ticks count: the match is over, or its time is out.
bool driving_is_done(const Driving *driving);

// One tick. `commands` may be NULL where nobody plays.
void driving_tick(Driving *driving, const Command *commands);

// Runs the ticks that a frame of this length makes due, all with the frame's input. A match that
// is over moves on, so that there is something to see behind its results.
void driving_advance(Driving *driving, const Input *input, double seconds);

// The frame to draw: the last two ticks, blended by how far real time has run into the next.
const GameFrame *driving_frame(Driving *driving);

// ---- Cameras
// What each player's camera and HUD prompts are set to, from the keys and the state of the match.

// Zeroed, everybody has the chase camera.
typedef struct CameraChoices {
    bool in_cockpit[MAX_VIEWERS];
    bool looking_back[MAX_VIEWERS];
} CameraChoices;

// ---- Match screen
// The screen on which a race or an arena match is played: from the countdown, through any pause
// and restart, to the results.

typedef struct Contest Contest;

// Each is optional.
typedef struct ContestClass {
    void (*notice)(Contest *contest, ScreenStack *screens,
                   const GameFrame *frame); // After each tick.
    const CraftFrame *(*ghost)(Contest *contest, const GameFrame *frame);
    void (*draw_hud)(Contest *contest, Canvas *canvas, const GameFrame *frame);
    void (*conclude)(Contest *contest, ScreenStack *screens); // Once, when the result is final.

    // Adds to the results, taking its room off the top of `area`.
    void (*draw_verdict)(Contest *contest, Canvas *canvas, Rect *area);

    void (*destroy)(Contest *contest); // The screen has gone.
} ContestClass;

// A match and what is at stake in it, such as a record or a championship's points. It is the first
// member of each kind of contest.
struct Contest {
    const ContestClass *class;
    Resources *resources;
    Run *run;
    const char *way_out;      // What the button that leaves says.
    unsigned overlays;        // To begin with.
    bool counts_once;         // It cannot be played again from its results.
    bool pauses_out_of_focus; // Otherwise the keys let go, and the match goes on.
    Key return_key;           // If not KEY_NONE, it and Escape leave at once.
};

// Covers the present screen. The contest is destroyed with the screen, or at once on failure.
bool match_screen_open(ScreenStack *screens, Contest *contest, Error *error);
