// The formulas that a scene's curves are written in, such as "y0 + vy0*t - g*t^2/2".
// muparser works them out. They only ever read the simulation.
#pragma once

#include "base/error.h"

// What a formula may name. Those of a body are of its centre of mass.
typedef enum Quantity {
    QUANTITY_TIME,
    QUANTITY_TIME_STEP,
    QUANTITY_GRAVITY,

    QUANTITY_X,
    QUANTITY_Y,
    QUANTITY_Z,
    QUANTITY_VX,
    QUANTITY_VY,
    QUANTITY_VZ,
    QUANTITY_WX,
    QUANTITY_WY,
    QUANTITY_WZ,
    QUANTITY_OWN_WX, // The spin in the body's own axes.
    QUANTITY_OWN_WY,
    QUANTITY_OWN_WZ,
    QUANTITY_SPEED,
    QUANTITY_KINETIC,
    QUANTITY_POTENTIAL,
    QUANTITY_ENERGY,
    QUANTITY_MOMENTUM,
    QUANTITY_ANGULAR_MOMENTUM,

    QUANTITY_MASS,
    QUANTITY_OTHER_MASS,
    QUANTITY_FRICTION,
    QUANTITY_STATIC_FRICTION,
    QUANTITY_RESTITUTION,
    QUANTITY_DRAG,
    QUANTITY_PUSH,
    QUANTITY_SPRING_RATE,
    QUANTITY_SPRING_DAMPING,

    QUANTITY_JOINT_FORCE,
    QUANTITY_JOINT_TORQUE,
    QUANTITY_JOINT_POSITION,

    QUANTITY_BODIES,
    QUANTITY_AWAKE,
    QUANTITY_PAIR_TESTS,
    QUANTITY_CONTACTS,
    QUANTITY_PATH_LENGTH,
    QUANTITY_ARRIVED,
    QUANTITY_CHASING,
    QUANTITY_COUNT,
} Quantity;

extern const char *const QUANTITY_NAMES[QUANTITY_COUNT];

// A name with 0 after it, such as "vx0", is that quantity at the start.
typedef struct Quantities {
    double now[QUANTITY_COUNT];
    double start[QUANTITY_COUNT];
} Quantities;

typedef struct Formula Formula;

typedef struct FormulaFault {
    Error error;
    char unknown_name[64]; // "" unless that is the cause.
} FormulaFault;

// The formula reads `quantities` each time that it is worked out. `where` is "", or names some
// formulas for it to use, as in "w = sqrt(g/2), turn = w*t". NULL if either is not valid.
Formula *formula_create(const char *text, const char *where, Quantities *quantities,
                        FormulaFault *fault);

// Accepts NULL.
void formula_destroy(Formula *formula);

// Not a number where it has no value, as at 0/0, and for NULL.
double formula_value(Formula *formula);
