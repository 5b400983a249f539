// Finds the line of least bending in linear time, with a banded solver.
#pragma once

#include "level/track/bending.h"

// Sets every offset to what repeating bending_relax would reach.
// Each gate must have lowest < highest.
void bending_minimise(Gates *gates);

// The same, but it stops sooner: the cost ends within about `last_mu` of its least for each gate.
void bending_minimise_within(Gates *gates, double last_mu);
