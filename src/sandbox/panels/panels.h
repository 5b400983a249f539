// All that stands round the picture: the lesson, the tools, the plots and the timeline.
#pragma once

#include "sandbox/state.h"

#define PANEL_GROUND colour_from_hex(0x090e22)

// Together these cover the canvas. While no tab is open, the tools have no width and their row of
// tabs stands over the view.
typedef struct Arrangement {
    Rect lesson, tools, view, plots, transport;
} Arrangement;

Arrangement panels_arrange(const Sandbox *sandbox);
void panels_draw(Sandbox *sandbox, Arrangement arrangement);

// ---- Its parts

void panel_transport(Sandbox *sandbox, Rect area);
void panel_plots(Sandbox *sandbox, Rect area);
void panel_keys(Sandbox *sandbox);

// The row of tabs, and the open tab's widgets.
void panel_tools(Sandbox *sandbox, Rect area);
void panel_body(Sandbox *sandbox);
