// The forces that drive, turn and stop a craft. All are in newtons and in the world's axes.
#pragma once

#include "game/craft/craft.h"

// Thrust acts along the hull's own nose (-z), wherever that points.
Vec3 thrust_force(Quat rotation, float thrust);

// Dry friction on a body of this mass that slips over the ground while `other_force` pushes it
// along. It is whatever would stop the slip within the step, but never more than `limit` = mu N:
// so a sliding body slows steadily, and one at rest stays so until the push exceeds the limit.
Vec3 dry_friction_force(Vec3 slip, Vec3 other_force, float mass, float limit, float time_step);

// The keel's force to the right, against a slide to the right at `side_speed` m/s. It would end
// the slide with the time constant `slip_time`, but is never more than `limit` = mu N.
float keel_force(float side_speed, float mass, float slip_time, float limit);

// The sum of thrust, drag, the keel, brakes and pads, for the command that the craft is obeying.
Vec3 craft_driving_force(const GameEngine *engine, const Craft *craft);

// What it can do on level ground of normal grip.
float craft_top_speed(const CraftSpec *spec); // m/s, with no boost
float craft_grip(const CraftSpec *spec);      // m/s^2 sideways
float craft_braking(const CraftSpec *spec);   // m/s^2, without the drag

// m/s^2 sideways, on the ground that it is over now.
float craft_grip_here(const Craft *craft);
