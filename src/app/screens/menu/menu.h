// Inside the menu: what its pages share. Each page is a function that runs once a frame.
#pragma once

#include "app/screens/menu/backdrop/demo.h"
#include "app/screens/menu/backdrop/showroom.h"
#include "app/screens/pages/page.h"
#include "app/screens/pages/settings_page.h"
#include "base/random.h"
#include "io/track/catalogue.h"

typedef enum GameKind {
    GAME_SINGLE_RACE,
    GAME_CHAMPIONSHIP,
    GAME_TIME_TRIAL,
    GAME_TWO_PLAYERS,
    GAME_ARENA,
} GameKind;

enum { ARENA_BATTLE, ARENA_SURVIVAL };

typedef struct Menu Menu;
typedef void (*MenuPage)(Menu *menu, Stage *stage);

struct Menu {
    Career career;
    OwnCraft own_craft;
    Tuning tuning;
    Random random; // Gives each match its seed.
    TrackCatalogue tracks;
    NameList replays;
    Demo demo;
    Showroom showroom;

    MenuPage page;
    GameKind game;     // That is being set up.
    int arena_mode;    // ARENA_BATTLE or ARENA_SURVIVAL
    int arena_players; // Less one.
    int track_to_edit; // 0 for a new one, or else its index plus one.
    bool asks_to_abandon;
    SettingsPage settings_page;
};

void title_page(Menu *menu, Stage *stage);
void setup_page(Menu *menu, Stage *stage);
void standings_page(Menu *menu, Stage *stage);
void records_page(Menu *menu, Stage *stage);
void replays_page(Menu *menu, Stage *stage);
void workshop_page(Menu *menu, Stage *stage);

// Starts the game that is set up, having first shown the controls to anybody who is new.
void menu_launch(Menu *menu, Stage *stage);

int menu_player_count(const Menu *menu);

// The settings' last choices, as a match of the menu's game.
MatchSetup menu_match_setup(Menu *menu);

// The index in `tracks` of the one that was last chosen.
int menu_chosen_track(const Menu *menu);

// Reads the list of tracks again, and forgets the preview: the editor may have changed them.
void menu_refresh_tracks(Menu *menu);

typedef Caption (*OptionNamer)(const Menu *menu, int index);

// A row that chooses among `count` things, named as they are needed.
bool menu_choose(const Menu *menu, Stage *stage, const char *label, int *chosen, int count,
                 OptionNamer name);

Caption menu_name_track(const Menu *menu, int index);

// Ends a page's menu with the row that leads back to the title.
void menu_page_end(Menu *menu, Stage *stage);
