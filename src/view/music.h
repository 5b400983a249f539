// The scores. Each has its own key, and every key holds the notes E, G, B and D, of which the
// announcements are made.
#pragma once

#include "audio/synth.h"
#include "level/track/track_description.h"

typedef enum Music {
    MUSIC_ARENA,
    MUSIC_MENU,
    MUSIC_CANYON,
    MUSIC_CITY,
    MUSIC_ICE,
    MUSIC_ORBIT,
    MUSICS,
} Music;

extern const Song SONGS[MUSICS];

Music music_of_setting(Setting setting);
