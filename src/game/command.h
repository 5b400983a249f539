// All that a pilot can ask of a craft for one tick. The keyboard, an opponent, an outside bot and
// a replay all send this, and nothing else.
#pragma once

#include <stdbool.h>

typedef struct Command {
    float thrust; // 0 to 1
    float brake;  // 0 to 1; at a standstill it reverses.
    float steer;  // -1 (left) to 1 (right); the craft ramps its rudder toward this.
    float pitch;  // -1 (nose down) to 1 (nose up), in the air.
    bool left_air_brake;
    bool right_air_brake;
    bool boost;
    bool fire; // Uses the item held.
    bool rescue;
    bool retire; // Leaves the match for good.
} Command;

// Brings each number into its range, and makes 0 of one that is not a number.
Command command_limit(Command command);
