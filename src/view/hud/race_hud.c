#include "view/hud/race_hud.h"

#include "view/hud/parts.h"
#include "view/hud/track_map.h"

#include <stdio.h>

typedef struct RaceHud {
    HudMode base;
    TrackMap map;
} RaceHud;

static void announce_lap(Hud *hud, const GameFrame *frame, const GameEvent *event) {
    const RaceStanding *race = &frame->craft.items[event->craft].race;
    bool has_rival_lap = race->lap > 2 || (race->finished && race->lap > 1);
    bool is_best = has_rival_lap && event->value <= race->best_lap;
    hud_announce(hud, event->craft, is_best ? THEME_GOOD : THEME_TEXT, "%s  %s",
                 is_best ? "BEST LAP" : "LAP", hud_time_text((double)event->value, 2).text);
    if (!race->finished && race->lap == frame->laps) {
        hud_announce(hud, event->craft, THEME_GOLD, "FINAL LAP");
    }
}

static void notice(HudMode *mode, Hud *hud, const GameFrame *frame) {
    (void)mode;
    for (int i = 0; i < frame->events.count; i++) {
        const GameEvent *event = &frame->events.items[i];
        if (event->kind == EVENT_LAP && event->craft >= 0 && event->craft < frame->craft.count) {
            announce_lap(hud, frame, event);
        }
    }
}

// Seconds from the viewer: minus for a craft ahead.
static TimeText gap_text(const GameFrame *frame, int craft, int viewer) {
    const CraftFrame *other = &frame->craft.items[craft];
    const CraftFrame *own = &frame->craft.items[viewer];
    TimeText gap = {0};
    if (other->absent) {
        snprintf(gap.text, sizeof gap.text, "out");
    } else if (craft != viewer && own->race.progress > 0 && other->race.progress > 0) {
        snprintf(gap.text, sizeof gap.text, "%s%.1f", other->place < own->place ? "−" : "+",
                 (double)fabsf(other->race.gap - own->race.gap));
    }
    return gap;
}

static void draw_times(const HudPane *pane, const RaceStanding *race) {
    const float first_instant = 1e-4F; // s: a running clock shows zeros, not dashes.
    float total = race->finished ? race->finish_time : pane->frame->time;
    float lap = race->finished ? race->last_lap : max_float(race->lap_time, first_instant);
    const struct {
        const char *name;
        float seconds;
        Colour colour;
    } readings[RACE_HUD_READINGS] = {
        {"TIME", max_float(total, first_instant), THEME_TEXT},
        {"LAP", race->lap > 1 ? lap : 0, THEME_ACCENT},
        {"LAST", race->last_lap, THEME_TEXT},
        {"BEST", race->best_lap, THEME_GOOD},
    };
    for (int i = 0; i < RACE_HUD_READINGS && readings[i].seconds > 0; i++) {
        hud_draw_reading(pane->canvas, hud_reading_row(pane, i), readings[i].name,
                         hud_time_text((double)readings[i].seconds, 2).text, readings[i].colour);
    }
}

// The pane's own craft comes last, so that nothing covers it.
static void draw_map(const RaceHud *hud, const HudPane *pane) {
    Rect area = hud_map_area(pane);
    track_map_draw(&hud->map, pane->canvas, area, 3.2F);
    int count = pane->frame->craft.count;
    for (int i = 1; i <= count; i++) {
        int id = (pane->craft + i) % count;
        const CraftFrame *craft = &pane->frame->craft.items[id];
        if (!craft->absent) {
            hud_draw_map_marker(pane, id, track_map_place(&hud->map, area, craft->pose.position),
                                vec3_to_plan(quat_rotate(craft->pose.rotation, VEC3_FORWARD)));
        }
    }
}

static void draw(HudMode *mode, const HudPane *pane) {
    const CraftFrame *craft = &pane->frame->craft.items[pane->craft];
    char lap[32];
    int length = snprintf(lap, sizeof lap, "LAP %d", craft->race.lap);
    if (pane->frame->laps < MOST_LAPS) { // That many stands for practice without end.
        snprintf(lap + length, sizeof lap - (size_t)length, "/%d", pane->frame->laps);
    }
    hud_draw_place(pane, lap);
    hud_draw_table(pane, gap_text);
    draw_times(pane, &craft->race);
    draw_map((const RaceHud *)mode, pane);
    if (craft->race.finished) {
        hud_draw_alert(pane, "FINISHED", NULL);
    } else if (craft->race.wrong_way && craft->hull > 0) {
        hud_draw_alert(pane, "WRONG WAY", &(KeyHelp){pane->keys.rescue.text, "Turn me round"});
    }
}

static void destroy(HudMode *mode) {
    track_map_free(&((RaceHud *)mode)->map);
    free(mode);
}

HudMode *race_hud_create(const Track *track) {
    static const HudModeClass CLASS = {notice, draw, destroy};
    RaceHud *hud = NEW(RaceHud, 1);
    *hud = (RaceHud){{&CLASS}, track_map_make(track)};
    return &hud->base;
}
