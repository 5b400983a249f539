#include "view/effects/trail.h"

#include "game/clock.h"

#define TRAIL_TIME ((float)((TRAIL_LENGTH - 1) * TICKS_PER_TRAIL_MARK) / TICKS_PER_SECOND) // s
#define LONGEST_STEP 8.0F     // m between two marks
#define THINNEST_ANGLE 0.003F // rad; so that a rival far ahead can still be picked out
#define TRAIL_RANGE 300.0F    // m
#define FULL_SPEED 45.0F      // m/s from which a trail is at its brightest

static TrailMark mark_of(const CraftFrame *craft, float time) {
    float pace = ramp(vec3_length(craft->velocity), 0, FULL_SPEED);
    return (TrailMark){craft->pose, time, craft->absent ? 0 : craft_burn(craft) * pace};
}

void trail_extend(Trail *trail, const CraftFrame *craft, float time) {
    if (vec3_distance(trail->marks[0].pose.position, craft->pose.position) > LONGEST_STEP) {
        trail->count = 0;
    }
    trail->count = min_int(trail->count + 1, TRAIL_LENGTH);
    COPY_ITEMS(trail->marks + 1, trail->marks, trail->count - 1);
    trail->marks[0] = mark_of(craft, time);
}

static RibbonPoint point_of(TrailMark mark, Nozzle nozzle, const CraftLook *look, Vec3 eye) {
    Vec3 position = transform_to_world(mark.pose, nozzle.position);
    float left = ramp(look->time - mark.time, TRAIL_TIME, 0);
    float distance = vec3_distance(position, eye);
    float clear_of_eye = ramp(distance, 2, 9);
    float strength = min_float(0.75F * mark.strength, 1) * left * clear_of_eye;
    float half_width = nozzle.radius * (0.7F + 0.8F * left) + THINNEST_ANGLE * distance;
    return (RibbonPoint){position, half_width, colour_with_alpha(look->livery.flame, strength)};
}

void trail_draw(const Trail *trail, Renderer *renderer, const CraftLook *look,
                const CraftFrame *craft) {
    Vec3 eye = renderer_camera(renderer)->pose.position;
    bool joined = vec3_distance(trail->marks[0].pose.position, craft->pose.position) < LONGEST_STEP;
    if (!joined || vec3_distance(craft->pose.position, eye) > TRAIL_RANGE) {
        return;
    }
    for (int engine = 0; engine < look->art->nozzle_count; engine++) {
        Nozzle nozzle = look->art->nozzles[engine];
        RibbonPoint points[TRAIL_LENGTH + 1] = {
            point_of(mark_of(craft, look->time), nozzle, look, eye)};
        int count = 1;
        // A blended frame is a little older than the last tick, and so than the newest mark.
        for (int i = 0; i < trail->count; i++) {
            if (trail->marks[i].time < look->time) {
                points[count++] = point_of(trail->marks[i], nozzle, look, eye);
            }
        }
        renderer_ribbon(renderer, points, count);
    }
}
