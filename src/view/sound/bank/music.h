// The scores. They keep to one key, so that either can fade into the other.
#pragma once

#include "audio/synth/song.h"

typedef enum Music { MUSIC_MENU, MUSIC_RACE, MUSICS } Music;

extern const Song SONGS[MUSICS];
