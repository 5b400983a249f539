// The names, palettes and default oval of track descriptions, and scaling and copying one.
#include "level/track/track_description.h"

#include "base/hash.h"

const char *const TRACK_SHAPE_NAMES[] = {"drawn", "surveyed", NULL};
const char *const TRACK_SPAN_NAMES[] = {"road", "tunnel", "jump", "gap", NULL};
const char *const TRACK_WALLS_NAMES[] = {"both", "left", "right", "none", NULL};
const char *const FEATURE_NAMES[] = {"pad", "bumper", "crate", "pickup", "strip", "sweeper", NULL};
const char *const LANDMARK_NAMES[] = {"ring",    "tower",    "crystal", "dish",
                                      "station", "asteroid", NULL};
const char *const SETTING_NAMES[] = {"auto", "canyon", "city", "ice", "orbit", NULL};

TrackPalette track_palette(int number) {
    // Road, wall, edge, accent, sky, nebula and sun.
    static const unsigned PALETTES[TRACK_PALETTE_COUNT][7] = {
        {0x2a3148, 0x3b4a70, 0x22e0ff, 0xff4fa3, 0x05061a, 0x5a3cc8, 0xfff0dc},
        {0x3a2c2c, 0x5e3a2e, 0xff8a1f, 0x4fd8ff, 0x120404, 0xc23a1e, 0xffd9a8},
        {0x2e2844, 0x4c3a72, 0xff4fd8, 0xffe14a, 0x0c0418, 0x9a2aa8, 0xffe6f4},
        {0x263834, 0x2f5a4c, 0x4dff9a, 0xffb23a, 0x020f0c, 0x14907a, 0xeaffe0},
        {0x38342a, 0x5c5034, 0xffd23a, 0xff5040, 0x0d0906, 0xa8681c, 0xfff4cc},
        {0x2c3c52, 0x54789a, 0xc4f2ff, 0x7a8cff, 0x030a18, 0x2a78c8, 0xe0f0ff},
        {0x2c2c34, 0x48485a, 0xff3b55, 0xf4f4ff, 0x08040c, 0x3848b0, 0xffffff},
        {0x28303c, 0x38506a, 0xb6ff2e, 0xb06cff, 0x040812, 0x2450a0, 0xf4ffe4},
    };
    const unsigned *hex = PALETTES[wrap_int(number, TRACK_PALETTE_COUNT)];
    return (TrackPalette){colour_from_hex(hex[0]), colour_from_hex(hex[1]), colour_from_hex(hex[2]),
                          colour_from_hex(hex[3]), colour_from_hex(hex[4]), colour_from_hex(hex[5]),
                          colour_from_hex(hex[6])};
}

TrackPalette track_palette_for(const char *name) {
    uint64_t hash = hash_bytes(HASH_START, name, strlen(name));
    return track_palette((int)((hash >> 32) % TRACK_PALETTE_COUNT));
}

static float colour_difference(Colour a, Colour b) {
    return vec3_distance((Vec3){a.r, a.g, a.b}, (Vec3){b.r, b.g, b.b});
}

Setting track_setting(const TrackDescription *description) {
    static const Setting BY_PALETTE[TRACK_PALETTE_COUNT] = {
        SETTING_ICE,    SETTING_CANYON, SETTING_CITY,  SETTING_ORBIT,
        SETTING_CANYON, SETTING_ICE,    SETTING_ORBIT, SETTING_CITY};
    if (description->setting != SETTING_AUTO) {
        return description->setting;
    }
    const TrackPoints *road = &description->routes[TRACK_MAIN_ROUTE];
    for (int i = 0; i < road->count; i++) {
        if (road->items[i].grip < 1) {
            return SETTING_ICE;
        }
    }
    Colour nebula = description->palette.nebula;
    int nearest = 0;
    for (int i = 1; i < TRACK_PALETTE_COUNT; i++) {
        if (colour_difference(track_palette(i).nebula, nebula) <
            colour_difference(track_palette(nearest).nebula, nebula)) {
            nearest = i;
        }
    }
    return BY_PALETTE[nearest];
}

TrackDescription track_description_oval(void) {
    static const Vec2 PLAN[] = {{0, 140},  {215, 122},   {340, 0},  {215, -122},
                                {0, -140}, {-215, -122}, {-340, 0}, {-215, 122}};
    const float half_width = 9; // m
    TrackDescription oval = {.name = "New track", .palette = track_palette(0), .route_count = 1};
    for (int i = 0; i < COUNT_OF(PLAN); i++) {
        TrackPoint point = {vec3_from_plan(PLAN[i], 0), half_width, half_width, .grip = 1};
        ARRAY_PUSH(&oval.routes[TRACK_MAIN_ROUTE], point);
    }
    return oval;
}

void track_description_scale(TrackDescription *description, double scale) {
    TrackOrigin origin = description->origin;
    description->origin = (TrackOrigin){origin.x * scale, origin.y * scale, origin.z * scale};
    float factor = (float)scale;
    for (int route = 0; route < description->route_count; route++) {
        for (int i = 0; i < description->routes[route].count; i++) {
            TrackPoint *point = &description->routes[route].items[i];
            point->position = vec3_scale(point->position, factor);
            point->left_width *= factor;
            point->right_width *= factor;
        }
    }
    for (int i = 0; i < description->features.count; i++) {
        description->features.items[i].anchor.offset *= factor;
    }
    for (int i = 0; i < description->landmarks.count; i++) {
        LandmarkDescription *landmark = &description->landmarks.items[i];
        landmark->anchor.offset *= factor;
        landmark->height *= factor;
        landmark->size *= factor;
    }
}

TrackDescription track_description_copy(const TrackDescription *description) {
    TrackDescription copy = *description;
    memset(copy.routes, 0, sizeof copy.routes);
    memset(&copy.features, 0, sizeof copy.features);
    memset(&copy.landmarks, 0, sizeof copy.landmarks);
    for (int route = 0; route < description->route_count; route++) {
        ARRAY_COPY(&copy.routes[route], &description->routes[route]);
    }
    ARRAY_COPY(&copy.features, &description->features);
    ARRAY_COPY(&copy.landmarks, &description->landmarks);
    return copy;
}

void track_description_free(TrackDescription *description) {
    for (int route = 0; route < TRACK_MAX_ROUTES; route++) {
        ARRAY_FREE(&description->routes[route]);
    }
    ARRAY_FREE(&description->features);
    ARRAY_FREE(&description->landmarks);
    description->route_count = 0;
}
