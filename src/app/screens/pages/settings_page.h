// The settings, and the keys' page within them. The title and the pause menu both lead here.
#pragma once

#include "app/screens/pages/keys_page.h"
#include "app/screens/shell.h"

// Zeroed, it has just been opened.
typedef struct SettingsPage {
    bool showing_keys;
    KeysPage keys;
} SettingsPage;

// Returns true as the player leaves, having saved the settings.
bool settings_page_update(SettingsPage *page, Shell *shell, Stage *stage);
