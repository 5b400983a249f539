// Loads the craft and props in models/, and a user's own craft, for the view.
#pragma once

#include "base/error.h"
#include "io/model/model_fit.h"
#include "view/art.h"

// A user's model, for the first player's craft. Zeroed, there is none.
typedef struct OwnCraft {
    const char *path;
    UpAxis up;  // The file's.
    float turn; // rad, about the up axis, to bring the nose forward.
} OwnCraft;

// Needs a current GL context. Release with art_destroy.
Art *assets_load(OwnCraft own_craft, Error *error);
