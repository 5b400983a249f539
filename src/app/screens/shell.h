// What the game's screens share: the renderer, the models, and the player's settings.
#pragma once

#include "app/assets.h"
#include "app/profile/settings.h"
#include "render/renderer.h"

typedef struct Shell {
    Renderer *renderer;
    Art *art;
    Settings settings; // Screens change these freely; shell_save_settings keeps the changes.
    Settings saved;
    bool has_notice;
    Error notice; // About the stored settings, until there is a window to show it in.
} Shell;

// Loads the settings, and lets them fill in what the options leave open. A picture taken with no
// window uses the defaults, so that it is the same for everybody.
void shell_init(Shell *shell, WindowOptions *options);

// Needs a current GL context, as shell_close does.
bool shell_open(Shell *shell, Stage *stage, OwnCraft own_craft, Error *error);

// Saves the settings too. It may follow an opening that failed.
void shell_close(Shell *shell);

// Before drawing: gives the renderer the stage's quality, and the sound its volumes. The menus'
// music plays, unless a match then asks for its own.
void shell_follow_stage(Shell *shell, Stage *stage);

// In these two the stage may be NULL, once there is no screen to tell.
void shell_save_settings(Shell *shell, Stage *stage);

// Tells the player, on the screen and on standard error, of a trouble that does not stop play.
void shell_report(Stage *stage, const Error *trouble);
