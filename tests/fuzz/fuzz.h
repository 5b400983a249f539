// What the libFuzzer targets share. A target hands each input to every reader in its group, so its
// seeds are ordinary files, and so is whatever it finds.
#pragma once

#include "io/text.h"

#include <stdio.h>

// The name that readers are given for the input. It lies beside the models that scenes name.
#define FUZZ_FILE "models/scenes/input"

// Each target defines this.
void fuzz_input(const unsigned char *bytes, size_t size);

// A promise that is broken is a finding, like a crash.
#define REQUIRE(promise, detail) fuzz_require(promise, #promise, detail)
void fuzz_require(bool is_kept, const char *promise, const char *detail);

// Passes on `is_read`. A refusal must name the file, on one line that is safe for a terminal.
bool fuzz_check_outcome(bool is_read, const Error *error);

// False where the text layer refuses the bytes. Otherwise release with text_free.
bool fuzz_text(Text *text, const void *bytes, size_t size);

// Reads a text, and if it is valid, writes what it held.
typedef bool Rewrite(const Text *text, FILE *file, const void *format, Error *error);

// Whatever Hover writes it must read again, and then write unchanged.
void fuzz_round_trip(const Text *text, Rewrite *rewrite, const void *format);
