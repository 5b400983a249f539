// Shows what an agent can see and what it believes.
#pragma once

#include "base/debug_lines.h"
#include "hover/ai.h"

// The sight cone, in plan, and a line to each contact: red if known, yellow if only noticed, with
// a ring where one that is out of sight was last sensed.
void ai_debug_perception(const AiBody *agent, DebugLines *lines);
