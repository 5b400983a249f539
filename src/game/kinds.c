#include "game/kinds.h"

#include <stddef.h>

const char *const ITEM_KIND_NAMES[] = {"none",   "gun",   "missile", "mine",
                                       "shield", "turbo", "repair",  NULL};
const char *const DIFFICULTY_NAMES[] = {"easy", "normal", "hard", "expert", NULL};
const char *const OVERLAY_NAMES[] = {"colliders", "hash",  "navmesh", "line",   "contacts", "minds",
                                     "level",     "packs", "flight",  "upkeep", NULL};
