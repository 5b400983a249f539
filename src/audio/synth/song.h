// A small sequencer: it plays parts written as text, in a natural minor key, into a stereo loop.
//
// A part's pattern has one character for each sixteenth note, and repeats to fill a section:
//
//     0 to 9, a to z   a note, this many steps up the scale       -   holds the last note
//     X  x             a drum's stroke, hard or soft              .   a rest
#pragma once

#include "audio/synth/tone.h"

enum { STEPS_PER_BEAT = 4, STEPS_PER_BAR = 16, BARS_PER_SECTION = 8 };

// The order in which parts are mixed. An effect reaches all that is there before it.
typedef enum Layer {
    LAYER_ECHOED,
    LAYER_PUMPED, // Dips on each beat, as the echoed layer does.
    LAYER_DRUMS,  // Its patches keep their own pitches and lengths.
} Layer;

typedef struct Part {
    const Patch *patch; // Its pitches are multiples of the note's frequency.
    const char *pattern;
    const char *sections; // One character for each: it rests where there is a '.'.
    Layer layer;
    float gain;
    float pan;          // -1 (left) to 1 (right)
    int octave;         // Above the song's keynote.
    bool follows_chord; // Its notes count from the bar's chord, and not from the keynote.
} Part;

typedef struct Song {
    float tempo;               // Beats a minute.
    float keynote;             // Hz
    float echo;                // The share that each echo keeps; above 0.
    float pump;                // How deep the dip on each beat is, 0 to 1.
    const char *const *chords; // For each section, a step of the scale for each bar.
    int section_count;
    const Part *parts;
    int part_count;
} Song;

// The frequency this many steps up the natural minor scale, or down it.
float song_note_frequency(float keynote, int degree);

Clip song_render(const Song *song);
