// The tuning tables: CSV files with labelled columns, for a designer's spreadsheet.
#pragma once

#include "game/tuning.h"
#include "io/table.h"

typedef enum TuningTable {
    TABLE_CRAFT,
    TABLE_ITEMS,
    TABLE_PERSONALITIES,
    TABLE_SKILLS,
    TABLE_ENEMIES,
    TUNING_TABLES,
} TuningTable;

extern const char *const TUNING_FILE_NAMES[TUNING_TABLES]; // Such as "craft.csv".
extern const TableFormat TUNING_FORMATS[TUNING_TABLES];

// Reads every table: from `folder` where that is not NULL and has it, or else the game's own.
// Refuses a folder with no table, or with one under another name. On failure the tuning is as it
// was.
bool tuning_load(Tuning *tuning, const char *folder, Error *error);

// Replaces one table, or on failure nothing.
bool tuning_read_table(Tuning *tuning, TuningTable which, const Text *text, Error *error);

// Text that tuning_read_table reads back to the same values. free() it.
char *tuning_table_to_text(const Tuning *tuning, TuningTable which);

// The row of the craft table with this name; -1, with the nearest name in the error, if none has.
int tuning_find_craft(const Tuning *tuning, const char *name, Error *error);
