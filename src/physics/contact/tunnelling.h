// Looks back along the way that the bodies really went in a step.
#pragma once

#include "physics/world/world.h"

// The narrowphase swept each body along its forecast, but a blow sends it another way. This draws
// any such body back out of what it has since run into; the next step finds the contact.
void tunnelling_prevent(PhysicsWorld *world);

// Whether two bodies that overlap at neither end of the last step passed through each other in it.
bool bodies_crossed(const Body *a, const Body *b);
