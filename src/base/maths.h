// Scalars, vectors, rotations and boxes: all that most files need of base's maths.
//
// These use only + - * / and the square root, which IEEE 754 fixes to the bit, so the simulation
// may call any of them. Matrices are cglm's: see matrix.h.
#pragma once

#include "base/aabb.h"
#include "base/rotation.h"
#include "base/scalar.h"
#include "base/trig.h"
#include "base/vector.h"
