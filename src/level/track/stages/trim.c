// Keeps each edge to its own ground. Grow a circle that touches the centre line at one section,
// until it meets the centre line again: beyond its middle, the ground is nearer to another section.
// In a hairpin that circle is the bend itself; between two close stretches it spans the gap.
#include "level/track/plan.h"
#include "level/track/stages/stages.h"

#define USABLE_SHARE 0.9F   // Of the circle's radius; the rest leaves room for walls.
#define STEEPEST_TAPER 0.3F // m of width for each metre of road

// A road that passes well above or below takes no ground, and nor does one that crosses.
static bool competes(const TrackRoute *route, int index, int other) {
    const float spare_headroom = 1; // m, for banking
    const TrackSection *a = route_section(route, index);
    const TrackSection *b = route_section(route, other);
    bool passes = fabsf(a->centre.y - b->centre.y) > TRACK_LEAST_HEADROOM + spare_headroom ||
                  (a->flags & b->flags & SECTION_CROSSING) != 0;
    return !passes || !route_stretches_differ(route, index, other);
}

// The circle that passes through a point d away, of which s is sideways, has r = d^2 / 2s.
static void yield_ground(TrackSection *section, Vec3 rival) {
    Vec2 apart = plan_between(section->centre, rival);
    float sideways = vec2_dot(apart, vec3_to_plan(section->right));
    float *width = sideways > 0 ? &section->right_width : &section->left_width;
    if (sideways != 0) {
        *width = min_float(*width, USABLE_SHARE * vec2_dot(apart, apart) / (2 * fabsf(sideways)));
    }
}

static void trim_section(TrackRoute *route, int index) {
    TrackSection *section = &route->sections.items[index];
    float reach = 2 * max_float(section->left_width, section->right_width) / USABLE_SHARE;
    for (int other = route_next_within(route, section->centre, reach, 0);
         other < route->sections.count;
         other = route_next_within(route, section->centre, reach, other + 1)) {
        if (competes(route, index, other)) {
            yield_ground(section, route->sections.items[other].centre);
        }
    }
}

// A sudden change of width would be a wall across the road: it becomes a taper.
static void taper(TrackRoute *route, int direction) {
    const float most_growth = STEEPEST_TAPER * TRACK_SECTION_SPACING;
    int count = route->sections.count;
    for (int step = 0; step < 2 * count; step++) {
        int index = wrap_int(direction * step, count);
        TrackSection *section = &route->sections.items[index];
        const TrackSection *previous = route_section(route, index - direction);
        section->left_width = min_float(section->left_width, previous->left_width + most_growth);
        section->right_width = min_float(section->right_width, previous->right_width + most_growth);
    }
}

void route_trim(TrackRoute *route) {
    for (int i = 0; i < route->sections.count; i++) {
        trim_section(route, i);
    }
    taper(route, 1);
    taper(route, -1);
}
