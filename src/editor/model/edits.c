#include "editor/model/edits.h"

#include "level/track/place.h"
#include "level/track/plan.h"

#define REMOVE_ITEM(array, index)                                                                  \
    ((array)->count--,                                                                             \
     COPY_ITEMS(&(array)->items[index], &(array)->items[(index) + 1], (array)->count - (index)))

enum { FEWEST_LAP_POINTS = 3 };

static int anchor_count(const TrackDescription *description) {
    return description->features.count + description->landmarks.count;
}

// The features' anchors, and then the landmarks'.
static TrackAnchor *anchor_at(TrackDescription *description, int index) {
    int landmark = index - description->features.count;
    return landmark < 0 ? &description->features.items[index].anchor
                        : &description->landmarks.items[landmark].anchor;
}

TrackPlace edit_place_under(const Track *track, Vec2 spot) {
    Vec3 point = vec3_from_plan(spot, 0);
    TrackPlace nearest = {0};
    float least = INFINITY;
    for (int route = 0; route < track->route_count; route++) {
        for (int i = 0; i < track->routes[route].sections.count; i++) {
            const TrackSection *section = &track->routes[route].sections.items[i];
            float distance =
                plan_distance_to_segment(point, section->left_edge, section->right_edge);
            if (route != TRACK_MAIN_ROUTE) {
                distance += TRACK_SECTION_SPACING; // So that in a fork the main route wins.
            }
            if (distance < least) {
                least = distance;
                nearest = (TrackPlace){.route = route, .section = i};
            }
        }
    }
    TrackPlace place = track_follow_route(track, nearest.route, point, nearest.section);
    TrackSection section = track_section_at(track, place);
    Vec2 across = vec3_to_plan(section.right);
    place.height = 0;
    return track_place_beside(track, place,
                              vec2_dot(plan_between(section.centre, point), across) /
                                  vec2_dot(across, across));
}

TrackPoint edit_point_at(const Track *track, TrackPlace place) {
    TrackSection section = track_section_at(track, place);
    float in_plan = trig_cos(section.bank);
    return (TrackPoint){.position = section.centre,
                        .left_width = min_float(section.left_width * in_plan, TRACK_WIDEST_SIDE),
                        .right_width = min_float(section.right_width * in_plan, TRACK_WIDEST_SIDE),
                        .bank_degrees = clamp_float(to_degrees(section.bank), -TRACK_STEEPEST_BANK,
                                                    TRACK_STEEPEST_BANK),
                        .grip = section.grip,
                        .span = (section.flags & SECTION_TUNNEL) != 0 ? SPAN_TUNNEL : SPAN_ROAD};
}

int edit_insert_point(TrackDescription *description, const Track *track, TrackPlace place) {
    const float least_share = 0.001F;
    TrackAnchor split = track_anchor_of_place(track, place);
    split.share = clamp_float(split.share, least_share, 1 - least_share);
    for (int i = 0; i < anchor_count(description); i++) {
        TrackAnchor *anchor = anchor_at(description, i);
        if (anchor->route == split.route && anchor->point == split.point) {
            bool is_after = anchor->share >= split.share;
            anchor->share =
                is_after ? ramp(anchor->share, split.share, 1) : anchor->share / split.share;
            anchor->point += is_after ? 1 : 0;
        } else if (anchor->route == split.route && anchor->point > split.point) {
            anchor->point++;
        }
    }
    TrackPoints *points = &description->routes[split.route];
    int index = split.point + 1;
    ARRAY_PUSH(points, (TrackPoint){0});
    COPY_ITEMS(&points->items[index + 1], &points->items[index], points->count - 1 - index);
    points->items[index] = edit_point_at(track, place);
    return index;
}

static void remove_short_cut(TrackDescription *description, int route) {
    for (int i = anchor_count(description) - 1; i >= 0; i--) {
        TrackAnchor *anchor = anchor_at(description, i);
        if (anchor->route != route) {
            anchor->route -= anchor->route > route ? 1 : 0;
        } else if (i < description->features.count) {
            edit_remove_feature(description, i);
        } else {
            edit_remove_landmark(description, i - description->features.count);
        }
    }
    ARRAY_FREE(&description->routes[route]);
    description->route_count--;
    COPY_ITEMS(&description->routes[route], &description->routes[route + 1],
               description->route_count - route);
    description->routes[description->route_count] = (TrackPoints){0};
}

