// A short cut peels off the main route and merges with it again. In each of those two forks the
// roads overlap, so there the short cut takes its height and tilt from the main route's surface.
#include "level/track/track_build.h"

#define MOUTH_LENGTH 70.0F // m over which it narrows from the main route's width to its own
#define MOUTH_INSET 0.3F   // m; its walls start inside the main route's, and so leave no gap
#define PARTED_GAP 3.0F    // m between the two roads, where a fork ends
#define BLEND_LENGTH 80.0F // m after a fork, over which it regains its own height and tilt

#define MIN_UPRIGHTNESS 0.1F // A fork in a stunt is a defect, but must still be built.

// One end of a short cut, seen from its tip.
typedef struct Fork {
    int tip;          // The short cut's first or last section.
    int inward;       // 1 or -1: the way from the tip toward the middle.
    int main_section; // Where the tip lies on the main route.
    int length;       // How many sections overlap the main route.
} Fork;

static TrackSection *fork_section(TrackRoute *route, const Fork *fork, int step) {
    return &route->sections.items[route_index(route, fork->tip + fork->inward * step)];
}

static const TrackSection *main_section(const Track *track, int index) {
    return route_section(&track->routes[TRACK_MAIN_ROUTE], index);
}

static void widen_mouth(const Track *track, TrackRoute *route, const Fork *fork) {
    const TrackSection *mouth = main_section(track, fork->main_section);
    float in_plan = trig_cos(mouth->bank);
    for (int step = 0; step < route->sections.count / 2; step++) {
        TrackSection *section = fork_section(route, fork, step);
        float own = ease(ramp((float)step * TRACK_SECTION_SPACING, 0, MOUTH_LENGTH));
        section->left_width =
            lerp(mouth->left_width * in_plan - MOUTH_INSET, section->left_width, own);
        section->right_width =
            lerp(mouth->right_width * in_plan - MOUTH_INSET, section->right_width, own);
    }
}

// The point of the main route's surface, carried on past its edges, that is straight above or
// below a point on a draft section. `place` follows it.
static Vec3 on_main_surface(const Track *track, const TrackSection *section, float offset,
                            TrackPlace *place) {
    Vec3 point = vec3_add_scaled(section->centre, section->right, offset);
    *place = track_follow_route(track, TRACK_MAIN_ROUTE, point, place->section);
    point.y -= place->height / max_float(track_section_at(track, *place).up.y, MIN_UPRIGHTNESS);
    *place = track_follow_route(track, TRACK_MAIN_ROUTE, point, place->section);
    return point;
}

// Lays a section in the main route's surface, unless the roads have parted.
static bool drape(Track *track, TrackSection *section, TrackPlace *place) {
    TrackPlace left = *place;
    TrackPlace right = *place;
    float left_height = on_main_surface(track, section, -section->left_width, &left).y;
    float right_height = on_main_surface(track, section, section->right_width, &right).y;
    float centre_height = on_main_surface(track, section, 0, place).y;
    if (max_float(place->edge_room, max_float(left.edge_room, right.edge_room)) < -PARTED_GAP) {
        return false;
    }
    section->centre.y = centre_height;
    section->bank = trig_atan2(left_height - right_height, section_width(section));
    section->flags |= SECTION_SHARED;
    TrackRoute *main_route = &track->routes[TRACK_MAIN_ROUTE];
    int margin = 1 + (int)(section_width(section) / 2 / TRACK_SECTION_SPACING);
    for (int i = place->section - margin; i <= place->section + margin; i++) {
        main_route->sections.items[route_index(main_route, i)].flags |= SECTION_SHARED;
    }
    return true;
}

// Carries on at the slope with which the fork ended, and eases back to the described road.
static void blend_out(TrackRoute *route, const Fork *fork) {
    TrackSection last = *fork_section(route, fork, fork->length - 1);
    float rise = last.centre.y - fork_section(route, fork, fork->length - 2)->centre.y;
    int steps = min_int((int)(BLEND_LENGTH / TRACK_SECTION_SPACING),
                        route->sections.count / 2 - fork->length);
    for (int step = 1; step < steps; step++) {
        steps = section_is_stunt(fork_section(route, fork, fork->length - 1 + step)) ? step : steps;
    }
    for (int step = 1; step < steps; step++) {
        TrackSection *section = fork_section(route, fork, fork->length - 1 + step);
        float own = ease((float)step / (float)steps);
        section->centre.y = lerp(last.centre.y + rise * (float)step, section->centre.y, own);
        section->bank = lerp(last.bank, section->bank, own);
    }
}

