// What each player's camera and HUD prompts are set to, from the keys and the state of the match.
#pragma once

#include "app/screens/match/driving.h"
#include "app/screens/match/spectacle.h"

// Zeroed, everybody has the chase camera.
typedef struct CameraChoices {
    bool in_cockpit[MOST_VIEWERS];
    bool looking_back[MOST_VIEWERS];
} CameraChoices;

void cameras_read_keys(CameraChoices *choices, const Driving *driving, const KeyMap *keys);

// Gives each player a viewer, or with no player one to craft 0. Once the match is over they circle.
void cameras_apply(const CameraChoices *choices, const Driving *driving, bool shake,
                   Spectacle *spectacle);

// F2 to F10, and F12, each switch one bit of the mask, and say so.
void overlays_read_keys(unsigned *overlays, const Input *input, Ui *ui);
