// What `hover simulate` and `hover sandbox` share: from their options to a world, and its result.
#pragma once

#include "app/cli/arguments.h"
#include "game/scene/gauges.h"

extern const Option SCENE_OPTIONS[]; // --broadphase --tables

// Loads the scene that the first operand names, or else `otherwise`, and heeds --threads too.
SceneWorld *scene_run_open(const Arguments *arguments, const char *otherwise, Error *error);

void scene_run_print_result(const SceneWorld *world, const Gauges *gauges, bool as_json);
