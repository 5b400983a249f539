// Ready-made pieces of road, each bent to fit the stretch that it is put on.
#pragma once

#include "level/track/track.h"

typedef enum PieceKind {
    PIECE_LOOP,
    PIECE_CORKSCREW,
    PIECE_WALL_RIDE,
    PIECE_HALF_PIPE,
    PIECE_SQUEEZE,
    PIECE_OPEN_EDGES,
    PIECE_COUNT,
} PieceKind;

// Metres of road that the piece takes up, with its middle at this place.
float piece_length(PieceKind piece, const Track *track, TrackPlace place);

// Puts the piece's middle at a place on the track that the description was last built into, or as
// near as it fits without a new defect. Returns the index of its middle point, or -1, with the
// cause and no change, where it does not fit.
int piece_insert(PieceKind piece, TrackDescription *description, const Track *track,
                 TrackPlace place, Error *error);
