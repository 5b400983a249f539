// Line plots with labelled axes and a legend.
#pragma once

#include "ui/canvas.h"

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

// The step of 1, 2 or 5 times a power of ten that cuts `span` into at most `most` parts.
float plot_tick_step(float span, int most);
