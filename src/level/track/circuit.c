// A surveyed circuit runs straight from point to point, with a kink at each. Cross-sections need a
// smooth line to stand on, so the centre is smoothed; then each width is measured again, out to
// where the survey put that edge. The road stays where it was, though its centre line has moved.
#include "level/track/track_build.h"

// ---- Laplacian smoothing of the centre line

#define MIN_RADIUS_PER_WIDTH 0.6F // Of the road's width.

enum {
    MAX_ROUNDING_PASSES = 100, // A hairpin whose sides overlap would be drawn in without end.
    PASSES_BETWEEN_RESAMPLING = 4,
    PLAN_SMOOTHING_PASSES = 4,
    STUNT_SMOOTHING_PASSES = 8,
    HEIGHT_SMOOTHING_PASSES = 20, // At speed, a bump is felt far more than a wiggle.
};

static Vec3 between_neighbours(const TrackRoute *route, int index) {
    return vec3_lerp(route_section(route, index - 1)->centre,
                     route_section(route, index + 1)->centre, 0.5F);
}

// On a circle of radius r, a point lies h^2 / 2r from the middle of neighbours h away.
static bool is_too_sharp(const TrackRoute *route, int index) {
    const TrackSection *section = route_section(route, index);
    float radius = MIN_RADIUS_PER_WIDTH * section_width(section);
    Vec3 middle = between_neighbours(route, index);
    float bulge = section_is_stunt(section) ? vec3_distance(section->centre, middle)
                                            : plan_distance(section->centre, middle);
    return 2 * radius * bulge > square(TRACK_SECTION_SPACING);
}

// Draws in each point that is too sharp, until every kink has become an arc.
static void round_kinks(TrackRoute *route) {
    bool moved = true;
    for (int pass = 1; moved && pass <= MAX_ROUNDING_PASSES; pass++) {
        moved = false;
        for (int i = 0; i < route->sections.count; i++) {
            if (is_too_sharp(route, i)) {
                Vec3 *centre = &route->sections.items[i].centre;
                *centre = vec3_lerp(*centre, between_neighbours(route, i), 0.5F);
                moved = true;
            }
        }
        if (pass % PASSES_BETWEEN_RESAMPLING == 0) {
            route_resample(route);
        }
    }
}

static float blur(float before, float value, float after) {
    return value + ((before - value) + (after - value)) / 4;
}

static Vec3 blur_vector(Vec3 before, Vec3 value, Vec3 after) {
    return vec3_lerp(value, vec3_lerp(before, after, 0.5F), 0.5F);
}

// A stunt is smoothed alike in every direction.
static void smooth(TrackRoute *route, int pass) {
    TrackSection *sections = route->sections.items;
    TrackSection first = sections[0];
    TrackSection before = ARRAY_LAST(&route->sections);
    for (int i = 0; i < route->sections.count; i++) {
        TrackSection here = sections[i];
        const TrackSection *after = i + 1 < route->sections.count ? &sections[i + 1] : &first;
        if (!section_is_stunt(&here)) {
            Vec3 *centre = &sections[i].centre;
            if (pass < PLAN_SMOOTHING_PASSES) {
                centre->x = blur(before.centre.x, here.centre.x, after->centre.x);
                centre->z = blur(before.centre.z, here.centre.z, after->centre.z);
            }
            centre->y = blur(before.centre.y, here.centre.y, after->centre.y);
        } else if (pass < STUNT_SMOOTHING_PASSES) {
            sections[i].centre = blur_vector(before.centre, here.centre, after->centre);
            sections[i].up = blur_vector(before.up, here.up, after->up);
        }
        sections[i].bank = blur(before.bank, here.bank, after->bank);
        before = here;
    }
}

// ---- Fitting the edges

// The stretch of the survey that lies round one smoothed section.
typedef struct Corridor {
    const TrackRoute *survey;
    int first, last;
} Corridor;

// Metres from a point to the surveyed edge on one side (-1 left, 1 right); negative beyond it.
static float room_to_edge(Corridor corridor, Vec3 point, float side) {
    float nearest = INFINITY;
    float room = 0;
    for (int i = corridor.first; i <= corridor.last; i++) {
        const TrackSection *from = route_section(corridor.survey, i);
        const TrackSection *to = route_section(corridor.survey, i + 1);
        float t = plan_nearest_fraction(point, from->centre, to->centre);
        float distance = plan_distance(point, vec3_lerp(from->centre, to->centre, t));
        if (distance < nearest) {
            nearest = distance;
            float offset = plan_is_to_right(point, from->centre, to->centre) ? distance : -distance;
            room = side > 0 ? lerp(from->right_width, to->right_width, t) - offset
                            : lerp(from->left_width, to->left_width, t) + offset;
        }
    }
    return room;
}

