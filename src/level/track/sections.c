// Cross-sections: spacing them evenly along a route, and turning each to face along it.
#include "level/track/bending.h"
#include "level/track/track_build.h"

// ---- The draft

#define WALL_HEIGHT 6.0F     // m
#define MAX_JUMP_SPEED 95.0F // m/s
#define FLIGHT_GRAVITY 22.0F // m/s^2
#define MAX_FLIGHT 400.0F    // m

enum { MIN_STEPS = 8 };

float point_bank(const TrackPoint *point) {
    return point_is_stunt(point) ? 0 : to_radians(point->bank_degrees);
}

float point_curl(const TrackPoint *point) {
    float half_width = max_float(point->left_width + point->right_width, TRACK_MIN_WIDTH) / 2;
    return to_radians(point->pipe_degrees) / half_width;
}

Vec3 point_normal(const TrackPoint *point, Vec3 forward) {
    Vec3 up = vec3_on_plane(point_has_up(point) ? point->up : VEC3_UP, forward);
    return quat_rotate(quat_from_axis_angle(forward, to_radians(point->bank_degrees)),
                       vec3_unit_or(up, vec3_perpendicular(forward)));
}

TrackSection section_of_point(const TrackPoints *points, int index) {
    const TrackPoint *point = &points->items[index];
    return (TrackSection){.centre = point->position,
                          .left_width = point->left_width,
                          .right_width = point->right_width,
                          .bank = point_bank(point),
                          .curl = point_curl(point),
                          .knot = (float)index};
}

float route_step_length(const TrackRoute *route, int index) {
    const TrackSection *from = route_section(route, index);
    Vec3 to = route_section(route, index + 1)->centre;
    return section_is_stunt(from) ? vec3_distance(from->centre, to)
                                  : plan_distance(from->centre, to);
}

static double step_length(const TrackRoute *route, int index) {
    return (double)route_step_length(route, index);
}

void route_resample(TrackRoute *route) {
    double sum = 0;
    for (int i = 0; i < route_step_count(route); i++) {
        sum += step_length(route, i);
    }
    float length = (float)sum; // m in plan
    int steps = max_int((int)ceilf(length / TRACK_SECTION_SPACING), MIN_STEPS);
    TrackRoute even = {.closed = route->closed, .point_count = route->point_count};
    int index = 0;
    double passed = 0; // m before section `index`
    for (int i = 0; i < steps; i++) {
        double wanted = (double)length * i / steps;
        while (index < route_step_count(route) - 1 &&
               passed + step_length(route, index) <= wanted) {
            passed += step_length(route, index++);
        }
        double t = (wanted - passed) / fmax(step_length(route, index), (double)SHORTEST_DIRECTION);
        ARRAY_PUSH(&even.sections, route_blend(route, index, (float)fmin(t, 1)));
    }
    if (!route->closed) {
        ARRAY_PUSH(&even.sections, ARRAY_LAST(&route->sections));
    }
    ARRAY_FREE(&route->sections);
    *route = even;
}

float curvature_about(Vec3 vertical, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 x = vec3_perpendicular(vertical);
    Vec3 y = vec3_cross(x, vertical);
    Vec3 in = vec3_sub(a, b);
    Vec3 out = vec3_sub(c, b);
    return curvature_through((Vec2){vec3_dot(in, x), vec3_dot(in, y)}, (Vec2){0, 0},
                             (Vec2){vec3_dot(out, x), vec3_dot(out, y)});
}

void route_aim(TrackRoute *route) {
    for (int i = 0; i < route->sections.count; i++) {
        TrackSection *section = &route->sections.items[i];
        Vec3 before = route_section(route, i - 1)->centre;
        Vec3 after = route_section(route, i + 1)->centre;
        if (section_is_stunt(section)) {
            Vec3 way = vec3_unit_or(vec3_sub(after, before), VEC3_FORWARD);
            section->up = vec3_unit_or(vec3_on_plane(section->up, way), vec3_perpendicular(way));
            section->magnetism = 1;
        }
        Vec3 vertical = section_vertical(section);
        section->forward = vec3_unit_or(level_between(section, before, after), VEC3_FORWARD);
        section->right = vec3_cross(section->forward, vertical);
        section->curvature = curvature_about(vertical, before, section->centre, after);
    }
}

// ---- The finished sections

#define STUNT_WALL_HEIGHT 4.0F // m
#define FIELD_FADE 30.0F       // m of ordinary road over which a stunt's hold on a craft fades

static void place_edges(TrackSection *section) {
    section->left_edge = section_point(section, -section->left_width).position;
    section->right_edge = section_point(section, section->right_width).position;
}

// Pitches a level section to follow the road's slope, and rolls it by its banking.
static void tilt(TrackSection *section, Vec3 before, Vec3 after) {
    float slope =
        (after.y - before.y) / max_float(plan_distance(before, after), SHORTEST_DIRECTION);
    section->forward = vec3_unit(vec3_add_scaled(section->forward, VEC3_UP, slope));
    Vec3 unbanked_up = vec3_cross(section->right, section->forward);
    section->right = vec3_add_scaled(vec3_scale(section->right, trig_cos(section->bank)),
                                     unbanked_up, -trig_sin(section->bank));
    section->up = vec3_cross(section->right, section->forward);
}

// A stunt has its frame already, unless a bridge has since moved its centre.
static void finish_frame(TrackSection *section, Vec3 before, Vec3 after) {
    if (section_is_stunt(section)) {
        section->forward = vec3_unit_or(vec3_sub(after, before), section->forward);
        section->right = vec3_unit_or(vec3_cross(section->forward, section->up), section->right);
        section->up = vec3_cross(section->right, section->forward);
    } else {
        tilt(section, before, after);
    }
    section->left_width /= trig_cos(section->bank);
    section->right_width /= trig_cos(section->bank);
    place_edges(section);
}

