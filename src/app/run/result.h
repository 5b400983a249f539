// The result of a finished run, for programs and for people.
#pragma once

#include "app/run/run.h"

#include <jansson.h>

json_t *result_to_json(const Run *run);
void result_print(const Run *run);
