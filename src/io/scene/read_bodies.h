// Reads the sections of a scene file that make bodies.
#pragma once

#include "io/scene/keys.h"

// [body], [particle] or [craft].
bool scene_read_body(Scene *scene, const IniSection *section, SceneRole role, Error *error);

// [part], which joins the compound above it.
bool scene_read_part(Scene *scene, const IniSection *section, Error *error);

// A section with no name is called by its kind and `number`.
bool scene_read_label(SceneLabel *label, const IniSection *section, int number, Error *error);

// Returns false, with the cause placed at the key's line, or else at the heading's.
bool scene_refuse_key(const IniSection *section, const char *key, const char *cause, Error *error);
