#include "view/preview.h"

#include "level/track/place.h"
#include "view/things/craft_look.h"
#include "view/track/track_scenery.h"

#define TURNING_RATE 0.6F   // rad/s
#define STAND_RADIUS 2.7F   // m
#define FLIGHT_SPEED 55.0F  // m/s
#define FLIGHT_HEIGHT 48.0F // m
#define FLIGHT_LEAD 170.0F  // m along the road to what the flight looks at

static void draw_stand(Renderer *renderer, Vec3 centre, Colour colour) {
    const Vec3 across = {STAND_RADIUS, 0, 0};
    const Vec3 along = {0, 0, STAND_RADIUS};
    renderer_patch(renderer, centre, across, along, (Glow){colour_with_alpha(colour, 0.45F)});
    renderer_patch(renderer, centre, across, along, (Glow){colour, .hollow = 0.96F});
}

void preview_craft(Renderer *renderer, const Art *art, int craft, int variant, float seconds,
                   Viewport viewport) {
    const Vec3 floor = {0, -0.8F, 0};
    Camera camera = camera_looking_at((Vec3){0, 3.4F, 8.5F}, (Vec3){0, -0.4F, 0}, viewport);
    float narrowness = (float)viewport.height / (float)max_int(viewport.width, 1);
    camera.field_of_view = clamp_float(0.68F * narrowness, 0.42F, 2);
    Environment environment = environment_default();
    environment.background.a = 0;
    environment.shadow_reach = 16;

    float heading = wrap_float(2.3F + TURNING_RATE * seconds, 2 * PI);
    CraftFrame shown = {
        .pose = {{0, 0.05F * sinf(2 * seconds), 0}, quat_from_axis_angle(VEC3_UP, heading)},
        .command.thrust = 0.5F,
        .hull = 1};
    CraftLook look = craft_look(art, craft, variant, seconds);
    renderer_begin(renderer, &camera, &environment);
    craft_look_draw(renderer, &look, &shown);
    draw_stand(renderer, floor, look.livery.flame);
    renderer_end(renderer);
}

// The average of several points along the road, so that the flight rounds off sharp corners.
static Vec3 road_near(const Track *track, float along) {
    const int samples = 7;
    const float spacing = 25; // m
    Vec3 sum = VEC3_ZERO;
    for (int i = -samples / 2; i <= samples / 2; i++) {
        TrackPlace place = track_place_at(track, TRACK_MAIN_ROUTE, along + spacing * (float)i);
        sum = vec3_add(sum, track_section_at(track, place).centre);
    }
    return vec3_scale(sum, 1 / (float)samples);
}

void preview_track(Renderer *renderer, const Scenery *scenery, float seconds, Viewport viewport) {
    const Track *track = track_scenery_track(scenery);
    float along = FLIGHT_SPEED * seconds - FLIGHT_LEAD;
    Vec3 eye = vec3_add_scaled(road_near(track, along), VEC3_UP, FLIGHT_HEIGHT);
    Vec3 target =
        vec3_add_scaled(road_near(track, along + FLIGHT_LEAD), VEC3_UP, FLIGHT_HEIGHT / 3);
    Camera camera = camera_looking_at(eye, target, viewport);
    Environment environment = scenery->environment;
    environment.time = seconds;
    renderer_begin(renderer, &camera, &environment);
    track_scenery_draw(scenery, renderer);
    renderer_end(renderer);
}
