// Check's results as JUnit XML, which CI servers read.
#pragma once

#include <check.h>
#include <stdbool.h>

bool junit_write(SRunner *runner, const char *path);
