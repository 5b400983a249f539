// Edits to a track's description, the tracing of a circuit, and the draft with its undo history.
#include "workbench/editor/draft.h"

#include "io/track_file.h"
#include "level/track/track_build.h"
#include "workbench/editor/track_document.h"
#include "workbench/recovery.h"

#include <ctype.h>
#include <limits.h>

// ---- Edits

#define REMOVE_ITEM(array, index)                                                                  \
    ((array)->count--,                                                                             \
     COPY_ITEMS(&(array)->items[index], &(array)->items[(index) + 1], (array)->count - (index)))

enum { MIN_LAP_POINTS = 3 };

int edit_anchor_count(const TrackDescription *description) {
    return description->features.count + description->landmarks.count;
}

TrackAnchor *edit_anchor_at(TrackDescription *description, int index) {
    int landmark = index - description->features.count;
    return landmark < 0 ? &description->features.items[index].anchor
                        : &description->landmarks.items[landmark].anchor;
}

void edit_tidy_point(TrackPoint *point) {
    float *const lengths[] = {&point->position.x, &point->position.y, &point->position.z,
                              &point->left_width, &point->right_width};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        *lengths[i] = round_to_tenth(*lengths[i]);
    }
    float *const directions[] = {&point->up.x, &point->up.y, &point->up.z};
    for (int i = 0; i < COUNT_OF(directions); i++) {
        *directions[i] = roundf(*directions[i] * 100) / 100 + 0; // Never -0.
    }
    point->bank_degrees = roundf(point->bank_degrees) + 0;
    point->pipe_degrees = roundf(point->pipe_degrees);
}

static TrackWalls walls_of(bool has_left, bool has_right) {
    if (has_left) {
        return has_right ? WALLS_BOTH : WALLS_LEFT;
    }
    return has_right ? WALLS_RIGHT : WALLS_NONE;
}

// A road that is not too steep is described by its roll, which is easier to edit than a direction.
static void describe_stunt(TrackPoint *point, const TrackSection *section) {
    const float max_climb = 0.5F; // The sine of the slope.
    point->pipe_degrees =
        min_float(to_degrees(section->curl * section_width(section) / 2), TRACK_MAX_PIPE);
    if (fabsf(section->forward.y) > max_climb) {
        point->up = vec3_limit(section->up, 1);
        return;
    }
    point->bank_degrees = to_degrees(trig_atan2(-section->right.y, section->up.y));
    if (fabsf(point->bank_degrees) < TRACK_MAX_BANK + 1 && point->pipe_degrees < 1) {
        point->up = VEC3_UP;
    }
}

TrackPoint edit_point_at(const Track *track, TrackPlace place) {
    TrackSection section = track_section_at(track, place);
    float in_plan = trig_cos(section.bank);
    TrackPoint point = {
        .position = section.centre,
        .left_width = min_float(section.left_width * in_plan, TRACK_MAX_SIDE_WIDTH),
        .right_width = min_float(section.right_width * in_plan, TRACK_MAX_SIDE_WIDTH),
        .bank_degrees = clamp_float(to_degrees(section.bank), -TRACK_MAX_BANK, TRACK_MAX_BANK),
        .grip = section.grip,
        .span = (section.flags & SECTION_TUNNEL) != 0 ? SPAN_TUNNEL : SPAN_ROAD,
        .walls = walls_of(!section_is_open(&section, -1), !section_is_open(&section, 1))};
    if (section_is_stunt(&section)) {
        point.bank_degrees = 0;
        describe_stunt(&point, &section);
    }
    return point;
}

