// Matching the names that people type: keys, headings and named values.
#pragma once

#include "base/error.h"

// Ignores case, spaces and punctuation, so that "Mass (kg)" is "mass_kg". A leading sign counts.
bool names_match(const char *a, const char *b);

// The index of the matching name, or -1.
int names_find(const char *name, const char *const *valid, int count);

// The index of the valid name that `name` is most likely a slip for, or -1 if none is near.
int names_nearest(const char *name, const char *const *valid, int count);

// Returns false with: unknown WHAT "NAME"; did you mean "NEAREST"? With none near, it lists them.
bool names_refuse(const char *what, const char *name, const char *const *valid, int count,
                  Error *error);
