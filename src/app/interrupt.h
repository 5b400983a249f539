// Ctrl+C, and the system's requests to stop, as a flag that a long loop looks at: the loop then
// ends in the ordinary way, and its files are finished.
#pragma once

#include <stdbool.h>

void interrupt_watch(void);

bool interrupt_requested(void);
