// Brings a scene's bodies into its world, changes them and takes them out. A `body` is an index
// into the scene's list; whatever is asked of one that is not present is ignored.
#pragma once

#include "game/scene/scene_world.h"

// Makes the collider of the first described body that has none yet. The error is the cause alone.
bool scene_body_prepare(SceneWorld *world, int body, Error *error);

// Describes one more body, which is not present until it enters. Returns its index, or NO_BODY.
int scene_body_describe(SceneWorld *world, const SceneBody *description, Error *error);

bool scene_body_enter(SceneWorld *world, int body, Error *error);
void scene_body_remove(SceneWorld *world, int body);

// Of a solid; a particle heeds only the mass, and a craft nothing.
void scene_body_set_properties(SceneWorld *world, int body, BodyProperties properties);

// The body as it is now, as a scene would describe it. A craft's tweaks are added to `scene`.
SceneBody scene_body_capture(const SceneWorld *world, int body, Scene *scene);

// NULL unless the body is a craft that is present.
Craft *scene_body_craft(const SceneWorld *world, int body);

// The body that has this handle, or NO_BODY.
int scene_body_of_handle(const SceneWorld *world, PhysicsBody handle);
