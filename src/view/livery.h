// The colours that tell one craft from another.
#pragma once

#include "base/colour.h"

typedef struct Livery {
    Colour body; // The brightest to mark it with, on a map or in a table.
    Colour stripe;
    Colour flame;
} Livery;

// For any craft id from 0 up. The first eight all differ in their bodies.
Livery livery_of(int craft);
