// Each thing that a key or a button does. `which` tells apart the actions that share a function:
// it is a direction of -1 or 1, an index, or unused.
#pragma once

#include "sandbox/state.h"

typedef void Action(Sandbox *sandbox, int which);

// ---- Time
Action action_pause, action_step, action_jump, action_pace, action_rewind, action_restart;
Action action_undo, action_redo;

// ---- Bodies. Those that need one take the selection.
Action action_add, action_select, action_carry, action_throw, action_freeze, action_copy;
Action action_delete, action_shoot, action_drive;

// ---- The world
Action action_switch_broadphase, action_route_end, action_send_crowd;
Action action_search_step, action_search_play, action_search_method;

typedef struct Binding {
    const char *keys; // As the help shows them; NULL where the row above speaks for this one.
    const char *help;
    Key key;
    Action *action;
    int which;
    bool needs_ctrl, needs_alt, repeats;
} Binding;

// A row with no keys and no action is a heading; one with keys alone is handled elsewhere.
extern const Binding BINDINGS[];
extern const int BINDING_COUNT;

void actions_obey_key(Sandbox *sandbox);
