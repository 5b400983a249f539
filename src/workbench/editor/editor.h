// The track editor, as a screen.
#pragma once

#include "level/track/track.h"
#include "ui/screen_stack.h"
#include "view/art.h"

// Covers the editor with a drive round the track, until the user presses `return_key`.
typedef bool TestDrive(ScreenStack *screens, const Track *track, Key return_key, Error *error);

// What the editor needs from the program round it.
typedef struct EditorHost {
    TestDrive *test_drive;
    Art *art; // The editor takes it, even on failure. With NULL, the preview shows no props.
    double circuit_width; // m, if the first track is a circuit that gives none; 0 is the default.
} EditorHost;

// Pushes the editor, open at a path or a track's name; NULL starts from an oval.
// Only drawing needs a GL context.
bool editor_open(ScreenStack *screens, const char *track, EditorHost host, Error *error);
