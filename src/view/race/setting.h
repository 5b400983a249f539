// What makes each setting a place of its own: its sky, its road and what stands round the road.
#pragma once

#include "view/race/tile.h"

// Rain or snow, in a box that goes with the camera.
typedef struct Weather {
    int count;
    Vec3 velocity; // m/s
    float radius;  // m
    float streak;  // s of its fall that one drop is drawn over; 0 for a round flake
    Colour colour;
} Weather;

struct SettingStyle {
    // The sky is laid out round `forward`, the first way that a player faces.
    SkyDescription (*sky)(const TrackPalette *palette, uint64_t seed, Vec3 forward);
    float sunlight; // The fraction of the sun's colour that lights the scene.
    Colour light_from_above, light_from_below;
    float fog_distance; // m at which fog is about half of a colour
    float view_range;   // m at which it has hidden the scenery
    Weather weather;

    Surface road_surface, wall_surface;
    unsigned road_colour, wall_colour; // The track's own palette tints these.
    bool has_lit_arches;

    // A mast whose foot is `offset` metres to the right of the builder's pose, which is in the
    // middle of the road. It returns its lamp, in that frame; one with no radius is not drawn.
    Lamp (*add_mast)(MeshBuilder *builder, float offset, const TrackPalette *palette);

    // Metres above the level of the road nearby. NULL where there is no ground.
    float (*ground_height)(GroundPoint point);
    Rock ground;

    // What stands by one section of a road, and what stands anywhere else in a tile.
    void (*add_roadside)(Tile *tile, const TrackSection *section, int index);
    void (*add_scatter)(Tile *tile);
};

extern const SettingStyle CANYON_STYLE, CITY_STYLE, ICE_MOON_STYLE, ORBITAL_YARD_STYLE;

const SettingStyle *setting_style(const Track *track);

// The track's palette, with the setting's colours mixed into its road and walls.
TrackPalette setting_palette(const Track *track);

// Light and fog under the setting's sky. The caller bakes the sky, and sets it in the result.
Environment setting_environment(const SettingStyle *style, const SkyDescription *sky);

// Queues the rain or snow round the renderer's camera.
void weather_draw(const Weather *weather, Renderer *renderer, float time);
