#include "game/match_kit.h"

#include "game/arena/battle.h"
#include "game/arena/survival/survival.h"
#include "game/race/race.h"

Match *match_kit_start(const MatchKit *kit, Error *error) {
    switch (kit->setup.mode) {
    case MODE_BATTLE:
        return battle_create(kit, error);
    case MODE_SURVIVAL:
        return survival_create(kit, error);
    default:
        return race_create(&kit->setup, kit->track, &kit->tuning, error);
    }
}
