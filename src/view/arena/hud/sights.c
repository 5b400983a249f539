// The gun's sight, and pointers to what the camera cannot show.
#include "view/arena/colours.h"
#include "view/arena/hud/arena_hud.h"

static const float SIGHT_DISTANCE = 45; // m ahead of the nose
static const float THREAT_RANGE = 55;   // m
static const float DIAL_SHARE = 0.3F;   // Of the pane's height: how far out the pointers stand.

static void draw_crosshair(const HudPane *pane, const CraftFrame *craft) {
    Vec3 nose = vec3_unit(vec3_on_plane(quat_rotate(craft->pose.rotation, VEC3_FORWARD), VEC3_UP));
    Vec2 at;
    if (!hud_project(pane, vec3_add_scaled(craft->pose.position, nose, SIGHT_DISTANCE), &at)) {
        return;
    }
    Colour colour = colour_with_alpha(THEME_TEXT, 0.7F);
    for (int side = -1; side <= 1; side += 2) {
        float out = (float)side;
        const Vec2 bracket[] = {
            {at.x + 20 * out, at.y - 10}, {at.x + 28 * out, at.y}, {at.x + 20 * out, at.y + 10}};
        canvas_polyline(pane->canvas, bracket, COUNT_OF(bracket), 2, colour);
    }
    canvas_disc(pane->canvas, at, 2, colour);
}

// On a dial whose top is straight ahead. It swells and brightens as an attack comes.
static void draw_threat(const HudPane *pane, const CraftFrame *craft, Vec3 threat, float urgency) {
    Vec3 offset = vec3_sub(threat, craft->pose.position);
    Vec2 shown;
    if (vec3_length(offset) > THREAT_RANGE || hud_project(pane, threat, &shown)) {
        return;
    }
    Vec2 way = vec2_unit(
        vec3_to_plan(quat_unrotate(pane->camera.pose.rotation, vec3_on_plane(offset, VEC3_UP))));
    Vec2 at = vec2_add_scaled(rect_centre(pane->area), (Vec2){1.5F * way.x, 1.35F * way.y},
                              DIAL_SHARE * pane->area.height);
    canvas_pointer(pane->canvas, at, vec2_scale(way, 11 + 10 * urgency),
                   colour_with_alpha(ALERT_ENEMY_COLOUR, 0.65F + 0.35F * urgency));
}

void arena_sights_draw(const HudPane *pane) {
    const GameFrame *frame = pane->frame;
    const CraftFrame *craft = &frame->craft.items[pane->craft];
    if (frame->mode == MODE_SURVIVAL || craft->item == ITEM_GUN || craft->item == ITEM_MISSILE) {
        draw_crosshair(pane, craft);
    }
    for (int i = 0; i < frame->objects.count; i++) {
        const ObjectFrame *object = &frame->objects.items[i];
        if (object->kind == OBJECT_ENEMY && (object->variant & MARK_ALERT)) {
            draw_threat(pane, craft, object->pose.position,
                        object->variant & MARK_AIRBORNE ? 1 : object->pulse);
        }
    }
    for (int id = 0; id < frame->craft.count && frame->mode == MODE_BATTLE; id++) {
        const CraftFrame *rival = &frame->craft.items[id];
        if (id != pane->craft && rival->hull > 0 && !rival->absent) {
            draw_threat(pane, craft, rival->pose.position, rival->command.fire ? 1 : 0);
        }
    }
}
