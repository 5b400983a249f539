// The head-up display. What every match has (speed, hull, boost, item, countdown, name tags and
// messages) is drawn here; a HudMode adds what belongs to a race or to the arena.
//
//     ┌ place ───────────── item ──────────── readings ┐
//     │ table             messages                     │
//     │                                                │
//     └ map ───────────────────────────────── gauges ──┘
#pragma once

#include "game/frame.h"
#include "render/camera.h"
#include "ui/ui.h"

enum { HUD_MARGIN = 24, HUD_MAP_SIZE = 170, HUD_GAUGES_WIDTH = 250, HUD_GAUGES_HEIGHT = 140 };

// The names of the keys that the HUD prompts for. Empty ones are not prompted.
typedef struct HudKeys {
    KeyName fire, boost, rescue;
} HudKeys;

// One player's part of the window, for one frame.
typedef struct HudPane {
    Canvas *canvas;
    Rect area;    // At least 1024 x 480 units.
    bool compact; // Half of a split screen: leave out what is not needed.
    const GameFrame *frame;
    int craft;
    Camera camera;
    HudKeys keys;
} HudPane;

typedef struct Hud Hud;
typedef struct HudMode HudMode;

typedef struct HudModeClass {
    void (*notice)(HudMode *mode, Hud *hud, const GameFrame *frame); // Optional; after each tick.
    void (*draw)(HudMode *mode, const HudPane *pane);
    void (*destroy)(HudMode *mode);
} HudModeClass;

// The first member of each kind of mode.
struct HudMode {
    const HudModeClass *class;
};

// The HUD takes the mode as its own.
Hud *hud_create(HudMode *mode);
void hud_destroy(Hud *hud);

// Call it after each tick. A jump in time, as in a restart or a seek, clears the messages.
void hud_notice(Hud *hud, const GameFrame *frame);

void hud_draw(Hud *hud, const HudPane *pane);

// Shows a few words to one craft's pilot, or with NO_CRAFT to all, for a couple of seconds.
void hud_announce(Hud *hud, int craft, Colour colour, const char *format, ...) PRINTF_LIKE(4, 5);

// Where a point of the world shows on the canvas. False if it is outside the pane.
bool hud_project(const HudPane *pane, Vec3 point, Vec2 *at);
