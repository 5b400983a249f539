#include "view/sound/sound.h"

Sound sound_create(Audio *audio) {
    return (Sound){audio, audio != NULL ? bank_create(audio) : NULL};
}

void sound_free(Sound *sound) {
    bank_destroy(sound->bank);
    audio_close(sound->audio);
    *sound = (Sound){0};
}

// Loudness grows about as amplitude^0.6, so this makes half the setting seem half as loud:
//     gain = (per cent / 100)^(1 / 0.6).
float sound_gain_of_volume(float per_cent) {
    const float loudness_exponent = 0.6F;
    return powf(ramp(per_cent, 0, 100), 1 / loudness_exponent);
}

void sound_set_volumes(Sound *sound, Volumes volumes) {
    if (sound->audio != NULL) {
        float master = sound_gain_of_volume(volumes.master);
        audio_set_volume(sound->audio, BUS_EFFECTS, master * sound_gain_of_volume(volumes.effects));
        audio_set_volume(sound->audio, BUS_MUSIC, master * sound_gain_of_volume(volumes.music));
    }
}

void sound_play_music(Sound *sound, Music music, float level) {
    sound->music = music;
    sound->music_level = level;
    sound->wants_music = true;
}

void sound_play_cue(Sound *sound, UiCue cue) {
    static const Effect CUE_EFFECTS[] = {[UI_CUE_NONE] = EFFECT_NONE,
                                         [UI_CUE_MOVE] = EFFECT_MENU_MOVE,
                                         [UI_CUE_CHOOSE] = EFFECT_MENU_CHOOSE,
                                         [UI_CUE_BACK] = EFFECT_MENU_BACK};
    if (sound->audio != NULL) {
        audio_play(sound->audio, bank_effect(sound->bank, CUE_EFFECTS[cue]));
    }
}

void sound_end_frame(Sound *sound, float seconds) {
    if (sound->audio == NULL) {
        return;
    }
    Emission music = sound->wants_music ? bank_music(sound->bank, sound->music) : (Emission){0};
    music.gain *= sound->music_level;
    if (music.gain > 0) {
        audio_sustain(sound->audio, 0, music);
    }
    sound->wants_music = false;
    audio_end_frame(sound->audio, seconds);
}