static void lay_fork(Track *track, TrackRoute *route, Fork *fork) {
    TrackPlace place = {.section = fork->main_section};
    while (fork->length < route->sections.count &&
           drape(track, fork_section(route, fork, fork->length), &place)) {
        fork->length++;
    }
    blend_out(route, fork);
}

// In a fork both roads agree on the lap distance, so a craft's place does not jump as it changes
// route. Between the forks, the distance that is left is spread evenly.
static void map_lap_distances(const Track *track, TrackRoute *route, const Fork forks[2]) {
    for (const Fork *fork = forks; fork < forks + 2; fork++) {
        TrackPlace place = {.section = fork->main_section};
        for (int step = 0; step < fork->length; step++) {
            TrackSection *section = fork_section(route, fork, step);
            place = track_follow_route(track, TRACK_MAIN_ROUTE, section->centre, place.section);
            section->lap_distance = place.lap_distance;
        }
    }
    route->leaves_at = main_section(track, forks[0].main_section)->lap_distance;
    route->rejoins_at = main_section(track, forks[1].main_section)->lap_distance;
    route->sections.items[0].lap_distance = route->leaves_at;
    ARRAY_LAST(&route->sections).lap_distance = route->rejoins_at;

    TrackSection *from = fork_section(route, &forks[0], forks[0].length - 1);
    const TrackSection *to = fork_section(route, &forks[1], forks[1].length - 1);
    for (TrackSection *section = from + 1; section < to; section++) {
        float t = (float)(section - from) / (float)(to - from);
        section->lap_distance = lerp(from->lap_distance, to->lap_distance, t);
    }
}

static bool is_stray(const TrackRoute *route, const Fork forks[2]) {
    bool runs_backwards = false;
    for (int i = 0; i < route_step_count(route); i++) {
        runs_backwards |=
            route_section(route, i + 1)->lap_distance <= route_section(route, i)->lap_distance;
    }
    return runs_backwards || forks[0].length + forks[1].length >= route->sections.count;
}

// Draws it with its tips moved on to the main route's centre line, and facing along it.
static void draw_between_forks(const Track *track, TrackRoute *route, const TrackPoints *described,
                               Fork forks[2]) {
    TrackPoints points = {0};
    ARRAY_COPY(&points, described);
    TrackPoint *tips[2] = {&points.items[0], &ARRAY_LAST(&points)};
    Vec2 headings[2];
    for (int end = 0; end < 2; end++) {
        int index = track_search_route(track, TRACK_MAIN_ROUTE, tips[end]->position).section;
        forks[end].main_section = index;
        tips[end]->position = main_section(track, index)->centre;
        headings[end] = vec2_unit(vec3_to_plan(main_section(track, index)->forward));
    }
    route_draw(route, &points, headings);
    forks[1].tip = route->sections.count - 1;
    ARRAY_FREE(&points);
}

void track_add_short_cut(Track *track) {
    int number = track->route_count++;
    const TrackPoints *points = &track->description.routes[number];
    TrackRoute *route = &track->routes[number];
    route->point_count = points->count;
    Fork forks[2] = {{.inward = 1}, {.inward = -1}};
    draw_between_forks(track, route, points, forks);
    widen_mouth(track, route, &forks[0]);
    widen_mouth(track, route, &forks[1]);
    route_trim(route);
    lay_fork(track, route, &forks[0]);
    lay_fork(track, route, &forks[1]);
    route_frame(route, points);
    map_lap_distances(track, route, forks);
    if (is_stray(route, forks)) {
        track_note_defect(track, DEFECT_STRAY_SHORT_CUT, number, route->sections.count / 2, 0);
    }
}
