// A pad that mends the first damaged craft to cross it, and then recharges.
#pragma once

#include "game/arena/fight.h"

void repair_pads_add(Fight *fight);
