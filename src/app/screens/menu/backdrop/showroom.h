// The previews of a track and of a craft: a flight round the one, the other on its stand, and a
// card of facts for each.
#pragma once

#include "app/screens/contests/contests.h"
#include "view/hud/track_map.h"
#include "view/scenery.h"

// Zeroed, it shows nothing.
typedef struct Showroom {
    Path shown;   // The track's path or name.
    Track *track; // NULL if it cannot be raced; then:
    Error trouble;
    Scenery *scenery;
    TrackMap map;
    PersonalBest lap; // Names the track's record.
    float yardstick;  // s
    float seconds;

    // For this frame alone.
    bool shows_track;
    Rect stand; // Where the craft turns; empty for none.
    int craft, variant;
} Showroom;

void showroom_begin_frame(Showroom *showroom, float seconds);
void showroom_free(Showroom *showroom);

// Puts the flight round a track behind this frame's page. A track is loaded when first shown.
void showroom_fly_round(Showroom *showroom, const char *track, const Tuning *tuning);

// Each draws its card at the side of the page. Words take the place of a track's card.
void showroom_show_words(Stage *stage, const char *title, const char *words);
void showroom_show_track(Showroom *showroom, Stage *stage, const char *track, const Tuning *tuning,
                         const PersonalBests *records);
void showroom_show_craft(Showroom *showroom, Stage *stage, const Tuning *tuning, int craft,
                         int variant);

// False, having drawn nothing, where no track is being shown.
bool showroom_draw_track(const Showroom *showroom, Renderer *renderer, const Stage *stage);
void showroom_draw_craft(const Showroom *showroom, const Shell *shell, const Stage *stage);
