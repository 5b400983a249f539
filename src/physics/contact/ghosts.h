// Smooth ground: drops the contacts with faces that lie buried between static bodies.
#pragma once

#include "physics/world/world.h"

// Works on the active pairs. collide/seams.h says what makes a contact a ghost.
void ghosts_remove(PhysicsWorld *world);
