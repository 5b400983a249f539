// The screen on which a race or an arena match is played: from the countdown, through any pause
// and restart, to the results.
#pragma once

#include "app/run/run.h"
#include "app/screens/shell.h"

typedef struct Contest Contest;

// Each is optional.
typedef struct ContestClass {
    void (*notice)(Contest *contest, Stage *stage, const GameFrame *frame); // After each tick.
    const CraftFrame *(*ghost)(Contest *contest, const GameFrame *frame);
    void (*draw_hud)(Contest *contest, Canvas *canvas, const GameFrame *frame);
    void (*conclude)(Contest *contest, Stage *stage); // Once, when the result is final.

    // Adds to the results, taking its room off the top of `area`.
    void (*draw_verdict)(Contest *contest, Canvas *canvas, Rect *area);

    void (*destroy)(Contest *contest); // The screen has gone.
} ContestClass;

// A match and what is at stake in it, such as a record or a championship's points. It is the first
// member of each kind of contest.
struct Contest {
    const ContestClass *class;
    Shell *shell;
    Run *run;
    const char *way_out;      // What the button that leaves says.
    unsigned overlays;        // To begin with.
    bool counts_once;         // It cannot be played again from its results.
    bool pauses_out_of_focus; // Otherwise the keys let go, and the match goes on.
    Key return_key;           // If not KEY_NONE, it and Escape leave at once.
};

// Covers the present screen. The contest is destroyed with the screen, or at once on failure.
bool match_screen_open(Stage *stage, Contest *contest, Error *error);
