// What is built in an arena: floors, walls, doors, shelters and towers, and the city round it.
#pragma once

#include "level/arena/arena.h"
#include "view/track/skyline.h"

// All of it is a list of meshes and where they stand, as a track's skyline is.
typedef struct Architecture {
    Skyline skyline;
    ARRAY(Mesh *) meshes; // Those that are not the skyline's own.
} Architecture;

Architecture architecture_build(const Arena *arena, const TrackPalette *palette);
void architecture_free(Architecture *architecture);
