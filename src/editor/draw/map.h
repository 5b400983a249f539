// The part of the plan that the editor shows. World x runs right and world z down, so north is up.
#pragma once

#include "base/maths.h"
#include "ui/rect.h"

typedef struct Map {
    Rect area;   // On the canvas.
    Vec2 centre; // m, in plan
    float zoom;  // Canvas units to a metre; 0 until the map has been framed.
} Map;

Vec2 map_to_canvas(const Map *map, Vec3 point);
Vec2 map_to_plan(const Map *map, Vec2 on_canvas);

// Shows the whole of a box, with a border.
void map_frame(Map *map, Aabb box);

// What is under the pivot stays there.
void map_zoom(Map *map, Vec2 pivot, float factor);

// Moves the plan with the mouse.
void map_pan(Map *map, Vec2 motion);

// Brings a point to the middle, if it is out of sight.
void map_reveal(Map *map, Vec3 point);
