// A pile-up can throw a craft higher than the walls. Above them, a field does their work.
#pragma once

#include "game/race/rules/racer.h"

// Before a step: pushes a craft that is high in the air, and near an edge, back over the road.
void containment_apply(const Racer *racer, GameEngine *engine, const Craft *craft,
                       const Track *track);
