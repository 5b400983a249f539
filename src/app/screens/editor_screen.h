// The track editor, joined to the game's models and its test drive.
#pragma once

#include "ui/stage.h"

// Pushes the editor, open at a path or a track's name; NULL starts from an oval.
bool editor_screen_open(Stage *stage, const char *track, Error *error);
