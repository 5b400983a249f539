// Chooses a track's style, and gives the colours, light and weather that go with it.
#include "view/race/setting.h"

#define PALETTE_FRACTION 0.2F // Of a road's or a wall's colour that is the track's own.
#define SHADOW_DISTANCE 90.0F // m
#define WEATHER_BOX 44.0F     // m along each edge

const SettingStyle *setting_style(const Track *track) {
    static const SettingStyle *const STYLES[SETTING_COUNT] = {[SETTING_CANYON] = &CANYON_STYLE,
                                                              [SETTING_CITY] = &CITY_STYLE,
                                                              [SETTING_ICE] = &ICE_MOON_STYLE,
                                                              [SETTING_ORBIT] =
                                                                  &ORBITAL_YARD_STYLE};
    return STYLES[track_setting(&track->description)];
}

TrackPalette setting_palette(const Track *track) {
    const SettingStyle *style = setting_style(track);
    TrackPalette palette = track->description.palette;
    palette.road = colour_lerp(colour_from_hex(style->road_colour), palette.road, PALETTE_FRACTION);
    palette.wall = colour_lerp(colour_from_hex(style->wall_colour), palette.wall, PALETTE_FRACTION);
    return palette;
}

Environment setting_environment(const SettingStyle *style, const SkyDescription *sky) {
    return (Environment){.toward_sun = vec3_unit(sky->toward_sun),
                         .sun = colour_scale(sky->sun, style->sunlight),
                         .light_from_above = style->light_from_above,
                         .light_from_below = style->light_from_below,
                         .fog = sky->haze,
                         .fog_distance = style->fog_distance,
                         .fog_end = style->view_range,
                         .background = sky->space,
                         .shadow_distance = SHADOW_DISTANCE};
}

// The drops fill all space in a pattern that repeats, and the copy of each that is nearest to a
// point ahead of the camera is drawn. So they keep their places as the camera rushes through them.
static Vec3 nearest_copy(Vec3 drop, Vec3 middle) {
    Vec3 apart = vec3_sub(drop, middle);
    return vec3_add(middle,
                    (Vec3){remainderf(apart.x, WEATHER_BOX), remainderf(apart.y, WEATHER_BOX),
                           remainderf(apart.z, WEATHER_BOX)});
}

void weather_draw(const Weather *weather, Renderer *renderer, float time) {
    const float fade_start = 2, fade_end = 6; // m from the eye; a nearer drop would fill the view.
    Transform eye = renderer_camera(renderer)->pose;
    Vec3 middle = transform_to_world(eye, vec3_scale(VEC3_FORWARD, WEATHER_BOX / 2));
    Random random = random_seeded(0);
    for (int i = 0; i < weather->count; i++) {
        Vec3 start = random_in_ball(&random, 4 * WEATHER_BOX);
        Vec3 drop = nearest_copy(vec3_add_scaled(start, weather->velocity, time), middle);
        Colour colour = weather->colour;
        colour.a *= ramp(vec3_distance(drop, eye.position), fade_start, fade_end);
        if (weather->streak > 0) {
            Vec3 tail = vec3_add_scaled(drop, weather->velocity, -weather->streak);
            const RibbonPoint ends[] = {{drop, weather->radius, colour},
                                        {tail, weather->radius, colour_with_alpha(colour, 0)}};
            renderer_ribbon(renderer, ends, COUNT_OF(ends));
        } else {
            renderer_sprite(renderer, drop, weather->radius, (Glow){colour, .hardness = 0.4F});
        }
    }
}
