// The player's settings and last choices: settings.ini in the XDG configuration folder.
#pragma once

#include "app/profile/bindings.h"
#include "app/profile/stored.h"
#include "app/window/window.h"
#include "base/model.h"
#include "game/kinds.h"
#include "io/text/folders.h"

enum { MOST_PLAYERS = 2, MOST_MENU_LAPS = 9, MOST_MENU_OPPONENTS = 15 };

typedef struct Settings {
    QualityChoice quality;
    bool full_screen;
    bool shake;
    bool adaptive;
    float master_volume, effects_volume, music_volume; // Per cent.
    Bindings bindings[SEAT_COUNT];

    // What the menu offers first.
    char track[NAME_SIZE]; // Empty for the default.
    int craft[MOST_PLAYERS];
    Difficulty difficulty;
    int laps;
    int opponents;
    bool items;
    bool seen_controls[MOST_PLAYERS]; // By how many play, less one.
} Settings;

extern const StoredFormat SETTINGS_FORMAT;

Settings settings_default(void);
Path settings_path(void);

// Saves what differs between `before` and `after`, and keeps what another copy has changed.
bool settings_save(const char *path, const Settings *before, const Settings *after, Error *error);
