// The columns of enemies.csv, which io/tuning reads along with the other tables.
#pragma once

#include "io/text/field.h"

enum { ENEMY_FIELD_COUNT = 23 };

extern const Field ENEMY_FIELDS[ENEMY_FIELD_COUNT];
