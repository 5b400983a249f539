#include "app/screens/match/dressing.h"

#include "view/hud/race_hud.h"
#include "view/track/track_scenery.h"

bool dressing_create(Dressing *dressing, const MatchKit *kit, Error *error) {
    if (kit->track == NULL) {
        return error_set(error, "this match has no level to show");
    }
    *dressing = (Dressing){track_scenery_create(kit->track), race_hud_create(kit->track)};
    return true;
}
