#include "game/arena/arena_kinds.h"

_Static_assert((int)GAUGE_RESPAWN < (int)MODE_GAUGES, "a frame has too few gauges");

const char *const ENEMY_KIND_NAMES[] = {"heavy", "hunter", "drone", NULL};
