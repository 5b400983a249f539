#include "game/match_def.h"

#include "game/arena/battle.h"
#include "game/arena/survival.h"
#include "game/race/race.h"

Match *match_start(const MatchDef *def, Error *error) {
    switch (def->setup.mode) {
    case MODE_BATTLE:
        return battle_create(def, error);
    case MODE_SURVIVAL:
        return survival_create(def, error);
    default:
        return race_create(&def->setup, def->track, &def->tuning, error);
    }
}
