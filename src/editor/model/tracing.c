// Starts with a point every so often, and splits each span that strays from the survey.
#include "editor/model/tracing.h"

#include "editor/model/edits.h"
#include "level/track/place.h"

enum { FIRST_STRIDE = 48, SHORTEST_STRIDE = 3, FEWEST_POINTS = 6, MOST_ROUNDS = 8 };

static void describe(TrackDescription *tracing, const Track *survey, const IntArray *sections) {
    TrackPoints *points = &tracing->routes[TRACK_MAIN_ROUTE];
    points->count = 0;
    for (int i = 0; i < sections->count; i++) {
        ARRAY_PUSH(points, edit_point_at(survey, (TrackPlace){.section = sections->items[i]}));
    }
}

// Whether the traced span after a point misses any of the survey's sections from `first` to `end`.
static bool strays(const Track *traced, int point, const Track *survey, int first, int end) {
    TrackPlace place = track_place_of_anchor(traced, (TrackAnchor){.point = point});
    for (int i = first; i < end; i++) {
        const TrackSection *wanted = route_section(&survey->routes[TRACK_MAIN_ROUTE], i);
        place = track_follow_route(traced, TRACK_MAIN_ROUTE, wanted->centre, place.section);
        TrackSection got = track_section_at(traced, place);
        float left_miss = got.left_width + place.offset - wanted->left_width;
        float right_miss = got.right_width - place.offset - wanted->right_width;
        if (max_float(max_float(fabsf(left_miss), fabsf(right_miss)), fabsf(place.height)) >
            TRACING_TOLERANCE) {
            return true;
        }
    }
    return false;
}

// Returns whether it split any span.
static bool refine(IntArray *sections, const Track *traced, const Track *survey) {
    IntArray finer = {0};
    for (int i = 0; i < sections->count; i++) {
        int first = sections->items[i];
        int end = i + 1 < sections->count ? sections->items[i + 1]
                                          : survey->routes[TRACK_MAIN_ROUTE].sections.count;
        ARRAY_PUSH(&finer, first);
        if (end - first >= 2 * SHORTEST_STRIDE && strays(traced, i, survey, first, end)) {
            ARRAY_PUSH(&finer, (first + end) / 2);
        }
    }
    bool has_split = finer.count > sections->count;
    ARRAY_FREE(sections);
    *sections = finer;
    return has_split;
}

TrackDescription tracing_of(const Track *track) {
    TrackDescription tracing = track_description_copy(&track->description);
    tracing.shape = TRACK_DRAWN;
    tracing.features.count = 0;
    tracing.landmarks.count = 0;
    int section_count = track->routes[TRACK_MAIN_ROUTE].sections.count;
    int point_count = max_int(section_count / FIRST_STRIDE, FEWEST_POINTS);
    IntArray sections = {0};
    for (int i = 0; i < point_count; i++) {
        ARRAY_PUSH(&sections, i * section_count / point_count);
    }
    describe(&tracing, track, &sections);
    bool has_split = true;
    for (int round = 0; round < MOST_ROUNDS && has_split; round++) {
        Error ignored;
        Track *traced = track_build(&tracing, tracing.name, &ignored);
        has_split = traced != NULL && refine(&sections, traced, track);
        describe(&tracing, track, &sections);
        track_free(traced);
    }
    ARRAY_FREE(&sections);
    return tracing;
}
