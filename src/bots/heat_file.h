// A heat's result as a JSON file of its own, so that heats can run anywhere and be merged.
#pragma once

#include "bots/heat.h"
#include "io/text/folders.h"

// "FOLDER/heat-0007.json", or with another extension.
Path heat_file_path(const char *folder, int number, const char *extension);

bool heat_file_save(const char *path, uint64_t fingerprint, const Tournament *tournament,
                    const Heat *heat, const HeatResult *result, Error *error);

// Refuses a file that is not the result of this very heat of this very tournament. One from an
// earlier release need only have the same track, seed and grid.
bool heat_file_load(const char *path, uint64_t fingerprint, const Tournament *tournament,
                    const Heat *heat, HeatResult *result, Error *error);
bool heat_file_read(const char *name, const ByteArray *bytes, uint64_t fingerprint,
                    const Tournament *tournament, const Heat *heat, HeatResult *result,
                    Error *error);
