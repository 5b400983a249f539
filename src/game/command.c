#include "game/command.h"

#include "base/scalar.h"

static float limit(float value, float lowest) {
    return isnan(value) ? 0 : clamp_float(value, lowest, 1);
}

Command command_limit(Command command) {
    command.thrust = limit(command.thrust, 0);
    command.brake = limit(command.brake, 0);
    command.steer = limit(command.steer, -1);
    command.pitch = limit(command.pitch, -1);
    return command;
}
