#include "view/hud/dashboard.h"

#include "view/hud/parts.h"

enum { GAUGE_HEIGHT = 26, GAUGE_GAP = 3, SPEED_BARS = 20, ITEM_WIDTH = 210, ITEM_HEIGHT = 54 };
enum { MOST_ICON_STROKES = 4 };

#define FULL_SCALE_SPEED 95.0F // m/s
#define CRUISING_SHARE 0.76F   // Of the full scale; only a boost goes further.
#define ICON_RADIUS 16.0F
#define HURT_HULL 0.35F

// An icon is a few thick strokes within a square from -1 to 1. Unused strokes have no points.
typedef struct IconStroke {
    int count;
    Vec2 points[7];
} IconStroke;

static const struct {
    const char *name;
    IconStroke icon[MOST_ICON_STROKES];
} ITEMS[ITEM_KINDS] = {
    [ITEM_GUN] = {"GUN",
                  {{2, {{-0.7F, 1}, {-0.7F, -0.2F}}},
                   {2, {{0, 0.3F}, {0, -1}}},
                   {2, {{0.7F, 1}, {0.7F, -0.2F}}}}},
    [ITEM_MISSILE] = {"MISSILE",
                      {{5, {{-0.3F, 0.7F}, {-0.3F, -0.4F}, {0, -1}, {0.3F, -0.4F}, {0.3F, 0.7F}}},
                       {3, {{-0.9F, 1}, {0, 0.2F}, {0.9F, 1}}}}},
    [ITEM_MINE] = {"MINE",
                   {{2, {{-1, 0}, {1, 0}}},
                    {2, {{0, -1}, {0, 1}}},
                    {2, {{-0.7F, -0.7F}, {0.7F, 0.7F}}},
                    {2, {{-0.7F, 0.7F}, {0.7F, -0.7F}}}}},
    [ITEM_SHIELD] = {"SHIELD",
                     {{7,
                       {{0, -0.85F},
                        {0.8F, -0.85F},
                        {0.8F, 0.3F},
                        {0, 1},
                        {-0.8F, 0.3F},
                        {-0.8F, -0.85F},
                        {0, -0.85F}}}}},
    [ITEM_TURBO] = {"TURBO",
                    {{3, {{-0.9F, 0}, {0, -0.8F}, {0.9F, 0}}},
                     {3, {{-0.9F, 0.9F}, {0, 0.1F}, {0.9F, 0.9F}}}}},
    [ITEM_REPAIR] = {"REPAIR", {{2, {{-0.9F, 0}, {0.9F, 0}}}, {2, {{0, -0.9F}, {0, 0.9F}}}}},
};

static void draw_icon(Canvas *canvas, Vec2 centre, const IconStroke *icon) {
    for (const IconStroke *stroke = icon; stroke < icon + MOST_ICON_STROKES; stroke++) {
        Vec2 points[COUNT_OF(stroke->points)];
        for (int i = 0; i < stroke->count; i++) {
            points[i] = vec2_add_scaled(centre, stroke->points[i], ICON_RADIUS);
        }
        canvas_polyline(canvas, points, stroke->count, 4.5F, THEME_INK);
    }
}

static void draw_item(const HudPane *pane, const CraftFrame *craft) {
    Canvas *canvas = pane->canvas;
    Rect box = {rect_centre(pane->area).x - ITEM_WIDTH / 2.0F, pane->area.y + HUD_MARGIN,
                ITEM_WIDTH, ITEM_HEIGHT};
    Rect badge = rect_cut_left(&box, ITEM_HEIGHT + 8);
    canvas_slab(canvas, badge, THEME_GOLD);
    draw_icon(canvas, rect_centre(badge), ITEMS[craft->item].icon);
    canvas_slab(canvas, box, HUD_GROUND);

    Vec2 line = {box.x + 14, box.y + 16};
    canvas_text(canvas, line, (TextStyle){19, FONT_DISPLAY}, ITEMS[craft->item].name);
    line = (Vec2){box.x + 10, box.y + 39};
    if (pane->keys.fire.text[0] != '\0') {
        line.x += canvas_key_cap(canvas, line, pane->keys.fire.text) + 8;
    }
    if (craft->ammo > 1) {
        canvas_textf(canvas, line, (TextStyle){16, FONT_DISPLAY, ALIGN_LEFT, THEME_GOLD}, "×%d",
                     craft->ammo);
    }
}

