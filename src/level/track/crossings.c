// Where stretches of road meet: crossings, and edges that must be trimmed.
#include "level/track/track_build.h"

// ---- Crossings
// Where one road passes over another, or runs into it.

#define VERGE 2.0F      // m beyond its edge that still counts as under a road
#define DECK_DEPTH 1.5F // m kept free under a bridge's surface

bool route_stretches_differ(const TrackRoute *route, int a, int b) {
    int steps = abs(a - b);
    if (route->closed) {
        steps = min_int(steps, route->sections.count - steps);
    }
    float widths = section_width(route_section(route, a)) + section_width(route_section(route, b));
    return (float)steps * TRACK_SECTION_SPACING > widths + 2 * VERGE;
}

// Two segments cross when the ends of each lie on opposite sides of the other.
static bool steps_cross(const TrackRoute *route, int first, int second) {
    const float upright = 0.5F; // A road on its side or its back has no plan to speak of.
    if (section_vertical(route_section(route, first)).y < upright ||
        section_vertical(route_section(route, second)).y < upright) {
        return false;
    }
    Vec3 a = route_section(route, first)->centre;
    Vec3 b = route_section(route, first + 1)->centre;
    Vec3 c = route_section(route, second)->centre;
    Vec3 d = route_section(route, second + 1)->centre;
    return plan_is_to_right(c, a, b) != plan_is_to_right(d, a, b) &&
           plan_is_to_right(a, c, d) != plan_is_to_right(b, c, d);
}

float section_overlap_reach(const TrackSection *section) {
    return 2 * max_float(section->left_width, section->right_width) + VERGE;
}

static bool is_near_another_stretch(const TrackRoute *route, int index) {
    Vec3 centre = route->sections.items[index].centre;
    float reach = section_overlap_reach(&route->sections.items[index]);
    int other = route_next_within(route, centre, reach, 0);
    while (other < route->sections.count && !route_stretches_differ(route, index, other)) {
        other = route_next_within(route, centre, reach, other + 1);
    }
    return other < route->sections.count;
}

// Flags sections from a crossing outward, until the two roads have parted.
static void flag_approach(TrackRoute *route, int index, int direction) {
    route->sections.items[index].flags |= SECTION_CROSSING;
    index = route_index(route, index + direction);
    while ((route->sections.items[index].flags & SECTION_CROSSING) == 0 &&
           is_near_another_stretch(route, index)) {
        route->sections.items[index].flags |= SECTION_CROSSING;
        index = route_index(route, index + direction);
    }
}

// Where the roads meet exactly at a section, rounding may find one crossing on two steps.
static bool is_repeat(const Crossings *crossings, Crossing crossing, int count) {
    for (int i = 0; i < crossings->count; i++) {
        Crossing known = crossings->items[i];
        bool same =
            abs(known.first - crossing.first) <= 1 && abs(known.second - crossing.second) <= 1;
        bool same_over_start_line = known.first == 0 && crossing.second == count - 1 &&
                                    abs(known.second - crossing.first) <= 1;
        if (same || same_over_start_line) {
            return true;
        }
    }
    return false;
}

Crossings route_find_crossings(TrackRoute *route) {
    const float reach = 2 * TRACK_SECTION_SPACING;
    int count = route->sections.count;
    Crossings crossings = {0};
    for (int i = 0; i < count && crossings.count <= TRACK_MAX_CROSSINGS; i++) {
        Vec3 centre = route->sections.items[i].centre;
        for (int j = route_next_within(route, centre, reach, i + 1); j < count;
             j = route_next_within(route, centre, reach, j + 1)) {
            if (route_stretches_differ(route, i, j) && steps_cross(route, i, j) &&
                !is_repeat(&crossings, (Crossing){i, j}, count)) {
                ARRAY_PUSH(&crossings, (Crossing){i, j});
            }
        }
    }
    for (int i = 0; i < crossings.count; i++) {
        for (int direction = -1; direction <= 1; direction += 2) {
            flag_approach(route, crossings.items[i].first, direction);
            flag_approach(route, crossings.items[i].second, direction);
        }
    }
    return crossings;
}

// The least height between two sections where they overlap in plan, or infinity if they do not.
static float headroom_between(const TrackSection *section, const TrackSection *other) {
    const Vec3 probes[] = {other->left_edge, other->centre, other->right_edge};
    Vec2 across = vec3_to_plan(section->right);
    float headroom = INFINITY;
    for (int i = 0; i < COUNT_OF(probes); i++) {
        Vec2 apart = plan_between(section->centre, probes[i]);
        float offset = vec2_dot(apart, across) / vec2_dot(across, across);
        if (fabsf(vec2_cross(apart, across)) <= TRACK_SECTION_SPACING / 2 &&
            offset > -section->left_width && offset < section->right_width) {
            float surface = section->centre.y + offset * section->right.y;
            headroom = min_float(headroom, fabsf(probes[i].y - surface));
        }
    }
    return headroom;
}

// Whether a point is in the deck of a section's stretch, or in the room that craft need above it.
static bool intrudes(const TrackSection *section, Vec3 point) {
    const float touch = 0.1F; // m; roads may lie edge to edge
    if (fabsf(vec3_dot(vec3_sub(point, section->centre), section->forward)) >
        TRACK_SECTION_SPACING / 2) {
        return false;
    }
    Vec2 at = section_locate(section, point);
    return at.x > touch - section->left_width && at.x < section->right_width - touch &&
           at.y > -DECK_DEPTH && at.y < TRACK_MIN_HEADROOM;
}

