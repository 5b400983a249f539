// The formulas that a scene's curves and forces are written in, such as "y0 + vy0*t - g*t^2/2".
// muparser works them out.
#pragma once

#include "base/error.h"
#include "level/scene.h"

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
    QUANTITY_MASS, // A force may name those up to here.

    QUANTITY_KINETIC,
    QUANTITY_POTENTIAL,
    QUANTITY_ENERGY,
    QUANTITY_MOMENTUM,
    QUANTITY_ANGULAR_MOMENTUM,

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

    // These are everyday words, so a scene may take any of them for a name of its own.
    QUANTITY_AX,
    QUANTITY_AY,
    QUANTITY_AZ,
    QUANTITY_ACCELERATION,
    QUANTITY_ANGLE,
    QUANTITY_SWING,
    QUANTITY_TILT,
    QUANTITY_TORQUE,
    QUANTITY_NORMAL,
    QUANTITY_FRICTION_FORCE,
    QUANTITY_TENSION,
    QUANTITY_COUNT,
} Quantity;

extern const char *const QUANTITY_NAMES[QUANTITY_COUNT];

// A name with 0 after it, such as "vx0", is that quantity at the start.
typedef struct Quantities {
    double now[QUANTITY_COUNT];
    double start[QUANTITY_COUNT];
    double sliders[MAX_SCENE_SLIDERS];
} Quantities;

// Sets three quantities in a row, such as x, y and z.
static inline void quantities_note_vector(double *first, Vec3 vector) {
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = (double)vec3_component(vector, axis);
    }
}

typedef struct Formula Formula;

typedef struct FormulaFault {
    Error error;
    char unknown_name[64]; // "" unless that is the cause.
} FormulaFault;

// What a formula is for decides what it may name besides the sliders. The first two change the
// simulation, so they use no libm function that could give other bits on another machine.
typedef enum FormulaUse {
    FORMULA_OF_SET_UP, // Nothing more.
    FORMULA_OF_FORCE,  // The time, and its body's present motion and mass.
    FORMULA_OF_CURVE,  // Every quantity, now and at the start.
} FormulaUse;

typedef struct FormulaScope {
    FormulaUse use;
    const Scene *scene;     // For the names of its sliders.
    Quantities *quantities; // Read each time that the formula is worked out.
    const char *where;      // NULL, "" or names of its own, as in "w = sqrt(g/2), turn = w*t".
} FormulaScope;

// NULL if the text or its `where` is not valid.
Formula *formula_create(const char *text, FormulaScope scope, FormulaFault *fault);

// How many of QUANTITY_NAMES it may use.
int formula_quantity_count(FormulaUse use);

// Whether a slider may have this name, which must be in lower case.
bool formula_check_name(const char *name, Error *error);

// Whether the text has this name as a word, in any case.
bool formula_mentions(const char *text, const char *name);

// Accepts NULL.
void formula_destroy(Formula *formula);

// Not a number where it has no value, as at 0/0, and for NULL.
double formula_value(Formula *formula);
