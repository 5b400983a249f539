// Loads the craft and props in models/, and a user's own craft, for the view.
#pragma once

#include "base/error.h"
#include "io/model/model_fit.h"
#include "view/art.h"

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