// A stunt may meet another road at any angle, so that road's surface and walls are probed in space.
static bool passes_through(const TrackSection *section, const TrackSection *other) {
    if (vec3_distance(section->centre, other->centre) >
        section_overlap_reach(section) + TRACK_MIN_HEADROOM) {
        return false;
    }
    int steps = 1 + (int)(section_width(other) / TRACK_SECTION_SPACING);
    for (int i = 0; i <= steps; i++) {
        float offset = lerp(-other->left_width, other->right_width, (float)i / (float)steps);
        SectionPoint probe = section_point(other, offset);
        bool has_wall = (i == 0 || i == steps) && !section_is_open(other, offset);
        if (intrudes(section, probe.position) ||
            (has_wall &&
             intrudes(section, vec3_add_scaled(probe.position, probe.up, other->wall_height)))) {
            return true;
        }
    }
    return false;
}

static void inspect_pair(Track *track, int route, int index, int other_route, int other_index) {
    TrackSection *section = &track->routes[route].sections.items[index];
    const TrackSection *other = &track->routes[other_route].sections.items[other_index];
    bool is_one_road = route == other_route
                           ? !route_stretches_differ(&track->routes[route], index, other_index)
                           : (section->flags & other->flags & SECTION_SHARED) != 0 &&
                                 (route == TRACK_MAIN_ROUTE || other_route == TRACK_MAIN_ROUTE);
    if (is_one_road) {
        return;
    }
    float rise = other->centre.y - section->centre.y;
    if (rise >= TRACK_MIN_HEADROOM && !section_is_stunt(section)) {
        section->wall_height = min_float(section->wall_height, rise - DECK_DEPTH);
    } else if (rise <= -TRACK_MIN_HEADROOM && !section_is_stunt(section)) {
        section->flags |= SECTION_BRIDGE;
    }
    if (section_is_stunt(section) || section_is_stunt(other)) {
        if (passes_through(section, other)) {
            track_note_defect(track, DEFECT_SELF_INTERSECTION, route, index, 0);
        }
        return;
    }
    float headroom = headroom_between(section, other);
    if (headroom < TRACK_MIN_HEADROOM) {
        track_note_defect(track, DEFECT_LOW_CROSSING, route, index, headroom);
    }
}

static void inspect_against(Track *track, int route, int other_route) {
    const TrackRoute *others = &track->routes[other_route];
    for (int i = 0; i < track->routes[route].sections.count; i++) {
        const TrackSection *section = &track->routes[route].sections.items[i];
        float reach = section_overlap_reach(section);
        for (int j = route_next_within(others, section->centre, reach, 0);
             j < others->sections.count;
             j = route_next_within(others, section->centre, reach, j + 1)) {
            inspect_pair(track, route, i, other_route, j);
        }
    }
}

void track_inspect_overlaps(Track *track) {
    for (int route = 0; route < track->route_count; route++) {
        for (int other_route = 0; other_route < track->route_count; other_route++) {
            inspect_against(track, route, other_route);
        }
    }
}

// ---- Trimming the edges
// Each edge stays within the medial axis. Grow a circle that touches the centre line at one
// section, until it meets the centre line again: beyond its middle, the ground is nearer to another
// section.
// In a hairpin that circle is the bend itself; between two close stretches it spans the gap.

#define USABLE_FRACTION 0.9F // Of the circle's radius; the rest leaves room for walls.
#define MAX_TAPER 0.3F       // m of width for each metre of road

// A road that passes well above or below takes no ground, and nor does one that crosses, or a
// stunt that is not level.
static bool competes(const TrackRoute *route, int index, int other) {
    const float spare_headroom = 1; // m, for banking
    const TrackSection *a = route_section(route, index);
    const TrackSection *b = route_section(route, other);
    const float level = 0.999F;
    bool passes = min_float(section_vertical(a).y, section_vertical(b).y) < level ||
                  fabsf(a->centre.y - b->centre.y) > TRACK_MIN_HEADROOM + spare_headroom ||
                  (a->flags & b->flags & SECTION_CROSSING) != 0;
    return !passes || !route_stretches_differ(route, index, other);
}

// The circle that passes through a point d away, of which s is sideways, has r = d^2 / 2s.
static void yield_ground(TrackSection *section, Vec3 rival) {
    Vec3 apart = section_is_stunt(section) ? vec3_sub(rival, section->centre)
                                           : level_between(section, section->centre, rival);
    float sideways = vec3_dot(apart, section->right);
    float *width = sideways > 0 ? &section->right_width : &section->left_width;
    if (sideways != 0) {
        *width =
            min_float(*width, USABLE_FRACTION * vec3_dot(apart, apart) / (2 * fabsf(sideways)));
    }
}

static void trim_section(TrackRoute *route, int index) {
    TrackSection *section = &route->sections.items[index];
    float reach = 2 * max_float(section->left_width, section->right_width) / USABLE_FRACTION;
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
    const float max_growth = MAX_TAPER * TRACK_SECTION_SPACING;
    int count = route->sections.count;
    for (int step = 0; step < 2 * count; step++) {
        int index = wrap_int(direction * step, count);
        TrackSection *section = &route->sections.items[index];
        const TrackSection *previous = route_section(route, index - direction);
        section->left_width = min_float(section->left_width, previous->left_width + max_growth);
        section->right_width = min_float(section->right_width, previous->right_width + max_growth);
    }
}

void route_trim(TrackRoute *route) {
    for (int i = 0; i < route->sections.count; i++) {
        trim_section(route, i);
    }
    taper(route, 1);
    taper(route, -1);
}
