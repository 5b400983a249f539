// Bodies that start inside one another all touch, so n of them cost n^2 / 2 contacts: a few lines
// of a scene could ask for all of a machine's memory.
#pragma once

#include "game/scene/world.h"

// False, naming a line, where too many bodies of about one size start in about one place.
bool scene_check_crowding(const SceneWorld *world, Error *error);
