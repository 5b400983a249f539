// Check tests that enter themselves in the suite named after their file.
//
//     TEST(a_dropped_ball_falls) { ASSERT_NEAR(height, 5.095, 0.01); }
//     PROPERTY(a_pair_is_symmetric, 50) { Random random = random_seeded(SEED); ... }
//
// Tests run from the project's root, each in a process of its own.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

#include <check.h>

// Runs once for each SEED from 0 to seeds - 1.
#define PROPERTY(name, seeds)                                                                      \
    static const TTest *name;                                                                      \
    __attribute__((constructor)) static void name##_enter(void) {                                  \
        test_enter(__FILE__, name, seeds);                                                         \
    }                                                                                              \
    START_TEST(name)

#define SEED ((uint64_t)_i)

#define TEST(name) PROPERTY(name, 1)

// Check writes a note to a pipe for each assertion that passes; these only speak when they fail,
// and so are cheap in loops.
#define ASSERT_THAT(holds, ...) ((holds) ? (void)0 : ck_abort_msg(__VA_ARGS__))

#define ASSERT_NEAR(got, wanted, tolerance)                                                        \
    test_assert_near(got, wanted, tolerance, #got, __FILE__, __LINE__)

#define ASSERT_VEC3_NEAR(got, ...) test_assert_vec3_near(got, __VA_ARGS__, #got, __FILE__, __LINE__)

#define ASSERT_CONTAINS(text, part)                                                                \
    ASSERT_THAT(strstr(text, part) != NULL, "\"%s\" lacks \"%s\"", text, part)

void test_enter(const char *file, const TTest *test, int seeds);
void test_assert_near(double got, double wanted, double tolerance, const char *what,
                      const char *file, int line);
void test_assert_vec3_near(Vec3 got, Vec3 wanted, float tolerance, const char *what,
                           const char *file, int line);

// A path in a folder that is this test's own and is removed afterwards. The text lasts as long.
const char *test_scratch_path(const char *name);

// Writes a scratch file and returns its path.
const char *test_scratch_file(const char *name, const char *contents);
