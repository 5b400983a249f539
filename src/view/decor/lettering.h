// Slanted neon capitals, for signs.
#pragma once

#include "render/mesh/builder.h"

// One line, centred in the builder's xy plane and facing +z, as large as fits in `room` (m).
// A character that the alphabet lacks leaves a space.
void lettering_add(MeshBuilder *builder, const char *text, Vec2 room);

// False where the text has letters from beyond ASCII, or none at all.
bool lettering_can_spell(const char *text);
