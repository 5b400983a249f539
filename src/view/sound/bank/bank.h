// Synthesises every sound and hands it to a device. Effects and loops are quick, and are ready at
// once. Each piece of music is made on a thread of its own when it is first wanted.
#pragma once

#include "audio/audio.h"
#include "view/sound/bank/loops.h"
#include "view/sound/bank/music.h"

typedef struct Bank Bank;

// The device must outlive the bank.
Bank *bank_create(Audio *audio);

// NULL is allowed.
void bank_destroy(Bank *bank);

// Each gives the sound at its own pitch and its usual gain, at the listener.
Emission bank_effect(const Bank *bank, Effect effect);
Emission bank_loop(const Bank *bank, Loop loop);

// Silent until the piece is ready.
Emission bank_music(Bank *bank, Music music);

// Returns once the piece is ready.
void bank_await_music(Bank *bank, Music music);