bool edit_remove_point(TrackDescription *description, int route, int index) {
    TrackPoints *points = &description->routes[route];
    if (route != TRACK_MAIN_ROUTE && (index == 0 || index == points->count - 1)) {
        remove_short_cut(description, route);
        return true;
    }
    if (route == TRACK_MAIN_ROUTE && points->count <= FEWEST_LAP_POINTS) {
        return false;
    }
    int previous = wrap_int(index - 1, points->count);
    Vec3 here = points->items[index].position;
    float before = plan_distance(points->items[previous].position, here);
    float after = plan_distance(here, points->items[(index + 1) % points->count].position);
    float joint = before / max_float(before + after, SHORTEST_DIRECTION);
    for (int i = 0; i < anchor_count(description); i++) {
        TrackAnchor *anchor = anchor_at(description, i);
        if (anchor->route == route && anchor->point == previous) {
            anchor->share *= joint;
        } else if (anchor->route == route && anchor->point == index) {
            *anchor = (TrackAnchor){route, previous, lerp(joint, 1, anchor->share), anchor->offset};
        }
        if (anchor->route == route && anchor->point > index) {
            anchor->point--;
        }
    }
    REMOVE_ITEM(points, index);
    return true;
}

void edit_move_start(TrackDescription *description, const Track *track, TrackPlace place) {
    const float snap_distance = 15; // m within which a point that is there already will do
    TrackPoints *points = &description->routes[TRACK_MAIN_ROUTE];
    TrackSection section = track_section_at(track, place);
    int first = (int)roundf(section.knot) % points->count;
    if (vec3_distance(points->items[first].position, section.centre) > snap_distance) {
        first = edit_insert_point(description, track, place);
    }
    TrackPoints turned = {0};
    for (int i = 0; i < points->count; i++) {
        ARRAY_PUSH(&turned, points->items[(first + i) % points->count]);
    }
    ARRAY_FREE(points);
    *points = turned;
    for (int i = 0; i < anchor_count(description); i++) {
        TrackAnchor *anchor = anchor_at(description, i);
        if (anchor->route == TRACK_MAIN_ROUTE) {
            anchor->point = wrap_int(anchor->point - first, points->count);
        }
    }
}

// Where a point goes when its route is reversed. A lap keeps its first point, the start line.
static int mirrored(const TrackDescription *description, int route, int index) {
    int count = description->routes[route].count;
    return wrap_int(route == TRACK_MAIN_ROUTE ? -index : count - 1 - index, count);
}

void edit_reverse(TrackDescription *description) {
    for (int route = 0; route < description->route_count; route++) {
        TrackPoints *points = &description->routes[route];
        TrackPoints reversed = {0};
        for (int i = 0; i < points->count; i++) {
            TrackPoint point = points->items[mirrored(description, route, i)];
            TrackPoint span = points->items[mirrored(description, route, i + 1)];
            ARRAY_PUSH(&reversed, (TrackPoint){.position = point.position,
                                               .left_width = point.right_width,
                                               .right_width = point.left_width,
                                               .bank_degrees = 0 - point.bank_degrees, // Never -0.
                                               .grip = span.grip,
                                               .span = span.span,
                                               .line = point.line});
        }
        ARRAY_FREE(points);
        *points = reversed;
    }
    for (int i = 0; i < anchor_count(description); i++) {
        TrackAnchor *anchor = anchor_at(description, i);
        *anchor =
            (TrackAnchor){anchor->route, mirrored(description, anchor->route, anchor->point + 1),
                          1 - anchor->share, 0 - anchor->offset};
    }
}

int edit_add_short_cut(TrackDescription *description, const Track *track, TrackPlace a,
                       TrackPlace b) {
    const float half_width = 5; // m
    if (description->route_count == TRACK_MOST_ROUTES) {
        return -1;
    }
    TrackSection from = track_section_at(track, a.lap_distance < b.lap_distance ? a : b);
    TrackSection to = track_section_at(track, a.lap_distance < b.lap_distance ? b : a);
    // The middle of the cubic that leaves and arrives along the road.
    Vec3 middle =
        vec3_add_scaled(vec3_lerp(from.centre, to.centre, 0.5F), vec3_sub(from.forward, to.forward),
                        vec3_distance(from.centre, to.centre) / 8);
    const Vec3 positions[] = {from.centre, middle, to.centre};
    for (int i = 0; i < COUNT_OF(positions); i++) {
        ARRAY_PUSH(&description->routes[description->route_count],
                   (TrackPoint){positions[i], half_width, half_width, .grip = 1});
    }
    return description->route_count++;
}

int edit_add_feature(TrackDescription *description, FeatureKind kind, TrackAnchor anchor) {
    if (description->features.count == TRACK_MOST_FEATURES) {
        return -1;
    }
    ARRAY_PUSH(&description->features, (FeatureDescription){kind, anchor});
    return description->features.count - 1;
}

int edit_add_landmark(TrackDescription *description, LandmarkKind kind, TrackAnchor anchor) {
    const float size = 30; // m
    if (description->landmarks.count == TRACK_MOST_LANDMARKS) {
        return -1;
    }
    ARRAY_PUSH(&description->landmarks, (LandmarkDescription){kind, anchor, size / 2, size});
    return description->landmarks.count - 1;
}

void edit_remove_feature(TrackDescription *description, int index) {
    REMOVE_ITEM(&description->features, index);
}

void edit_remove_landmark(TrackDescription *description, int index) {
    REMOVE_ITEM(&description->landmarks, index);
}
