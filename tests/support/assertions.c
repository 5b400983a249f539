#include "support/test.h"

void test_assert_near(double got, double wanted, double tolerance, const char *what,
                      const char *file, int line) {
    if (!(fabs(got - wanted) <= tolerance)) {
        _ck_assert_failed(file, line, what, "%s is %.9g, not within %g of %.9g", what, got,
                          tolerance, wanted);
    }
}

void test_assert_vec3_near(Vec3 got, Vec3 wanted, float tolerance, const char *what,
                           const char *file, int line) {
    if (!(vec3_distance(got, wanted) <= tolerance)) {
        _ck_assert_failed(file, line, what, "%s is (%g %g %g), not within %g of (%g %g %g)", what,
                          got.x, got.y, got.z, tolerance, wanted.x, wanted.y, wanted.z);
    }
}
