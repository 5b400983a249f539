#include "level/formula.h"

#include "base/maths.h"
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
    [QUANTITY_AX] = "ax",
    [QUANTITY_AY] = "ay",
    [QUANTITY_AZ] = "az",
    [QUANTITY_ACCELERATION] = "acceleration",
    [QUANTITY_ANGLE] = "angle",
    [QUANTITY_SWING] = "swing",
    [QUANTITY_TILT] = "tilt",
    [QUANTITY_TORQUE] = "torque",
    [QUANTITY_NORMAL] = "normal",
    [QUANTITY_FRICTION_FORCE] = "friction_force",
    [QUANTITY_TENSION] = "tension",
};

enum { MAX_OWN_NAMES = 12, NAME_LENGTH = 31 };

struct Formula {
    muParserHandle_t parser;
    double own[MAX_OWN_NAMES];
};

// ---- Functions with the same bits everywhere
// They use only what IEEE 754 defines exactly: arithmetic, square roots and remainders.

enum { SERIES_TERMS = 18 };

// muparser's own ^ calls libm and cannot be replaced, so the text has this in its place.
#define POWER_SIGN "~"

static double portable_sin(double x) {
    return isfinite(x) ? (double)trig_sin((float)remainder(x, 2 * M_PI)) : (double)NAN;
}

static double portable_cos(double x) {
    return isfinite(x) ? (double)trig_cos((float)remainder(x, 2 * M_PI)) : (double)NAN;
}

static double portable_tan(double x) {
    return portable_sin(x) / portable_cos(x);
}

static double portable_atan2(double y, double x) {
    return (double)trig_atan2((float)y, (float)x);
}

static double portable_atan(double x) {
    return portable_atan2(x, 1);
}

static double portable_asin(double x) {
    return fabs(x) <= 1 ? portable_atan2(x, sqrt(1 - x * x)) : (double)NAN;
}

static double portable_acos(double x) {
    return M_PI / 2 - portable_asin(x);
}

// e^x = 2^n e^r with r = x - n ln 2, and e^r by its Taylor series.
static double portable_exp(double x) {
    const double overflow = 750;
    if (!(fabs(x) < overflow)) {
        return x < 0 ? 0 : x * (double)INFINITY;
    }
    double twos = floor(x / M_LN2 + 0.5);
    double sum = 1;
    for (int term = SERIES_TERMS; term > 0; term--) {
        sum = 1 + sum * (x - twos * M_LN2) / term;
    }
    return ldexp(sum, (int)twos);
}

// ln(f 2^n) = n ln 2 + 2 (z + z^3 / 3 + z^5 / 5 + ...), with z = (f - 1) / (f + 1).
static double portable_ln(double x) {
    if (!(x > 0 && isfinite(x))) {
        return x == 0 ? -(double)INFINITY : (double)NAN;
    }
    int twos = 0;
    double fraction = frexp(x, &twos);
    double z = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int term = SERIES_TERMS; term >= 0; term--) {
        sum = sum * z * z + 1.0 / (2 * term + 1);
    }
    return twos * M_LN2 + 2 * z * sum;
}

static double portable_sinh(double x) {
    return (portable_exp(x) - portable_exp(-x)) / 2;
}

static double portable_cosh(double x) {
    return (portable_exp(x) + portable_exp(-x)) / 2;
}

static double portable_tanh(double x) {
    return 1 - 2 / (portable_exp(2 * x) + 1);
}

