// What the game's screens share: the renderer, the models, and the player's settings.
#pragma once

#include "app/app.h"
#include "base/error.h"
#include "io/model_file.h"
#include "render/renderer.h"
#include "view/art.h"

// ---- Assets
// Loads the craft and props in models/, and a user's own craft, for the view.

// A user's model, for the first player's craft. Zeroed, there is none.
typedef struct OwnCraft {
    const char *path;
    bool has_up, has_turn; // Otherwise the file and its format say which way it stands and faces.
    UpAxis up;             // The file's.
    float turn;            // rad, about the up axis, to bring the nose forward.
} OwnCraft;

// Upright, nose forward and of a craft's size. It prints what the model lacks.
bool assets_load_own_craft(Model *model, OwnCraft own, Error *error);

// Needs a current GL context. Release with art_destroy.
Art *assets_load(OwnCraft own_craft, Error *error);

// ---- Resources

typedef struct Resources {
    Renderer *renderer;
    Art *art;
    Settings settings; // Screens change these freely; resources_save_settings keeps the changes.
    Settings saved;
    bool has_notice;
    Error notice; // About the stored settings, until there is a window to show it in.
} Resources;

// Loads the settings, and lets them fill in what the options leave open. A picture taken with no
// window uses the defaults, so that it is the same for everybody.
void resources_init(Resources *resources, AppOptions *options);

// Needs a current GL context, as resources_close does.
bool resources_open(Resources *resources, ScreenStack *screens, OwnCraft own_craft, Error *error);

// Saves the settings too. It may follow an opening that failed.
void resources_close(Resources *resources);

// Before drawing: gives the renderer the screens' quality, and the sound its volumes. The menus'
// music plays, unless a match then asks for its own.
void resources_follow_screens(Resources *resources, ScreenStack *screens);

// In these two `screens` may be NULL, once there is no screen to tell.
void resources_save_settings(Resources *resources, ScreenStack *screens);

// Tells the player, on the screen and on standard error, of a trouble that does not stop play.
void resources_report(ScreenStack *screens, const Error *trouble);
