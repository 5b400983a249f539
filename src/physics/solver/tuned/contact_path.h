// The contacts solved eight at a time by vector instructions, and shared among threads.
#pragma once

#include "physics/solver/constraints/contact.h"

// The quickest path for the solver's contacts on this processor.
const ContactPath *contact_tuned_path(const Solver *solver);
