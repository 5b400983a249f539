// Draws the scene, and over it whatever sights are switched on.
#pragma once

#include "sandbox/state.h"

// In a scene with more moving bodies than this, only the selected one has arrows and a name.
enum { FEW_ENOUGH_TO_MARK = 16 };

void picture_draw(Sandbox *sandbox);

// Where the body is drawn, which is between its last two ticks.
Transform picture_pose(const Sandbox *sandbox, int body);
Vec3 picture_centre_of_mass(const Sandbox *sandbox, int body);

Colour picture_colour(const SceneWorld *world, int body);

static inline bool picture_shows(const Sandbox *sandbox, Sight sight) {
    return (sandbox->sights & 1U << sight) != 0;
}

static inline float picture_blend(const Sandbox *sandbox) {
    return sandbox->blends_ticks ? session_blend(&sandbox->session) : 1;
}

// ---- Its parts. The first three queue solids and lines; the rest draw on the canvas.

void picture_bodies(Sandbox *sandbox);
void picture_links(Sandbox *sandbox);
void picture_navigation(Sandbox *sandbox);

void picture_trail(Sandbox *sandbox, int body);
void picture_velocity(const Sandbox *sandbox, int body, bool is_labelled);
void picture_forces(const Sandbox *sandbox, int body);
void picture_impacts(const Sandbox *sandbox);
void picture_contacts(const Sandbox *sandbox);
void picture_free_body(const Sandbox *sandbox, int body);
void picture_navigation_marks(Sandbox *sandbox);
