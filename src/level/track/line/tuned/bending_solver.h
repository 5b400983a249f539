// Finds the line that repeating bending_relax would reach, in time linear in the count of gates.
#pragma once

#include "level/track/line/bending.h"

// Sets every offset. Each gate must have lowest < highest.
void bending_minimise(Gates *gates);
