// Once a whole scene has been read, finds the bodies that its other sections name.
#pragma once

#include "io/text/ini.h"
#include "level/scene/scene.h"

// Sets the index of every BodyLink. Refuses two bodies of one name, and a name that no body has.
bool scene_resolve_links(Scene *scene, const Ini *ini, Error *error);
