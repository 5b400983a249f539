// The pause menu, with the settings behind it.
#pragma once

#include "app/screens/match/driving.h"
#include "app/screens/pages/settings_page.h"

typedef enum PauseChoice { PAUSE_STAY, PAUSE_RESUME, PAUSE_RESTART, PAUSE_LEAVE } PauseChoice;

// Zeroed, it has just been opened.
typedef struct Pause {
    bool has_shown;
    bool in_settings;
    SettingsPage settings;
} Pause;

// Whether this frame's input asks for a pause, or for the end of one.
bool pause_is_asked_for(const Input *input);

// `way_out` is what the button that leaves says.
PauseChoice pause_update(Pause *pause, Stage *stage, Shell *shell, const Driving *driving,
                         const char *way_out);
