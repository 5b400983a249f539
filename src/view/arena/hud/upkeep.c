// Survival's five gauges, down the right side, and its two weapons, at the top.
#include "ai/upkeep/gear.h"
#include "ai/upkeep/need.h"
#include "view/arena/colours.h"
#include "view/arena/hud/arena_hud.h"
#include "view/hud/parts.h"

enum { FIRST_GAUGE_ROW = 3, GAUGE_ROW = 22, GAP = 3, WEAPON_WIDTH = 190, WEAPON_HEIGHT = 50 };

const char *const PERK_NAMES[] = {"RAPID", "HEAVY", "STURDY", "SWIFT"};
const char *const WEAPON_NAMES[] = {"GUN", "MISSILE"};

static const char *const STAGE_NAMES[NEED_WORST_STAGE + 1] = {"", "MILD", "SEVERE", "CRITICAL"};
static const char *const GRADE_NAMES[GEAR_BEST_GRADE + 1] = {"BROKEN", "MK I", "MK II", "MK III"};

static void draw_need(Canvas *canvas, Rect row, const float *gauges, int ailment) {
    float gauge = gauges[GAUGE_NEEDS + ailment];
    float bonus = gauges[GAUGE_BONUSES + ailment];
    hud_draw_gauge(canvas, row, AILMENT_LOOKS[ailment].gauge, gauge, ailment_colour(ailment));
    Vec2 beside = {row.x - 2 * GAP, rect_centre(row).y};
    TextStyle style = {TEXT_SMALL - 1, FONT_DISPLAY, ALIGN_RIGHT,
                       bonus > 0 ? THEME_GOOD : THEME_BAD, .shadow = true};
    if (bonus > 0) {
        canvas_textf(canvas, beside, style, "%s %.0f", AILMENT_LOOKS[ailment].bonus,
                     (double)ceilf(bonus));
    } else {
        canvas_text(canvas, beside, style, STAGE_NAMES[need_stage(gauge)]);
    }
}

// One bar for each grade, which empties as that grade wears through.
static void draw_condition(Canvas *canvas, Rect bars, float condition) {
    float pitch = (bars.width + GAP) / GEAR_BEST_GRADE;
    for (int grade = 0; grade < GEAR_BEST_GRADE; grade++) {
        Rect bar = {bars.x + pitch * (float)grade, bars.y, pitch - GAP, bars.height};
        canvas_slab(canvas, bar, THEME_WELL);
        bar.width *= clamp_float(condition - (float)grade, 0, 1);
        if (bar.width > 0) {
            canvas_slab(canvas, bar, THEME_GOLD);
        }
    }
}

static void draw_weapon(Canvas *canvas, Rect box, const float *gauges, int weapon) {
    Gear gear = {clamp_float(gauges[GAUGE_CONDITIONS + weapon], 0, GEAR_BEST_GRADE),
                 (unsigned)clamp_float(gauges[GAUGE_PERKS + weapon], 0, (1 << PERKS) - 1)};
    bool missing = weapon == WEAPON_LAUNCHER && gear_grade(gear) == 0;
    canvas_slab(canvas, box, HUD_GROUND);
    Rect inside = {box.x + 14, box.y + GAP, box.width - 28, box.height / 2};
    canvas_text_in(
        canvas, inside,
        (TextStyle){TEXT_BODY, FONT_DISPLAY, ALIGN_LEFT, missing ? THEME_DIM : THEME_TEXT},
        WEAPON_NAMES[weapon]);
    canvas_text_in(
        canvas, inside,
        (TextStyle){TEXT_SMALL, FONT_DISPLAY, ALIGN_RIGHT, missing ? THEME_DIM : THEME_GOLD},
        missing ? "NONE" : GRADE_NAMES[gear_grade(gear)]);
    draw_condition(canvas, (Rect){inside.x - GAP, rect_bottom(inside) + 4, inside.width, 9},
                   gear.condition);
    Vec2 at = {box.x + 4, rect_bottom(box) + 12};
    for (int perk = 0; perk < PERKS; perk++) {
        if (gear.perks & 1U << perk) {
            at.x += 4 * GAP + canvas_text(canvas, at,
                                          (TextStyle){TEXT_SMALL - 1, FONT_DISPLAY,
                                                      .colour = THEME_ACCENT, .shadow = true},
                                          PERK_NAMES[perk]);
        }
    }
}

void arena_upkeep_draw(const HudPane *pane) {
    const float *gauges = pane->frame->craft.items[pane->craft].gauges;
    Rect row = hud_reading_row(pane, FIRST_GAUGE_ROW);
    row = (Rect){row.x, row.y + 2 * GAP, row.width, GAUGE_ROW};
    for (int ailment = 0; ailment < AILMENTS; ailment++) {
        draw_need(pane->canvas, row, gauges, ailment);
        row.y += GAUGE_ROW + GAP;
    }
    Rect box = {rect_centre(pane->area).x - WEAPON_WIDTH - GAP, pane->area.y + HUD_MARGIN,
                WEAPON_WIDTH, WEAPON_HEIGHT};
    for (int weapon = 0; weapon < WEAPONS; weapon++) {
        draw_weapon(pane->canvas, box, gauges, weapon);
        box.x += WEAPON_WIDTH + 2 * GAP;
    }
}
