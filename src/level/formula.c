#include "level/formula.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>
#include <muParserDLL.h>
#include <stdio.h>

const char *const QUANTITY_NAMES[QUANTITY_COUNT] = {
    [QUANTITY_TIME] = "t",
    [QUANTITY_TIME_STEP] = "dt",
    [QUANTITY_GRAVITY] = "g",
    [QUANTITY_X] = "x",
    [QUANTITY_Y] = "y",
    [QUANTITY_Z] = "z",
    [QUANTITY_VX] = "vx",
    [QUANTITY_VY] = "vy",
    [QUANTITY_VZ] = "vz",
    [QUANTITY_WX] = "wx",
    [QUANTITY_WY] = "wy",
    [QUANTITY_WZ] = "wz",
    [QUANTITY_OWN_WX] = "own_wx",
    [QUANTITY_OWN_WY] = "own_wy",
    [QUANTITY_OWN_WZ] = "own_wz",
    [QUANTITY_SPEED] = "speed",
    [QUANTITY_KINETIC] = "kinetic",
    [QUANTITY_POTENTIAL] = "potential",
    [QUANTITY_ENERGY] = "energy",
    [QUANTITY_MOMENTUM] = "momentum",
    [QUANTITY_ANGULAR_MOMENTUM] = "angular_momentum",
    [QUANTITY_MASS] = "m",
    [QUANTITY_OTHER_MASS] = "m2",
    [QUANTITY_FRICTION] = "mu",
    [QUANTITY_STATIC_FRICTION] = "mu_s",
    [QUANTITY_RESTITUTION] = "e",
    [QUANTITY_DRAG] = "drag",
    [QUANTITY_PUSH] = "push",
    [QUANTITY_SPRING_RATE] = "omega",
    [QUANTITY_SPRING_DAMPING] = "zeta",
    [QUANTITY_JOINT_FORCE] = "joint_force",
    [QUANTITY_JOINT_TORQUE] = "joint_torque",
    [QUANTITY_JOINT_POSITION] = "joint_position",
    [QUANTITY_BODIES] = "n",
    [QUANTITY_AWAKE] = "awake",
    [QUANTITY_PAIR_TESTS] = "pair_tests",
    [QUANTITY_CONTACTS] = "contacts",
    [QUANTITY_PATH_LENGTH] = "path_length",
    [QUANTITY_ARRIVED] = "arrived",
    [QUANTITY_CHASING] = "chasing",
};

enum { MAX_OWN_NAMES = 12, NAME_LENGTH = 31 };

struct Formula {
    muParserHandle_t parser;
    double own[MAX_OWN_NAMES];
};

static void define_names(muParserHandle_t parser, Quantities *quantities) {
    mupDefineConst(parser, "pi", M_PI);
    mupDefineFun1(parser, "floor", floor, true);
    for (int i = 0; i < QUANTITY_COUNT; i++) {
        char start_name[64];
        snprintf(start_name, sizeof start_name, "%s0", QUANTITY_NAMES[i]);
        mupDefineVar(parser, QUANTITY_NAMES[i], &quantities->now[i]);
        mupDefineVar(parser, start_name, &quantities->start[i]);
    }
}

// The length of one value: up to a comma outside brackets, or an = that is not a comparison.
// muparser would take the one for a list, and the other for leave to change a quantity.
static size_t value_length(const char *text) {
    int depth = 0;
    const char *at = text;
    for (; *at != '\0'; at++) {
        depth += (*at == '(') - (*at == ')');
        bool compares = at[0] == '=' && (at[1] == '=' || (at > text && strchr("<>!=", at[-1])));
        if ((*at == ',' && depth == 0) || (*at == '=' && !compares)) {
            break;
        }
    }
    return (size_t)(at - text);
}

static bool is_quantity(const char *name) {
    for (int i = 0; i < QUANTITY_COUNT; i++) {
        size_t length = strlen(QUANTITY_NAMES[i]);
        if (strncmp(name, QUANTITY_NAMES[i], length) == 0 &&
            (name[length] == '\0' || strcmp(name + length, "0") == 0)) {
            return true;
        }
    }
    return false;
}

// The program is "name = value, name = value, value".
static bool define_own_names(Formula *formula, const char *program, Error *error) {
    for (int count = 0; program[value_length(program)] != '\0'; count++) {
        char name[NAME_LENGTH + 1];
        int used = 0;
        if (count == MAX_OWN_NAMES || sscanf(program, " %31[a-z0-9_] =%n", name, &used) != 1 ||
            used == 0) {
            return error_set(error, "expected up to %d of \"name = formula\", parted by commas",
                             MAX_OWN_NAMES);
        }
        if (is_quantity(name)) {
            return error_set(error, "\"%s\" is a quantity already; choose another name", name);
        }
        mupDefineVar(formula->parser, name, &formula->own[count]);
        program += (size_t)used + value_length(program + used);
        if (*program++ != ',') {
            return error_set(error, "a comma is missing after the formula for \"%s\"", name);
        }
    }
    return true;
}

static void describe_fault(muParserHandle_t parser, FormulaFault *fault) {
    const int unknown_token = 1; // ecUNASSIGNABLE_TOKEN, which the C header does not name.
    error_set(&fault->error, "%s", mupGetErrorMsg(parser));
    if (mupGetErrorCode(parser) == unknown_token &&
        isalpha((unsigned char)*mupGetErrorToken(parser))) {
        snprintf(fault->unknown_name, sizeof fault->unknown_name, "%s", mupGetErrorToken(parser));
    }
}

static bool compile(Formula *formula, char *program, FormulaFault *fault) {
    for (char *at = program; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    if (!define_own_names(formula, program, &fault->error)) {
        return false;
    }
    mupSetExpr(formula->parser, program);
    mupEval(formula->parser); // The text is parsed when it is first worked out.
    if (mupError(formula->parser)) {
        describe_fault(formula->parser, fault);
        return false;
    }
    return true;
}

Formula *formula_create(const char *text, const char *where, Quantities *quantities,
                        FormulaFault *fault) {
    *fault = (FormulaFault){0};
    if (text[0] == '\0' || text[value_length(text)] != '\0') {
        error_set(&fault->error, "a formula is one value: it has no = and no decimal comma");
        return NULL;
    }
    size_t size = strlen(where) + strlen(text) + sizeof ",";
    char *program = NEW(char, size);
    snprintf(program, size, "%s%s%s", where, where[0] != '\0' ? "," : "", text);
    Formula *formula = NEW(Formula, 1);
    formula->parser = mupCreate(muBASETYPE_FLOAT);
    define_names(formula->parser, quantities);
    if (!compile(formula, program, fault)) {
        formula_destroy(formula);
        formula = NULL;
    }
    free(program);
    return formula;
}

void formula_destroy(Formula *formula) {
    if (formula != NULL) {
        mupRelease(formula->parser);
        free(formula);
    }
}

double formula_value(Formula *formula) {
    return formula != NULL ? mupEval(formula->parser) : (double)NAN;
}
