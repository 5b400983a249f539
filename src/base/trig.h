// Trigonometry for the simulation. Angles are in radians.
//
// libm chooses its code by processor, so its last bit differs between machines. These are series
// in plain arithmetic: the same bits everywhere, and good to a float's last digit.
#pragma once

float trig_sin(float angle);
float trig_cos(float angle);

// The angle of the point (x, y) from the x axis, from -pi to pi; 0 at the origin.
float trig_atan2(float y, float x);

// A cosine beyond -1 to 1 counts as that limit.
float trig_acos(float cosine);