static float *width_on(TrackSection *section, float side) {
    return side > 0 ? &section->right_width : &section->left_width;
}

static Vec3 edge_on(TrackSection *section, float side) {
    return vec3_add_scaled(section->centre, section->right, side * *width_on(section, side));
}

// Steps out from the centre by the room that is left, until none is.
static void fit_edge(Corridor corridor, TrackSection *section, float side, float widest) {
    const int max_steps = 8;
    const float close_enough = 0.005F; // m
    float *width = width_on(section, side);
    float room = INFINITY;
    for (int step = 0; step < max_steps && fabsf(room) > close_enough; step++) {
        room = room_to_edge(corridor, edge_on(section, side), side);
        *width = clamp_float(*width + room, 0, widest);
    }
}

// The edge runs straight between two sections, and so would cut across a corner of the survey's.
static void clear_corner(Corridor corridor, TrackSection *from, TrackSection *to, float side) {
    const float tolerance = 0.04F; // m
    Vec3 middle = vec3_lerp(edge_on(from, side), edge_on(to, side), 0.5F);
    float trespass = max_float(-room_to_edge(corridor, middle, side) - tolerance, 0);
    *width_on(from, side) = max_float(*width_on(from, side) - trespass, 0);
    *width_on(to, side) = max_float(*width_on(to, side) - trespass, 0);
}

// The last surveyed point, going one way from `index`, that is needed to cover some metres.
static int corridor_end(const TrackRoute *survey, int index, int direction, float length) {
    for (int step = 0; length > 0 && step < survey->sections.count / 2; step++) {
        length -= plan_distance(route_section(survey, index)->centre,
                                route_section(survey, index + direction)->centre);
        index += direction;
    }
    return index;
}

// The further that smoothing has moved a section, the more of the survey may hold its edges.
static Corridor corridor_round(const TrackRoute *survey, const TrackSection *section) {
    int source = (int)section->knot;
    Vec3 origin = route_blend(survey, source, section->knot - (float)source).centre;
    float moved = plan_distance(section->centre, origin);
    float reach = 2 * (moved + TRACK_SECTION_SPACING) + section_width(section) / 2;
    return (Corridor){survey, corridor_end(survey, source, -1, reach),
                      corridor_end(survey, source + 1, 1, reach) - 1};
}

static void fit_edges(TrackRoute *route, const TrackRoute *survey) {
    for (int i = 0; i < route->sections.count; i++) {
        TrackSection *section = &route->sections.items[i];
        if (section_is_stunt(section)) {
            continue;
        }
        Corridor corridor = corridor_round(survey, section);
        float width = section_width(section);
        for (int side = -1; side <= 1; side += 2) {
            fit_edge(corridor, section, (float)side, width);
            if (i > 0 && !section_is_stunt(section - 1)) {
                clear_corner(corridor, section - 1, section, (float)side);
            }
        }
    }
}

static TrackSection surveyed_section(const TrackPoints *points, int index) {
    const TrackPoint *before = &points->items[wrap_int(index - 1, points->count)];
    const TrackPoint *point = &points->items[index];
    const TrackPoint *after = &points->items[(index + 1) % points->count];
    TrackSection section = section_of_point(points, index);
    section.flags = point_is_stunt(point) || point_is_stunt(after) ? SECTION_STUNT : 0U;
    if (section_is_stunt(&section) || point_is_stunt(before)) {
        Vec3 way = vec3_add(vec3_unit(vec3_sub(point->position, before->position)),
                            vec3_unit(vec3_sub(after->position, point->position)));
        section.up = point_normal(point, vec3_unit_or(way, VEC3_FORWARD));
    }
    return section;
}

void route_survey(TrackRoute *route, const TrackPoints *points) {
    for (int i = 0; i < points->count; i++) {
        ARRAY_PUSH(&route->sections, surveyed_section(points, i));
    }
    TrackRoute survey = {.closed = true};
    ARRAY_COPY(&survey.sections, &route->sections);

    route_resample(route);
    round_kinks(route);
    for (int pass = 0; pass < HEIGHT_SMOOTHING_PASSES; pass++) {
        smooth(route, pass);
    }
    route_resample(route);
    route_aim(route);
    fit_edges(route, &survey);
    ARRAY_FREE(&survey.sections);
}
