// The meshes of a track's roads, with everything that is fixed to them.
#pragma once

#include "view/track/road/stretch.h"

typedef struct RoadPiece {
    Mesh *mesh;
    Surface surface;
} RoadPiece;

typedef struct Roadway {
    ARRAY(RoadPiece) pieces;
    Lamps lamps;
    Colour edge, accent;
} Roadway;

Roadway roadway_build(const Track *track);
void roadway_draw(const Roadway *roadway, Renderer *renderer);
void roadway_free(Roadway *roadway);
