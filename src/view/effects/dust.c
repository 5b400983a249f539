#include "view/effects/dust.h"

#include "base/random.h"

enum { MOTES = 110 };

#define CELL 44.0F            // m; the same motes repeat in every cube of this size.
#define STREAK_TIME 0.05F     // s
#define FAINTEST_SPEED 45.0F  // m/s
#define BRIGHTEST_SPEED 95.0F // m/s

// From the eye to the nearest repeat of a coordinate.
static float nearest_repeat(float coordinate, float eye) {
    return wrap_float(coordinate - eye, CELL) - CELL / 2;
}

void dust_draw(Renderer *renderer, Vec3 velocity) {
    float strength = ramp(vec3_length(velocity), FAINTEST_SPEED, BRIGHTEST_SPEED);
    Vec3 eye = renderer_camera(renderer)->pose.position;
    Random random = random_seeded(1);
    for (int i = 0; i < MOTES && strength > 0; i++) {
        Vec3 home = random_in_ball(&random, 4 * CELL);
        Vec3 offset = {nearest_repeat(home.x, eye.x), nearest_repeat(home.y, eye.y),
                       nearest_repeat(home.z, eye.z)};
        float off_path = vec3_length(vec3_on_plane(offset, vec3_unit(velocity)));
        float fade = ramp(vec3_length(offset), CELL / 2, CELL / 4) * ramp(off_path, 2, 5);
        Vec3 head = vec3_add(eye, offset);
        if (fade > 0 && renderer_sees(renderer, head, 1)) {
            RibbonPoint streak[] = {
                {head, 0.035F, {0.8F, 0.9F, 1, 0.8F * strength * fade}},
                {vec3_add_scaled(head, velocity, STREAK_TIME), 0.035F, {0.8F, 0.9F, 1, 0}}};
            renderer_ribbon(renderer, streak, COUNT_OF(streak));
        }
    }
}
