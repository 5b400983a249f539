#include "app/screens/editor_screen.h"

#include "app/assets.h"
#include "app/screens/play.h"
#include "editor/editor.h"

bool editor_screen_open(Stage *stage, const char *track, Error *error) {
    Art *art = assets_load((OwnCraft){0}, error);
    return art != NULL && editor_open(stage, track, (EditorHost){play_test_drive, art}, error);
}
