// The ribbons of light that a craft's engines leave behind.
#pragma once

#include "view/things/craft_look.h"

enum { TRAIL_LENGTH = 14, TICKS_PER_TRAIL_MARK = 4 };

typedef struct TrailMark {
    Transform pose;
    float time;     // s
    float strength; // 0 to 2
} TrailMark;

// Zeroed, it is empty.
typedef struct Trail {
    TrailMark marks[TRAIL_LENGTH]; // Newest first.
    int count;
} Trail;

// A craft that has been moved by hand, as in a rescue, starts a new trail.
void trail_extend(Trail *trail, const CraftFrame *craft, float time);

void trail_draw(const Trail *trail, Renderer *renderer, const CraftLook *look,
                const CraftFrame *craft);
