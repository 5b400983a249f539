#include "game/match_kit.h"

#include "game/race/race.h"

Match *match_kit_start(const MatchKit *kit, Error *error) {
    return race_create(&kit->setup, kit->track, &kit->tuning, error);
}
