// The whole of a usual arena, or the part of a larger one that is round the craft.
#include "ai/upkeep/need.h"
#include "view/arena/colours.h"
#include "view/arena/hud/arena_hud.h"
#include "view/hud/parts.h"
#include "view/things/object_look.h"

static const float WIDEST_VIEW = 135;  // m from the middle of the map to its edge
static const float ENLARGEMENT = 1.2F; // A level has more to show than a circuit's outline.

typedef struct Minimap {
    Canvas *canvas;
    Rect area;
    Vec2 centre; // m
    float scale; // Canvas units for each metre.
} Minimap;

static Vec2 place_on(const Minimap *map, Vec3 place) {
    return vec2_add_scaled(rect_centre(map->area), vec2_sub(vec3_to_plan(place), map->centre),
                           map->scale);
}

static void draw_box(const Minimap *map, Aabb box, Colour colour) {
    Vec3 size = vec3_scale(aabb_size(box), map->scale);
    Rect shown =
        rect_intersection(rect_around(place_on(map, aabb_centre(box)), size.x, size.z), map->area);
    if (shown.width > 0 && shown.height > 0) {
        canvas_rect(map->canvas, shown, colour);
    }
}

static void draw_level(const Minimap *map, const Arena *arena) {
    canvas_rect(map->canvas, map->area, colour_with_alpha(THEME_INK, 0.8F));
    for (int room = 0; room < arena->plan.rooms.count; room++) {
        Aabb bounds = arena_room_bounds(arena, room);
        draw_box(map, bounds, colour_with_alpha(room_colour(room), 0.13F));
        Vec2 label = place_on(map, aabb_centre(bounds));
        if (rect_contains(map->area, label)) {
            canvas_text(map->canvas, label,
                        (TextStyle){TEXT_LARGE, FONT_DISPLAY, ALIGN_CENTRE,
                                    colour_with_alpha(room_colour(room), 0.4F)},
                        room_name(room).text);
        }
    }
    for (int i = 0; i < arena->spots[SPOT_SHELTER].count; i++) {
        draw_box(map, arena_roof(&arena->spots[SPOT_SHELTER].items[i]),
                 colour_with_alpha(THEME_DIM, 0.4F));
    }
    for (int i = 0; i < arena->bars.count; i++) {
        draw_box(map, arena->bars.items[i], THEME_DIM);
    }
    for (int i = 0; i < arena->spots[SPOT_HAZARD].count; i++) {
        const Spot *hazard = &arena->spots[SPOT_HAZARD].items[i];
        canvas_ring(map->canvas, place_on(map, hazard->position), hazard->radius * map->scale, 1,
                    colour_with_alpha(ailment_colour((int)hazard_ailment(i)), 0.6F));
    }
}

// Only the cures that the craft has need of are shown, each by its first letter.
static void draw_supply(const Minimap *map, const ObjectFrame *supply, const CraftFrame *craft) {
    int ailment = wrap_int(supply->variant, AILMENTS);
    if (need_stage(craft->gauges[GAUGE_NEEDS + ailment]) > 0) {
        Vec2 at = place_on(map, supply->pose.position);
        canvas_rect(map->canvas, rect_around(at, 11, 11), ailment_colour(ailment));
        canvas_textf(map->canvas, at, (TextStyle){10, FONT_BOLD, ALIGN_CENTRE, THEME_INK}, "%.1s",
                     AILMENT_LOOKS[ailment].cure);
    }
}

// Each sort of thing has its own shape as well as its own colour.
static void draw_object(const Minimap *map, const ObjectFrame *object, const CraftFrame *craft) {
    Vec2 at = place_on(map, object->pose.position);
    if (object->kind == OBJECT_ENEMY && (object->variant & MARK_KIND) == ENEMY_HUNTER) {
        Vec2 nose = vec2_unit(vec3_to_plan(quat_rotate(object->pose.rotation, VEC3_FORWARD)));
        canvas_pointer(map->canvas, at, vec2_scale(nose, 6), THEME_HOT);
    } else if (object->kind == OBJECT_ENEMY) {
        canvas_disc(map->canvas, at, 1.6F + 0.4F * object->size.x, ALERT_ENEMY_COLOUR);
    } else if (object->pulse > 0) {
        return;
    } else if (object->kind == OBJECT_REPAIR_PAD) {
        canvas_rect(map->canvas, rect_around(at, 9, 3), THEME_TEXT);
        canvas_rect(map->canvas, rect_around(at, 3, 9), THEME_TEXT);
    } else if (object->kind == OBJECT_PICK_UP) {
        const Vec2 diamond[] = {
            {at.x - 3, at.y}, {at.x, at.y - 4}, {at.x + 3, at.y}, {at.x, at.y + 4}};
        canvas_polygon(map->canvas, diamond, COUNT_OF(diamond), PICK_UP_COLOUR);
    } else if (object->kind == OBJECT_SUPPLY) {
        draw_supply(map, object, craft);
    }
}

static Minimap minimap_for(const HudPane *pane, const Arena *arena) {
    Rect corner = hud_map_area(pane);
    float edge = corner.width * (pane->compact ? 1 : ENLARGEMENT);
    float view = min_float(arena->half_span + ARENA_WALL_THICKNESS / 2, WIDEST_VIEW);
    float play = arena->half_span + ARENA_WALL_THICKNESS / 2 - view;
    Vec3 craft = pane->frame->craft.items[pane->craft].pose.position;
    return (Minimap){pane->canvas,
                     {corner.x, rect_bottom(corner) - edge, edge, edge},
                     {clamp_float(craft.x, -play, play), clamp_float(craft.z, -play, play)},
                     edge / (2 * view)};
}

// The pane's own craft comes last, so that nothing covers it.
void arena_map_draw(const HudPane *pane, const Arena *arena) {
    const GameFrame *frame = pane->frame;
    Minimap map = minimap_for(pane, arena);
    Rect clip = canvas_clip(pane->canvas, rect_intersection(map.area, pane->area));
    draw_level(&map, arena);
    for (int i = 0; i < frame->objects.count; i++) {
        draw_object(&map, &frame->objects.items[i], &frame->craft.items[pane->craft]);
    }
    for (int i = frame->craft.count; i > 0; i--) {
        int id = (pane->craft + frame->craft.count + 1 - i) % frame->craft.count;
        const CraftFrame *craft = &frame->craft.items[id];
        if (!craft->absent && (craft->hull > 0 || id == pane->craft)) {
            hud_draw_map_marker(pane, id, place_on(&map, craft->pose.position),
                                vec3_to_plan(quat_rotate(craft->pose.rotation, VEC3_FORWARD)));
        }
    }
    canvas_clip(pane->canvas, clip);
}
