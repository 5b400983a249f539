// Events: what began and what ended in a step.
#pragma once

#include "physics/world/world.h"

// Replaces the world's events with those of the step that has just moved the bodies.
void events_collect(PhysicsWorld *world);

// Ends a body's pairs at once, and leaves their end events for the next step to report.
void events_end_pairs_of(PhysicsWorld *world, int index);
