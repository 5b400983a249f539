// Pointing at the world, and carrying a body about in it.
#pragma once

#include "sandbox/state.h"

typedef struct Aim {
    CameraRay ray;
    int body;   // NO_BODY where the ray meets none.
    Vec3 point; // m: where it meets one, or else as far along it as the camera's target.
} Aim;

// Through the mouse where that is over the scene, and otherwise through the middle of the view.
Aim hand_aim(const Sandbox *sandbox);

// Anything but a floor, over which the mouse turns the camera instead.
bool hand_can_carry(const Sandbox *sandbox, int body);

// Selects the body too.
void hand_take(Sandbox *sandbox, int body, Vec3 point, bool uses_keys);

// A spring draws a free body along, so letting go while it moves throws it. A static body, or any
// while time stands still, is simply put there.
void hand_follow_mouse(Sandbox *sandbox);
void hand_follow_keys(Sandbox *sandbox);

void hand_let_go(Sandbox *sandbox);

// Changing the past in the middle of a drag loses the moment of letting go. This supplies it.
void hand_drop_stray(Sandbox *sandbox);