static bool advances(Vec3 from, Vec3 to, const TrackSection *section) {
    const float least = 0.1F; // m
    return vec3_dot(vec3_sub(to, from), vec3_cross(section_vertical(section), section->right)) >
           least;
}

// Banking on a slope skews a section in plan, which in a hairpin can fold an edge that was trimmed.
static void unfold(TrackSection *from, TrackSection *to) {
    const int max_tries = 40;
    const float shrinkage = 0.95F;
    bool is_folded = true;
    for (int try = 0; try < max_tries && is_folded; try++) {
        float left = advances(from->left_edge, to->left_edge, from) ? 1 : shrinkage;
        float right = advances(from->right_edge, to->right_edge, from) ? 1 : shrinkage;
        from->left_width *= left;
        to->left_width *= left;
        from->right_width *= right;
        to->right_width *= right;
        place_edges(from);
        place_edges(to);
        is_folded = left < 1 || right < 1;
    }
}

static const TrackPoint *point_before(const TrackPoints *points, const TrackSection *section) {
    return &points->items[clamp_int((int)section->knot, 0, points->count - 1)];
}

static unsigned edge_flags(TrackWalls walls) {
    bool has_left = walls == WALLS_BOTH || walls == WALLS_LEFT;
    bool has_right = walls == WALLS_BOTH || walls == WALLS_RIGHT;
    return (has_left ? SECTION_LEFT_WALL : SECTION_OPEN_LEFT) |
           (has_right ? SECTION_RIGHT_WALL : SECTION_OPEN_RIGHT);
}

// The walls of a half-pipe lean inward, and stop short of its axis.
static float wall_height_for(const TrackSection *section, const TrackPoint *point) {
    float height = point->span == SPAN_TUNNEL  ? TRACK_TUNNEL_HEIGHT
                   : section_is_stunt(section) ? STUNT_WALL_HEIGHT
                                               : WALL_HEIGHT;
    return height / max_float(2 * height * section->curl, 1);
}

static void surface(TrackSection *section, const TrackPoint *point) {
    section->grip = point->grip;
    section->wall_height = wall_height_for(section, point);
    section->flags |= edge_flags(point->span == SPAN_TUNNEL ? WALLS_BOTH : point->walls);
    section->flags |= point->span == SPAN_TUNNEL ? SECTION_TUNNEL : 0U;
    section->flags |= point->span == SPAN_GAP ? SECTION_GAP | SECTION_FLIGHT : 0U;
}

// Gravity swings from the world's to the road's on the way into a stunt, and back on the way out.
static void fade_magnetism(TrackRoute *route, int direction) {
    int count = route->sections.count;
    for (int step = 0; step < 2 * count; step++) {
        int index = wrap_int(direction * step, count);
        float faded =
            route_section(route, index - direction)->magnetism - TRACK_SECTION_SPACING / FIELD_FADE;
        route->sections.items[index].magnetism =
            max_float(route->sections.items[index].magnetism, faded);
    }
}

// y = y0 + slope d - g (d / v)^2 / 2
float route_flight_height(const TrackRoute *route, int lip, int steps, float speed) {
    Vec3 ramp_foot = route_section(route, lip - 2)->centre;
    Vec3 ramp_top = route_section(route, lip - 1)->centre;
    float slope = (ramp_top.y - ramp_foot.y) / TRACK_SECTION_SPACING;
    float flown = (float)(steps + 1) * TRACK_SECTION_SPACING;
    return ramp_top.y + slope * flown - FLIGHT_GRAVITY * square(flown / speed) / 2;
}

// Follows the fastest craft from a lip until it lands, and raises the walls to hold it in.
static void mark_flight(TrackRoute *route, int lip) {
    for (int step = 0; (float)step * TRACK_SECTION_SPACING < MAX_FLIGHT; step++) {
        TrackSection *section = &route->sections.items[route_index(route, lip + step)];
        float clearance = route_flight_height(route, lip, step, MAX_JUMP_SPEED) - section->centre.y;
        if (step > 1 && (clearance < 0 || section_is_stunt(section))) {
            return;
        }
        section->flags |= SECTION_FLIGHT;
        if ((section->flags & (SECTION_TUNNEL | SECTION_STUNT)) == 0) {
            section->wall_height = max_float(section->wall_height, 2 * WALL_HEIGHT + clearance);
        }
    }
}

static void mark_flights(TrackRoute *route, const TrackPoints *points) {
    for (int i = 0; i < route->sections.count; i++) {
        const TrackPoint *point = point_before(points, route_section(route, i));
        const TrackPoint *next = point_before(points, route_section(route, i + 1));
        if (next != point && (next->span == SPAN_JUMP || next->span == SPAN_GAP)) {
            mark_flight(route, i);
        }
    }
}

void route_frame(TrackRoute *route, const TrackPoints *points) {
    double along = 0;
    for (int i = 0; i < route->sections.count; i++) {
        TrackSection *section = &route->sections.items[i];
        Vec3 next = route_section(route, i + 1)->centre;
        finish_frame(section, route_section(route, i - 1)->centre, next);
        surface(section, point_before(points, section));
        section->along = section->lap_distance = (float)along;
        along += (double)vec3_distance(section->centre, next);
    }
    route->length = (float)along;
    for (int i = 0; i < route_step_count(route); i++) {
        unfold(&route->sections.items[i], &route->sections.items[route_index(route, i + 1)]);
    }
    mark_flights(route, points);
    fade_magnetism(route, 1);
    fade_magnetism(route, -1);
}
