#include "view/arena/hud/arena_hud.h"

#include "view/arena/colours.h"
#include "view/hud/parts.h"

#include <stdio.h>

enum { FINAL_SECONDS = 30 };

typedef struct ArenaHud {
    HudMode base;
    Arena *arena;
} ArenaHud;

// An event's value as a whole number, whatever a replay holds.
static int number_in(const GameEvent *event) {
    const float largest = 1e9F;
    return event->value > 0 ? (int)min_float(event->value, largest) : 0;
}

static void announce(Hud *hud, const GameEvent *event) {
    int number = number_in(event);
    if (event->kind == EVENT_WAVE) {
        hud_announce(hud, NO_CRAFT, THEME_GOLD, "WAVE %d", number);
    } else if (event->kind == EVENT_WAVE_CLEARED) {
        hud_announce(hud, NO_CRAFT, THEME_GOOD, "WAVE CLEARED  +%d", number);
    } else if (event->kind == EVENT_ENEMY_DESTROYED) {
        hud_announce(hud, event->craft, THEME_TEXT, "+%d", number);
    } else if (event->kind == EVENT_REPAIRED) {
        hud_announce(hud, event->craft, THEME_GOOD, "REPAIRED");
    } else if (event->kind == EVENT_SUPPLIED) {
        hud_announce(hud, event->craft, ailment_colour(number), "%s", ailment_look(number)->cure);
    } else if (event->kind == EVENT_AILING) {
        hud_announce(hud, event->craft, THEME_BAD, "%s. Find %s", ailment_look(number)->warning,
                     ailment_look(number)->cure);
    } else if (event->kind == EVENT_WEAPON_WORN) {
        hud_announce(hud, event->craft, THEME_BAD, "%s WORN DOWN", WEAPON_NAMES[number % WEAPONS]);
    } else if (event->kind == EVENT_PERK) {
        hud_announce(hud, event->craft, THEME_GOLD, "NEW PERK: %s", PERK_NAMES[number % PERKS]);
    }
}

static void notice(HudMode *mode, Hud *hud, const GameFrame *frame) {
    (void)mode;
    for (int i = 0; i < frame->events.count; i++) {
        announce(hud, &frame->events.items[i]);
    }
}

static TimeText number_text(float number) {
    TimeText text;
    snprintf(text.text, sizeof text.text, "%.9g", (double)roundf(number));
    return text;
}

static TimeText kills_text(const GameFrame *frame, int craft, int viewer) {
    (void)viewer;
    return number_text((float)frame->craft.items[craft].tally.kills);
}

static void draw_reading(const HudPane *pane, int row, const char *name, TimeText value,
                         Colour colour) {
    hud_draw_reading(pane->canvas, hud_reading_row(pane, row), name, value.text, colour);
}

static TimeText clock_text(float seconds_left) {
    const float last_instant = 1e-4F; // s: a clock that has run out shows zeros, not dashes.
    return hud_time_text((double)max_float(ceilf(seconds_left), last_instant), 0);
}

static void draw_battle(const HudPane *pane, const CraftFrame *craft) {
    char kills[32];
    snprintf(kills, sizeof kills, "%d KILL%s", craft->tally.kills,
             craft->tally.kills == 1 ? "" : "S");
    hud_draw_place(pane, kills);
    float left = pane->frame->time_left;
    draw_reading(pane, 0, "TIME", clock_text(left), left < FINAL_SECONDS ? THEME_HOT : THEME_TEXT);
    draw_reading(pane, 1, "LOSSES", number_text((float)craft->tally.deaths), THEME_TEXT);
    if (craft->item == ITEM_NONE && craft->hull > 0) {
        Vec2 top = {rect_centre(pane->area).x, pane->area.y + 2 * HUD_MARGIN};
        canvas_text(pane->canvas, top,
                    (TextStyle){TEXT_BODY, FONT_DISPLAY, ALIGN_CENTRE, THEME_GOOD, .shadow = true},
                    "UNARMED: find a green diamond");
    }
}

static void draw_survival(const HudPane *pane, const CraftFrame *craft) {
    char wave[32];
    snprintf(wave, sizeof wave, "WAVE %d", max_int(pane->frame->wave, 1));
    hud_draw_place(pane, wave);
    draw_reading(pane, 0, "SCORE", number_text((float)pane->frame->score), THEME_GOLD);
    draw_reading(pane, 1, "ENEMIES", number_text(craft->gauges[GAUGE_ENEMIES_LEFT]), THEME_TEXT);
    draw_reading(pane, 2, "NEXT WAVE", clock_text(pane->frame->time_left), THEME_ACCENT);
    arena_upkeep_draw(pane);
}

static void draw(HudMode *mode, const HudPane *pane) {
    const CraftFrame *craft = &pane->frame->craft.items[pane->craft];
    if (craft->hull > 0) {
        arena_sights_draw(pane);
    } else if (pane->frame->phase == PHASE_RUNNING) {
        Vec2 below_alert = {rect_centre(pane->area).x,
                            pane->area.y + 0.4F * pane->area.height + 50};
        canvas_textf(pane->canvas, below_alert,
                     (TextStyle){TEXT_LARGE, FONT_DISPLAY, ALIGN_CENTRE, .shadow = true},
                     "BACK IN %.0f", (double)ceilf(craft->gauges[GAUGE_RESPAWN]));
    }
    (pane->frame->mode == MODE_BATTLE ? draw_battle : draw_survival)(pane, craft);
    hud_draw_table(pane, kills_text);
    arena_map_draw(pane, ((const ArenaHud *)mode)->arena);
}

static void destroy(HudMode *mode) {
    arena_destroy(((ArenaHud *)mode)->arena);
    free(mode);
}

HudMode *arena_hud_create(Arena *arena) {
    static const HudModeClass CLASS = {notice, draw, destroy};
    ArenaHud *hud = NEW(ArenaHud, 1);
    *hud = (ArenaHud){{&CLASS}, arena};
    return &hud->base;
}
