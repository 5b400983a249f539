#include "level/scene/formula.h"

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
    [QUANTITY_BODIES] = "n",
    [QUANTITY_AWAKE] = "awake",
    [QUANTITY_PAIR_TESTS] = "pair_tests",
    [QUANTITY_CONTACTS] = "contacts",
    [QUANTITY_PATH_LENGTH] = "path_length",
    [QUANTITY_ARRIVED] = "arrived",
    [QUANTITY_CHASING] = "chasing",
};

struct Formula {
    muParserHandle_t parser;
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

// muparser would let a formula assign to a name with =, and list several values with commas.
static bool is_one_value(const char *text) {
    int depth = 0;
    for (const char *at = text; *at != '\0'; at++) {
        depth += (*at == '(') - (*at == ')');
        bool compares = at[0] == '=' && (at[1] == '=' || (at > text && strchr("<>!=", at[-1])));
        if ((*at == ',' && depth == 0) || (*at == '=' && !compares)) {
            return false;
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

Formula *formula_create(const char *text, Quantities *quantities, FormulaFault *fault) {
    *fault = (FormulaFault){0};
    if (!is_one_value(text)) {
        error_set(&fault->error, "a formula is one value: it has no = and no decimal comma");
        return NULL;
    }
    char *lower_case = memory_copy_text(text);
    for (char *at = lower_case; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    Formula *formula = NEW(Formula, 1);
    formula->parser = mupCreate(muBASETYPE_FLOAT);
    define_names(formula->parser, quantities);
    mupSetExpr(formula->parser, lower_case);
    free(lower_case);
    mupEval(formula->parser); // The text is parsed when it is first worked out.
    if (mupError(formula->parser)) {
        describe_fault(formula->parser, fault);
        formula_destroy(formula);
        return NULL;
    }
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