int edit_insert_point(TrackDescription *description, const Track *track, TrackPlace place) {
    const float min_fraction = 0.001F;
    TrackAnchor split = track_anchor_of_place(track, place);
    split.t = clamp_float(split.t, min_fraction, 1 - min_fraction);
    for (int i = 0; i < edit_anchor_count(description); i++) {
        TrackAnchor *anchor = edit_anchor_at(description, i);
        if (anchor->route == split.route && anchor->point == split.point) {
            bool is_after = anchor->t >= split.t;
            anchor->t = is_after ? ramp(anchor->t, split.t, 1) : anchor->t / split.t;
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
    for (int i = edit_anchor_count(description) - 1; i >= 0; i--) {
        TrackAnchor *anchor = edit_anchor_at(description, i);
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
    if (route == TRACK_MAIN_ROUTE && points->count <= MIN_LAP_POINTS) {
        return false;
    }
    int previous = wrap_int(index - 1, points->count);
    Vec3 here = points->items[index].position;
    float before = plan_distance(points->items[previous].position, here);
    float after = plan_distance(here, points->items[(index + 1) % points->count].position);
    float joint = before / max_float(before + after, SHORTEST_DIRECTION);
    for (int i = 0; i < edit_anchor_count(description); i++) {
        TrackAnchor *anchor = edit_anchor_at(description, i);
        if (anchor->route == route && anchor->point == previous) {
            anchor->t *= joint;
        } else if (anchor->route == route && anchor->point == index) {
            *anchor = (TrackAnchor){route, previous, lerp(joint, 1, anchor->t), anchor->offset};
        }
        if (anchor->route == route && anchor->point > index) {
            anchor->point--;
        }
    }
    REMOVE_ITEM(points, index);
    return true;
}

void edit_remove_stunt(TrackDescription *description, int route, int index) {
    const TrackPoints *points = &description->routes[route];
    int last = points->count - (route == TRACK_MAIN_ROUTE ? 1 : 2);
    index = min_int(index, last);
    while (index < last && point_is_stunt(&points->items[index + 1])) {
        index++;
    }
    while (index > 0 && point_is_stunt(&points->items[index]) &&
           edit_remove_point(description, route, index)) {
        index--;
    }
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
    for (int i = 0; i < edit_anchor_count(description); i++) {
        TrackAnchor *anchor = edit_anchor_at(description, i);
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

static TrackWalls mirrored_walls(TrackWalls walls) {
    return walls_of(walls == WALLS_BOTH || walls == WALLS_RIGHT,
                    walls == WALLS_BOTH || walls == WALLS_LEFT);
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
                                               .walls = mirrored_walls(span.walls),
                                               .pipe_degrees = point.pipe_degrees,
                                               .up = point.up,
                                               .line = point.line});
        }
        ARRAY_FREE(points);
        *points = reversed;
    }
    for (int i = 0; i < edit_anchor_count(description); i++) {
        TrackAnchor *anchor = edit_anchor_at(description, i);
        *anchor =
            (TrackAnchor){anchor->route, mirrored(description, anchor->route, anchor->point + 1),
                          1 - anchor->t, 0 - anchor->offset};
    }
}

int edit_add_short_cut(TrackDescription *description, const Track *track, TrackPlace a,
                       TrackPlace b) {
    const float half_width = 5; // m
    if (description->route_count == TRACK_MAX_ROUTES) {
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
    if (description->features.count == TRACK_MAX_FEATURES) {
        return -1;
    }
    ARRAY_PUSH(&description->features, (FeatureDescription){kind, anchor});
    return description->features.count - 1;
}

int edit_add_landmark(TrackDescription *description, LandmarkKind kind, TrackAnchor anchor) {
    const float size = 30; // m
    if (description->landmarks.count == TRACK_MAX_LANDMARKS) {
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

// ---- Tracing
// Adaptive subdivision: starts with a point every so often, and halves each span that strays from
// the survey.

enum { FIRST_STRIDE = 48, MIN_STRIDE = 3, MIN_POINTS = 6, MAX_ROUNDS = 8 };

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
        if (end - first >= 2 * MIN_STRIDE && strays(traced, i, survey, first, end)) {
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
    int point_count = max_int(section_count / FIRST_STRIDE, MIN_POINTS);
    IntArray sections = {0};
    for (int i = 0; i < point_count; i++) {
        ARRAY_PUSH(&sections, i * section_count / point_count);
    }
    describe(&tracing, track, &sections);
    bool has_split = true;
    for (int round = 0; round < MAX_ROUNDS && has_split; round++) {
        Error ignored;
        Track *traced = track_build(&tracing, tracing.name, &ignored);
        has_split = traced != NULL && refine(&sections, traced, track);
        describe(&tracing, track, &sections);
        track_free(traced);
    }
    ARRAY_FREE(&sections);
    return tracing;
}

// ---- The draft and its history

enum { NO_VERSION = -1 };

static void replace_description(Draft *draft, const TrackDescription *description) {
    track_description_free(&draft->description);
    draft->description = track_description_copy(description);
}

static void free_built(Draft *draft) {
    speed_profile_free(&draft->profile);
    racing_line_free(&draft->line);
    track_free(draft->track);
    track_description_free(&draft->last_built);
}

static bool build(Draft *draft, const char *file, Error *error) {
    Track *track = track_build(&draft->description, file, error);
    if (track == NULL) {
        return false;
    }
    // In a message, a line number would name a place in the file as it once was.
    for (int route = 0; route < track->description.route_count; route++) {
        for (int i = 0; i < track->description.routes[route].count; i++) {
            track->description.routes[route].items[i].line = 0;
        }
    }
    free_built(draft);
    draft->last_built = track_description_copy(&draft->description);
    draft->track = track;
    draft->line = racing_line_build(track, RACING_LINE_MARGIN);
    draft->profile = speed_profile_build(track, &draft->line, speed_limits_typical());
    draft->builds++;
    return true;
}

static bool read_and_build(Draft *draft, const char *name, double width, Error *error) {
    TrackOptions options = {.scale = 1, .width = width};
    TrackEntry entry;
    if (!track_catalogue_find(name, &entry, error) ||
        !track_description_read(entry.path, options, &draft->description, error) ||
        !build(draft, entry.path, error)) {
        return false;
    }
    if (draft->description.shape == TRACK_SURVEYED) {
        track_description_free(&draft->description);
        draft->description = tracing_of(draft->track);
        return build(draft, entry.path, error);
    }
    if (!document_load(&draft->original, entry.path, error)) {
        return false;
    }
    if (!entry.built_in) {
        draft->path = path_format("%s", entry.path);
        draft->saved = document_copy(&draft->original);
    }
    return true;
}

static bool finish_opening(Draft *draft, bool opened) {
    if (!opened) {
        draft_free(draft);
        return false;
    }
    draft_commit(draft);
    draft->saved_number = draft->last_number;
    return true;
}

bool draft_open(Draft *draft, const char *name, Error *error) {
    return draft_open_with_width(draft, name, 0, error);
}

bool draft_open_with_width(Draft *draft, const char *name, double width, Error *error) {
    *draft = (Draft){.current = NO_VERSION, .is_changing = true};
    if (name != NULL) {
        return finish_opening(draft, read_and_build(draft, name, width, error));
    }
    draft->description = track_description_oval();
    return finish_opening(draft, build(draft, "oval", error));
}

bool draft_recover(Draft *draft, const char *autosave_path, Error *error) {
    Path origin = autosave_origin(autosave_path);
    *draft = (Draft){.current = NO_VERSION, .is_changing = true, .path = origin};
    // A track with no name or palette takes them from its own file's name.
    const char *file = origin.text[0] != '\0' ? origin.text : autosave_path;
    if (!finish_opening(
            draft, document_load(&draft->original, autosave_path, error) &&
                       track_document_read(&draft->original, file, &draft->description, error) &&
                       build(draft, file, error))) {
        return false;
    }
    draft->saved_number = NO_VERSION;
    Error ignored; // A file that has gone has nothing to lose.
    if (autosave_is_older_than(autosave_path, origin.text) ||
        !document_load(&draft->saved, origin.text, &ignored)) {
        draft->saved = document_copy(&draft->original);
    }
    return true;
}

static void drop_versions_after(Draft *draft, int last_kept) {
    while (draft->history.count > last_kept + 1) {
        track_description_free(&draft->history.items[--draft->history.count].description);
    }
}

void draft_free(Draft *draft) {
    drop_versions_after(draft, NO_VERSION);
    ARRAY_FREE(&draft->history);
    track_description_free(&draft->description);
    document_free(&draft->original);
    document_free(&draft->saved);
    free_built(draft);
    *draft = (Draft){0};
}

bool draft_rebuild(Draft *draft, Error *error) {
    if (!build(draft, draft->description.name, error)) {
        replace_description(draft, &draft->last_built);
        return false;
    }
    draft->is_changing = true;
    return true;
}

void draft_commit(Draft *draft) {
    if (!draft->is_changing) {
        return;
    }
    drop_versions_after(draft, draft->current);
    if (draft->history.count == MAX_DRAFT_VERSIONS) {
        track_description_free(&draft->history.items[0].description);
        REMOVE_ITEM(&draft->history, 0);
    }
    DraftVersion version = {track_description_copy(&draft->description), ++draft->last_number};
    ARRAY_PUSH(&draft->history, version);
    draft->current = draft->history.count - 1;
    draft->is_changing = false;
}

static bool step_through_history(Draft *draft, int step) {
    draft_commit(draft);
    int wanted = draft->current + step;
    if (wanted < 0 || wanted >= draft->history.count) {
        return false;
    }
    draft->current = wanted;
    replace_description(draft, &draft->history.items[wanted].description);
    Error ignored; // Only what has been built enters the history.
    return build(draft, draft->description.name, &ignored);
}

bool draft_undo(Draft *draft) {
    return step_through_history(draft, -1);
}

bool draft_redo(Draft *draft) {
    return step_through_history(draft, 1);
}

bool draft_is_unsaved(const Draft *draft) {
    return draft->is_changing || draft->history.items[draft->current].number != draft->saved_number;
}

// ---- Saving

// Keeps letters and digits, with the bytes of accented ones; anything between becomes one hyphen.
static void name_from_title(char name[NAME_SIZE], const char *title) {
    int length = 0;
    for (const char *at = title; *at != '\0' && length < NAME_SIZE - 1; at++) {
        unsigned char byte = (unsigned char)*at;
        if (isalnum(byte) || byte > SCHAR_MAX) {
            name[length++] = (char)tolower(byte);
        } else if (length > 0 && name[length - 1] != '-') {
            name[length++] = '-';
        }
    }
    if (length > 0 && name[length - 1] == '-') {
        length--;
    }
    name[length] = '\0';
}

bool draft_path_for(const char *title, Path *path, Error *error) {
    char name[NAME_SIZE];
    name_from_title(name, title);
    if (name[0] == '\0') {
        return error_set(error, "A name needs a letter or a digit.");
    }
    if (path_exists(track_catalogue_built_in_path(name).text)) {
        return error_set(error, "\"%s\" is a built-in track. Give yours another name.", name);
    }
    *path = track_catalogue_user_path(name);
    return path->text[0] != '\0' ||
           error_set(error, "There is no home folder to save in: set HOME.");
}

// Always from the original, so that undoing an edit brings back its lines, even after a save.
bool draft_compose(const Draft *draft, const char *path, Document *document, Error *error) {
    if (draft->original.lines.count > 0) {
        return track_document_update(document, &draft->original, &draft->description, path, error);
    }
    char *text = track_description_to_text(&draft->description);
    *document = document_from_bytes(text, strlen(text));
    free(text);
    return true;
}

bool draft_save(Draft *draft, const char *path, Error *error) {
    draft_commit(draft);
    Document document = {0};
    if (!folders_make_for(path, error) || !draft_compose(draft, path, &document, error) ||
        !document_save(&document, path, error)) {
        document_free(&document);
        return false;
    }
    document_free(&draft->saved);
    draft->saved = document;
    draft->saved_number = draft->history.items[draft->current].number;
    draft->path = path_format("%s", path);
    return true;
}
