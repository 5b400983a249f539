#include "grading/harness/cases.h"

#include <check.h>
#include <stdarg.h>
#include <stdio.h>

#define RELATIVE_TOLERANCE 1e-3
#define ABSOLUTE_TOLERANCE 2e-4

enum { TEXT_SIZE = 400 };

static char given[TEXT_SIZE];
static const char *suspicion;

bool near(double got, double wanted) {
    return got == wanted ||
           (isfinite(wanted) &&
            fabs(got - wanted) <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * fabs(wanted));
}

bool near_vec3(Vec3 got, Vec3 wanted) {
    return vec3_distance(got, wanted) <=
           ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * vec3_length(wanted);
}

void case_begin_round(void) {
    given[0] = '\0';
    suspicion = NULL;
}

void case_given(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(given, sizeof given, format, values);
    va_end(values);
}

void case_suspect(bool symptom, const char *hint) {
    if (symptom && suspicion == NULL) {
        suspicion = hint;
    }
}

// The message is three fields with tabs between: what went wrong, the input, and the hint.
void case_expect(bool holds, const char *format, ...) {
    if (!holds) {
        char fault[TEXT_SIZE];
        va_list values;
        va_start(values, format);
        vsnprintf(fault, sizeof fault, format, values);
        va_end(values);
        ck_abort_msg("%s\t%s\t%s", fault, given, suspicion != NULL ? suspicion : "");
    }
    suspicion = NULL;
}

void case_expect_int(const char *what, int64_t got, int64_t wanted) {
    case_expect(got == wanted, "%s is %lld, not %lld", what, (long long)got, (long long)wanted);
}

void case_expect_near(const char *what, double got, double wanted) {
    case_expect(near(got, wanted), "%s is %.6g, not %.6g", what, got, wanted);
}

void case_expect_vec3(const char *what, Vec3 got, Vec3 wanted) {
    case_expect(near_vec3(got, wanted), "%s is " VEC3_FORMAT ", not " VEC3_FORMAT, what,
                VEC3_PARTS(got), VEC3_PARTS(wanted));
}
