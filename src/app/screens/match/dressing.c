#include "app/screens/match/dressing.h"

#include "view/arena/arena_scenery.h"
#include "view/arena/hud/arena_hud.h"
#include "view/hud/race_hud.h"
#include "view/track/track_scenery.h"

// The scenery and the HUD each keep their own copy of the level.
static bool dress_arena(Dressing *dressing, const MatchKit *kit, Error *error) {
    Arena *arena = arena_generate(kit->arena, kit->setup.seed, error);
    if (arena == NULL) {
        return false;
    }
    *dressing = (Dressing){arena_scenery_create(arena),
                           arena_hud_create(arena_generate(kit->arena, kit->setup.seed, error))};
    return true;
}

bool dressing_create(Dressing *dressing, const MatchKit *kit, Error *error) {
    if (kit->setup.mode != MODE_RACE) {
        return dress_arena(dressing, kit, error);
    }
    *dressing = (Dressing){track_scenery_create(kit->track), race_hud_create(kit->track)};
    return true;
}
