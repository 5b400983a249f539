// The wall clock, for windows and for waiting on other programs. The simulation never reads it.
#pragma once

// Seconds on a clock that never goes back.
double real_time_now(void);

void real_time_sleep(double seconds);
