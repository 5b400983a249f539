// Finds the patches where each pair touches, or is about to in this step.
#pragma once

#include "physics/world/world.h"

// Fills in the patches of world->next, and gives each point the force that it had a step ago.
void narrowphase_run(PhysicsWorld *world);
