#include "audio/synth/song.h"

#include "base/array.h"

enum { SCALE_LENGTH = 7, STEPS_PER_SECTION = STEPS_PER_BAR * BARS_PER_SECTION, ECHO_STEPS = 3 };

// Chords on higher steps than this are played an octave down, to keep a part within its range.
enum { HIGHEST_CHORD = 4 };

#define SOFT_STROKE 0.45F

typedef struct Note {
    int degree, steps;
    Clip clip;
} Note;

// A part has few different notes, so each is synthesised once and mixed in many times.
typedef ARRAY(Note) Notes;

// Equal temperament:  f = keynote * 2^(semitones / 12).
float song_note_frequency(float keynote, int degree) {
    static const int SEMITONES[SCALE_LENGTH] = {0, 2, 3, 5, 7, 8, 10};
    int step = wrap_int(degree, SCALE_LENGTH);
    int octave = (degree - step) / SCALE_LENGTH;
    return keynote * exp2f((float)octave + (float)SEMITONES[step] / 12);
}

static int step_frames(const Song *song) {
    return frames_in(60 / (song->tempo * STEPS_PER_BEAT));
}

static Clip render_note(const Song *song, const Part *part, Note note) {
    Patch patch = *part->patch;
    float frequency = song_note_frequency(song->keynote, note.degree + SCALE_LENGTH * part->octave);
    for (int i = 0; i < MOST_TONES && part->layer != LAYER_DRUMS; i++) {
        patch.tones[i].pitch.from *= frequency;
        patch.tones[i].pitch.to *= frequency;
        patch.tones[i].length = (float)(note.steps * step_frames(song)) / SYNTH_RATE;
    }
    return patch_render(&patch);
}

static const Clip *clip_of_note(const Song *song, const Part *part, Notes *known, Note note) {
    for (int i = 0; i < known->count; i++) {
        if (known->items[i].degree == note.degree && known->items[i].steps == note.steps) {
            return &known->items[i].clip;
        }
    }
    note.clip = render_note(song, part, note);
    ARRAY_PUSH(known, note);
    return &ARRAY_LAST(known).clip;
}

static int degree_of(char mark) {
    return mark <= '9' ? mark - '0' : mark - 'a' + 10;
}

// The note that starts at this mark of the pattern, and this step of the song.
static Note read_note(const Song *song, const Part *part, const char *mark, int step) {
    if (part->layer == LAYER_DRUMS) {
        return (Note){0};
    }
    Note note = {degree_of(*mark), 1 + (int)strspn(mark + 1, "-")};
    if (part->follows_chord) {
        const char *chords = song->chords[step / STEPS_PER_SECTION];
        int chord = degree_of(chords[step / STEPS_PER_BAR % BARS_PER_SECTION]);
        note.degree += chord > HIGHEST_CHORD ? chord - SCALE_LENGTH : chord;
    }
    return note;
}

static void play_part(Clip *mix, const Song *song, const Part *part) {
    Notes known = {0};
    int pattern_length = (int)strlen(part->pattern);
    for (int step = 0; step < song->section_count * STEPS_PER_SECTION; step++) {
        const char *mark = &part->pattern[step % STEPS_PER_SECTION % pattern_length];
        if (part->sections[step / STEPS_PER_SECTION] != '.' && *mark != '.' && *mark != '-') {
            const Clip *clip = clip_of_note(song, part, &known, read_note(song, part, mark, step));
            float gain = part->gain * (*mark == 'x' ? SOFT_STROKE : 1);
            clip_mix(mix, clip, step * step_frames(song), vec2_scale(pan_gains(part->pan), gain));
        }
    }
    for (int i = 0; i < known.count; i++) {
        clip_free(&known.items[i].clip);
    }
    ARRAY_FREE(&known);
}

static void play_layer(Clip *mix, const Song *song, Layer layer) {
    for (int i = 0; i < song->part_count; i++) {
        if (song->parts[i].layer == layer) {
            play_part(mix, song, &song->parts[i]);
        }
    }
}

Clip song_render(const Song *song) {
    Clip mix = clip_create(song->section_count * STEPS_PER_SECTION * step_frames(song), 2);
    play_layer(&mix, song, LAYER_ECHOED);
    clip_echo(&mix, ECHO_STEPS * step_frames(song), song->echo);
    play_layer(&mix, song, LAYER_PUMPED);
    clip_pump(&mix, STEPS_PER_BEAT * step_frames(song), song->pump);
    play_layer(&mix, song, LAYER_DRUMS);
    return mix;
}
