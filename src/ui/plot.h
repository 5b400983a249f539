// Data on the canvas: line plots with labelled axes and a legend, and maps.
#pragma once

#include "ui/canvas.h"

// ---- Line plots

typedef struct PlotSeries {
    const char *name;
    const Vec2 *points; // In the axes' units. Points that are not finite are left out.
    int count;
    Colour colour; // Zeroed, one is picked.
    bool dashed;   // So that colour alone does not tell two series apart.
} PlotSeries;

typedef struct Plot {
    const char *title, *x_label, *y_label; // Each may be NULL.
    const PlotSeries *series;
    int series_count;
    Vec2 low, high; // The axes' ranges. Where low equals high, that axis fits the data.
    bool has_cursor;
    float cursor; // A vertical line at this x.
} Plot;

void plot_draw(Canvas *canvas, Rect area, const Plot *plot);

// The step of 1, 2 or 5 times a power of ten that cuts `span` into at most `max_ticks` parts.
// Heckbert, "Nice Numbers for Graph Labels", 1990.
float plot_tick_step(float span, int max_ticks);

// ---- Maps

// An orthographic projection of the world from above, for the minimaps and the editor. World x runs
// right and world z down, so north is up.
typedef struct MapProjection {
    Rect area;   // On the canvas.
    Vec2 centre; // m; the x and z that show in the middle of the area
    float zoom;  // Canvas units to a metre; 0 until the map has been framed.
} MapProjection;

Vec2 map_to_canvas(const MapProjection *map, Vec3 point);
Vec2 map_to_plan(const MapProjection *map, Vec2 on_canvas);

// Shows the whole of a box, with a border.
void map_frame(MapProjection *map, Aabb box);

// What is under the pivot stays there.
void map_zoom(MapProjection *map, Vec2 pivot, float factor);

// Drags the map by this many canvas units.
void map_pan(MapProjection *map, Vec2 motion);

// Brings a point to the middle, if it is out of sight.
void map_reveal(MapProjection *map, Vec3 point);