static double portable_power(double base, double exponent) {
    const double max_factors = 64;
    if (exponent != floor(exponent) || fabs(exponent) > max_factors) {
        return portable_exp(exponent * portable_ln(base));
    }
    double product = 1;
    for (int i = 0; i < (int)fabs(exponent); i++) {
        product *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

static double signum(double x) {
    return (x > 0) - (x < 0);
}

static void define_portable_functions(muParserHandle_t parser) {
    static const struct {
        const char *name;
        muFun1_t function;
    } functions[] = {
        {"sin", portable_sin},   {"cos", portable_cos},   {"tan", portable_tan},
        {"asin", portable_asin}, {"acos", portable_acos}, {"atan", portable_atan},
        {"sinh", portable_sinh}, {"cosh", portable_cosh}, {"tanh", portable_tanh},
        {"exp", portable_exp},   {"ln", portable_ln},     {"sqrt", sqrt},
        {"abs", fabs},           {"sign", signum},
    };
    const int power_precedence = 7, groups_from_right = 1; // muparser's prPOW and oaRIGHT.
    mupClearFun(parser);
    for (int i = 0; i < COUNT_OF(functions); i++) {
        mupDefineFun1(parser, functions[i].name, functions[i].function, true);
    }
    mupDefineFun2(parser, "atan2", portable_atan2, true);
    mupDefineFun2(parser, "min", fmin, true);
    mupDefineFun2(parser, "max", fmax, true);
    mupDefineOprt(parser, POWER_SIGN, portable_power, power_precedence, groups_from_right, true);
}

// ---- Names

int formula_quantity_count(FormulaUse use) {
    return use == FORMULA_OF_CURVE   ? QUANTITY_COUNT
           : use == FORMULA_OF_FORCE ? QUANTITY_MASS + 1
                                     : 0;
}

// A later name hides an earlier one.
static void define_names(muParserHandle_t parser, FormulaScope scope) {
    mupDefineConst(parser, "pi", M_PI);
    mupDefineFun1(parser, "floor", floor, true);
    for (int i = 0; i < formula_quantity_count(scope.use); i++) {
        char start_name[NAME_SIZE];
        snprintf(start_name, sizeof start_name, "%s0", QUANTITY_NAMES[i]);
        mupDefineVar(parser, QUANTITY_NAMES[i], &scope.quantities->now[i]);
        if (scope.use == FORMULA_OF_CURVE) {
            mupDefineVar(parser, start_name, &scope.quantities->start[i]);
        }
    }
    for (int i = 0; i < scope.scene->sliders.count; i++) {
        mupDefineVar(parser, scope.scene->sliders.items[i].label.name,
                     &scope.quantities->sliders[i]);
    }
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

bool formula_mentions(const char *text, const char *name) {
    while (*text != '\0') {
        size_t length = 0;
        bool matches = true;
        for (; is_name_character(text[length]); length++) {
            matches = matches && tolower((unsigned char)text[length]) == name[length];
        }
        if (matches && name[length] == '\0') {
            return true;
        }
        text += length > 0 ? length : 1;
    }
    return false;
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
    for (int i = 0; i < QUANTITY_AX; i++) {
        size_t length = strlen(QUANTITY_NAMES[i]);
        if (strncmp(name, QUANTITY_NAMES[i], length) == 0 &&
            (name[length] == '\0' || strcmp(name + length, "0") == 0)) {
            return true;
        }
    }
    return false;
}

bool formula_check_name(const char *name, Error *error) {
    const char *taken =
        "pi floor sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh "
        "exp ln log log2 log10 sqrt abs sign rint rnd min max sum avg";
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (!islower((unsigned char)name[0]) || name[length] != '\0' || length > NAME_LENGTH) {
        return error_set(error,
                         "a slider's name is a letter and then up to %d letters, digits or _",
                         NAME_LENGTH - 1);
    }
    return (!is_quantity(name) && !formula_mentions(taken, name)) ||
           error_set(error, "\"%s\" means something in a formula already; choose another name",
                     name);
}

// ---- Compiling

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

static bool compile(Formula *formula, char *program, FormulaUse use, FormulaFault *fault) {
    for (char *at = program; *at != '\0'; at++) {
        bool is_power = *at == '^' && use != FORMULA_OF_CURVE;
        *at = (char)(is_power ? POWER_SIGN[0] : tolower((unsigned char)*at));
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

Formula *formula_create(const char *text, FormulaScope scope, FormulaFault *fault) {
    const char *where = scope.where != NULL ? scope.where : "";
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
    if (scope.use != FORMULA_OF_CURVE) {
        define_portable_functions(formula->parser);
    }
    define_names(formula->parser, scope);
    if (!compile(formula, program, scope.use, fault)) {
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