// Bars that grow taller toward the right, lit as far as the speed reaches.
static void draw_speed(Canvas *canvas, Rect area, const CraftFrame *craft) {
    float speed = vec3_length(craft->velocity);
    canvas_slab_fade(canvas, (Rect){area.x + 50, area.y, area.width - 42, area.height - 26},
                     colour_with_alpha(HUD_GROUND, 0), HUD_GROUND);
    Rect bars = rect_cut_bottom(&area, 22);
    float pitch = bars.width / SPEED_BARS;
    for (int i = 0; i < SPEED_BARS; i++) {
        float share = ((float)i + 0.5F) / SPEED_BARS;
        float height = bars.height * lerp(0.25F, 1, square(share));
        Colour lit = share > CRUISING_SHARE ? THEME_HOT : THEME_ACCENT;
        Rect bar = {bars.x + pitch * (float)i + CANVAS_LEAN * height / 2,
                    rect_bottom(bars) - height, pitch - GAUGE_GAP, height};
        canvas_slab(canvas, bar, share < speed / FULL_SCALE_SPEED ? lit : HUD_GROUND);
    }
    TextStyle digits = {58, FONT_DISPLAY, ALIGN_RIGHT, THEME_TEXT, .shadow = true};
    Vec2 end = {rect_right(area) - 58, area.y + 27};
    canvas_textf(canvas, end, digits, "%.0f", (double)(speed * KMH_PER_METRE_PER_SECOND));
    canvas_text(canvas, (Vec2){end.x + 6, end.y + 14}, (TextStyle){TEXT_BODY, FONT_DISPLAY},
                "km/h");
}

// What is acting on the craft, in words, beside the gauges.
static void draw_conditions(const HudPane *pane, const CraftFrame *craft, Rect gauges) {
    TextStyle style = {TEXT_SMALL + 1, FONT_DISPLAY, ALIGN_RIGHT, THEME_ACCENT, .shadow = true};
    Vec2 at = {gauges.x - 14, rect_bottom(gauges) - GAUGE_HEIGHT / 2.0F};
    if (craft->shield > 0) {
        canvas_textf(pane->canvas, at, style, "SHIELD %.0f", (double)ceilf(craft->shield));
    }
    at.y -= GAUGE_HEIGHT + GAUGE_GAP;
    if (craft->boost_energy >= 1 && pane->keys.boost.text[0] != '\0') {
        float width = canvas_key_cap_width(pane->canvas, pane->keys.boost.text);
        canvas_key_cap(pane->canvas, (Vec2){at.x + 6 - width, at.y}, pane->keys.boost.text);
    }
    at.y -= GAUGE_HEIGHT;
    if (craft->slipstream > 0.2F) {
        canvas_text(pane->canvas, at, style, "SLIPSTREAM");
    }
}

void dashboard_draw(const HudPane *pane) {
    const CraftFrame *craft = &pane->frame->craft.items[pane->craft];
    Rect area = {rect_right(pane->area) - HUD_MARGIN - HUD_GAUGES_WIDTH,
                 rect_bottom(pane->area) - HUD_MARGIN - HUD_GAUGES_HEIGHT, HUD_GAUGES_WIDTH,
                 HUD_GAUGES_HEIGHT};
    draw_conditions(pane, craft, area);
    hud_draw_gauge(pane->canvas, rect_cut_bottom(&area, GAUGE_HEIGHT), "HULL", craft->hull,
                   craft->hull < HURT_HULL ? THEME_BAD : THEME_GOOD);
    rect_cut_bottom(&area, GAUGE_GAP);
    hud_draw_gauge(pane->canvas, rect_cut_bottom(&area, GAUGE_HEIGHT), "BOOST", craft->boost_energy,
                   craft->command.boost ? THEME_TEXT : THEME_GOLD);
    rect_cut_bottom(&area, 2 * GAUGE_GAP);
    draw_speed(pane->canvas, area, craft);
    if (craft->item > ITEM_NONE && craft->item < ITEM_KINDS) {
        draw_item(pane, craft);
    }
}
