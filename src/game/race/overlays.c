// What --debug draws of a race, in the neighbourhood of the first craft.
#include "ai/debug.h"
#include "game/race/race_state.h"
#include "nav/debug.h"

#define NEIGHBOURHOOD 120.0F // m
#define LIFT 0.1F            // m above the road, so that it does not hide the lines.

#define SLIGHT_LOSS 0.5F // m/s from one section to the next that does not count as braking.

enum { PLANNED_SECTIONS = 20 };
enum { GAINING_COLOUR = 0x40ff60, BRAKING_COLOUR = 0xff4030, SIDE_LINE_COLOUR = 0x506080 };

static const unsigned STATE_COLOURS[STATE_COUNT] = {
    [STATE_RACE] = 0xffffff,   [STATE_OVERTAKE] = 0x40ff70, [STATE_DEFEND] = 0x4090ff,
    [STATE_EVADE] = 0xffe040,  [STATE_COLLECT] = 0x40ffff,  [STATE_ATTACK] = 0xff4040,
    [STATE_RECOVER] = 0xff60ff};

static void draw_lane_step(const Course *course, int route, int section, float lane, Colour colour,
                           DebugLines *lines) {
    Vec3 from = course_lane_point(course, route, section, lane);
    Vec3 to = course_lane_point(course, route, section + 1, lane);
    debug_line(lines, vec3_add_scaled(from, VEC3_UP, LIFT), vec3_add_scaled(to, VEC3_UP, LIFT),
               colour);
}

// The racing line is green where the first craft would gain speed, and red where it would brake.
static void draw_lines(const Race *race, DebugLines *lines) {
    const Course *course = &race->course;
    const SpeedProfile *profile = course_ideal_profile(course, race->engine->craft[0].variant);
    for (int route = 0; route < race->track->route_count; route++) {
        const TrackRoute *road = &race->track->routes[route];
        const float *speeds = profile->speeds[route].items;
        for (int i = 0; i < route_step_count(road); i++) {
            bool brakes = speeds[route_index(road, i + 1)] < speeds[i] - SLIGHT_LOSS;
            Colour pace = colour_from_hex(brakes ? BRAKING_COLOUR : GAINING_COLOUR);
            draw_lane_step(course, route, i, 0, pace, lines);
            draw_lane_step(course, route, i, -1, colour_from_hex(SIDE_LINE_COLOUR), lines);
            draw_lane_step(course, route, i, 1, colour_from_hex(SIDE_LINE_COLOUR), lines);
        }
    }
}

// What each driver sees, and the lane that it has chosen in the colour of its state.
static void draw_minds(const Race *race, DebugLines *lines) {
    for (int id = 0; id < min_int(race->engine->craft_count, race->drivers.bodies.count); id++) {
        const Driver *driver = &race->drivers.list[id];
        if (race->drivers.bodies.items[id].senses == NULL) {
            continue;
        }
        ai_debug_perception(&race->drivers.bodies.items[id], lines);
        for (int i = 0; i < PLANNED_SECTIONS; i++) {
            draw_lane_step(&race->course, driver->place.route, driver->place.section + i,
                           driver->plan.lane, colour_from_hex(STATE_COLOURS[driver->machine.state]),
                           lines);
        }
    }
}

void race_debug_lines(const Match *match, unsigned overlays, DebugLines *lines) {
    const Race *race = (const Race *)match;
    Vec3 centre = race->engine->craft[0].motion.pose.position;
    Aabb region = aabb_grow((Aabb){centre, centre}, NEIGHBOURHOOD);
    engine_debug_lines(race->engine, overlays, region, lines);
    if (overlays & OVERLAY_NAVMESH) {
        nav_draw_mesh(race->road_objects.navmesh, centre, NEIGHBOURHOOD, lines);
    }
    if (overlays & OVERLAY_LINE) {
        draw_lines(race, lines);
    }
    if (overlays & OVERLAY_MINDS) {
        draw_minds(race, lines);
    }
}
