// Loops, corkscrews and the like: their shapes, and the search for a place where one fits.
#include "workbench/editor/road_pieces.h"

#include "level/track/track_build.h"
#include "workbench/editor/draft.h"

#define LOOP_RADIUS 45.0F       // m
#define LOOP_CLEARANCE 12.0F    // m between the way up and the way down
#define PIPE_ANGLE 60.0F        // degrees
#define MIN_PIPE_RADIUS 6.0F    // m
#define SQUEEZE_WIDTH 12.0F     // m
#define POINT_SPACING 15.0F     // m within which a point that is there already will do
#define LENGTH_PER_REACH 18.0F  // m of a roll for each metre from the centre to an edge
#define CLEAR_AFTER_START 20.0F // m
#define CLEAR_FOR_GRID 60.0F    // m before the start line
#define SLIDE_STEP 30.0F        // m between the places that are tried

enum { PIECE_STEPS = 6, LOOP_STEPS = 8, MAX_SLIDES = 7 };

// Where a piece is tried.
typedef struct PieceSite {
    PieceKind piece;
    const Track *track;
    int route;
    float start, length; // m along the route
    float side;          // -1 or 1: which way it leans, rolls or steps aside.
} PieceSite;

// A point of the new road, and where it lies on the old one.
typedef struct SplicePoint {
    TrackPoint point;
    float knot; // As for a section.
} SplicePoint;

typedef ARRAY(SplicePoint) Splice;

float piece_length(PieceKind piece, const Track *track, TrackPlace place) {
    static const float LENGTHS[PIECE_COUNT] = {260, 330, 300, 300, 180, 150}; // m
    TrackSection section = track_section_at(track, place);
    float reach = max_float(section.left_width, section.right_width);
    bool rolls = piece == PIECE_CORKSCREW || piece == PIECE_WALL_RIDE;
    return max_float(LENGTHS[piece], rolls ? LENGTH_PER_REACH * reach : 0);
}

// `t` is the fraction of the way through the piece, here and below.
static TrackPlace place_in(const PieceSite *site, float t) {
    return track_place_at(site->track, site->route, site->start + t * site->length);
}

static SplicePoint point_in(const PieceSite *site, float t) {
    TrackPlace place = place_in(site, t);
    return (SplicePoint){edit_point_at(site->track, place),
                         track_section_at(site->track, place).knot};
}

// ---- Shapes

// Rises from 0 to 1 over the first third, and falls over the last.
static float plateau(float t) {
    return ease(ramp(min_float(t, 1 - t), 0, 1.0F / 3));
}

// The road rises as it rolls, so that its lower edge stays above the ground.
static void roll_point(TrackPoint *point, float degrees, float t) {
    point->bank_degrees = roundf(degrees);
    point->position.y += roundf(max_float(point->left_width, point->right_width) * plateau(t));
    if (!point_is_stunt(point)) {
        point->up = VEC3_UP;
    }
}

static void curl_point(TrackPoint *point, float t) {
    float half_width = (point->left_width + point->right_width) / 2;
    float angle = min_float(PIPE_ANGLE, to_degrees(half_width / MIN_PIPE_RADIUS));
    point->pipe_degrees = ceilf(angle * plateau(t));
}

static void narrow_side(float *width, float t) {
    *width = round_to_tenth(lerp(*width, min_float(*width, SQUEEZE_WIDTH / 2), plateau(t)));
}

static void shape_point(const PieceSite *site, TrackPoint *point, float t) {
    if (site->piece == PIECE_CORKSCREW) {
        roll_point(point, site->side * 360 * ease(t), t);
    } else if (site->piece == PIECE_WALL_RIDE) {
        roll_point(point, lerp(point->bank_degrees, site->side * 90, plateau(t)), t);
    } else if (site->piece == PIECE_HALF_PIPE) {
        curl_point(point, t);
    } else if (site->piece == PIECE_SQUEEZE) {
        narrow_side(&point->left_width, t);
        narrow_side(&point->right_width, t);
    }
}

// One turn of a helix whose axis lies across the road. It leaves and meets the ground square on.
static SplicePoint loop_point(const PieceSite *site, int step) {
    float t = (float)step / LOOP_STEPS;
    TrackSection middle = track_section_at(site->track, place_in(site, 0.5F));
    Vec3 forward = vec3_unit(vec3_on_plane(middle.forward, VEC3_UP));
    Vec3 inward =
        vec3_add_scaled(vec3_scale(VEC3_UP, trig_cos(2 * PI * t)), forward, -trig_sin(2 * PI * t));
    float aside = site->side * (section_width(&middle) + LOOP_CLEARANCE) * (ease(t) - 0.5F);
    Vec3 axis = vec3_add_scaled(vec3_add_scaled(middle.centre, VEC3_UP, LOOP_RADIUS),
                                vec3_cross(forward, VEC3_UP), aside);
    SplicePoint made = point_in(site, 0.5F);
    made.knot = point_in(site, (float)(step + 1) / (LOOP_STEPS + 2)).knot;
    made.point.position = vec3_add_scaled(axis, inward, -LOOP_RADIUS);
    made.point.bank_degrees = 0;
    made.point.up = inward;
    edit_tidy_point(&made.point);
    return made;
}

// ---- Splicing a piece into a route

static float along_at(const PieceSite *site, float knot) {
    return track_place_of_anchor(site->track, (TrackAnchor){site->route, .t = knot}).along;
}

static float fraction_at(const PieceSite *site, float knot) {
    return (along_at(site, knot) - site->start) / site->length;
}

// Whether a point is in the piece, and not one of the two that it is joined to.
static bool is_inside(const PieceSite *site, float knot) {
    return (0.5F - fabsf(fraction_at(site, knot) - 0.5F)) * site->length > POINT_SPACING;
}

static void add_in_order(Splice *splice, SplicePoint added) {
    ARRAY_PUSH(splice, added);
    int index = splice->count - 1;
    for (; index > 0 && splice->items[index - 1].knot > added.knot; index--) {
        splice->items[index] = splice->items[index - 1];
    }
    splice->items[index] = added;
}

static void ensure_point(Splice *splice, const PieceSite *site, float t) {
    SplicePoint wanted = point_in(site, t);
    float nearest_knot = roundf(wanted.knot);
    if (fabsf(fraction_at(site, nearest_knot) - t) * site->length > POINT_SPACING) {
        edit_tidy_point(&wanted.point);
        add_in_order(splice, wanted);
    }
}

// A loop replaces the points that it covers.
static void splice_loop(Splice *splice, const PieceSite *site) {
    int kept = 0;
    for (int i = 0; i < splice->count; i++) {
        if (!is_inside(site, splice->items[i].knot)) {
            splice->items[kept++] = splice->items[i];
        }
    }
    splice->count = kept;
    ensure_point(splice, site, 0);
    ensure_point(splice, site, 1);
    for (int step = 0; step <= LOOP_STEPS; step++) {
        add_in_order(splice, loop_point(site, step));
    }
}

// Walls belong to the span after a point, so the point that leads in loses its own too.
static void splice_open_edges(Splice *splice, const PieceSite *site) {
    ensure_point(splice, site, 0);
    ensure_point(splice, site, 1);
    for (int i = 0; i < splice->count; i++) {
        float t = fraction_at(site, splice->items[i].knot) + POINT_SPACING / site->length;
        if (t >= 0 && t < 1) {
            splice->items[i].point.walls = WALLS_NONE;
        }
    }
}

// These keep the points that they cover, so the road still goes where its designer put it.
static void splice_shape(Splice *splice, const PieceSite *site) {
    for (int step = 0; step <= PIECE_STEPS; step++) {
        ensure_point(splice, site, (float)step / PIECE_STEPS);
    }
    for (int i = 0; i < splice->count; i++) {
        SplicePoint *item = &splice->items[i];
        if (is_inside(site, item->knot)) {
            shape_point(site, &item->point, fraction_at(site, item->knot));
        }
    }
}

// Ties an anchor to the new points on either side of it.
static void move_anchor(TrackAnchor *anchor, const Splice *splice, int old_count) {
    float knot = (float)anchor->point + anchor->t;
    int index = 0;
    while (index + 1 < splice->count && splice->items[index + 1].knot <= knot &&
           splice->items[index + 1].knot < (float)(anchor->point + 1)) {
        index++;
    }
    float from = splice->items[index].knot;
    float to = index + 1 < splice->count ? splice->items[index + 1].knot : (float)old_count;
    if (from != (float)anchor->point || to != from + 1) {
        anchor->t = roundf(1000 * ramp(knot, from, to)) / 1000;
    }
    anchor->point = index;
}

// Returns the index of the point that is nearest to the piece's middle.
static int splice_piece(TrackDescription *description, const PieceSite *site) {
    TrackPoints *points = &description->routes[site->route];
    Splice splice = {0};
    for (int i = 0; i < points->count; i++) {
        ARRAY_PUSH(&splice, (SplicePoint){points->items[i], (float)i});
    }
    if (site->piece == PIECE_LOOP) {
        splice_loop(&splice, site);
    } else if (site->piece == PIECE_OPEN_EDGES) {
        splice_open_edges(&splice, site);
    } else {
        splice_shape(&splice, site);
    }
    for (int i = 0; i < edit_anchor_count(description); i++) {
        if (edit_anchor_at(description, i)->route == site->route) {
            move_anchor(edit_anchor_at(description, i), &splice, points->count);
        }
    }
    int middle = 0;
    points->count = 0;
    for (int i = 0; i < splice.count; i++) {
        ARRAY_PUSH(points, splice.items[i].point);
        if (fraction_at(site, splice.items[i].knot) < 0.5F + POINT_SPACING / site->length) {
            middle = i;
        }
    }
    ARRAY_FREE(&splice);
    return middle;
}

// ---- Finding room

static bool has_room(const PieceSite *site, Error *error) {
    const TrackRoute *route = &site->track->routes[site->route];
    if (site->start < CLEAR_AFTER_START ||
        site->start + site->length > route->length - CLEAR_FOR_GRID) {
        return error_set(error, "it needs %.0f m of road, clear of the start line and of forks",
                         (double)site->length);
    }
    bool is_stunt = site->piece <= PIECE_HALF_PIPE;
    unsigned taken = is_stunt ? SECTION_STUNT | SECTION_FLIGHT | SECTION_SHARED | SECTION_TUNNEL
                              : SECTION_GAP | SECTION_SHARED;
    taken |= site->piece == PIECE_OPEN_EDGES ? SECTION_TUNNEL : 0U;
    for (int i = place_in(site, 0).section; i <= place_in(site, 1).section; i++) {
        if ((route_section(route, i)->flags & taken) != 0) {
            return error_set(error, "it needs %.0f m of road with no stunt, jump, fork or tunnel",
                             (double)site->length);
        }
    }
    return true;
}

static int count_defects(const Track *track, DefectKind kind) {
    int count = 0;
    for (int i = 0; i < track->defects.count; i++) {
        count += track->defects.items[i].kind == kind;
    }
    return count;
}

static bool adds_no_defect(const TrackDescription *edited, const Track *before, Error *error) {
    Track *after = track_build(edited, edited->name, error);
    bool is_sound = after != NULL;
    for (int i = 0; is_sound && i < after->defects.count; i++) {
        TrackDefect defect = after->defects.items[i];
        if (count_defects(after, defect.kind) > count_defects(before, defect.kind)) {
            char cause[ERROR_MESSAGE_SIZE];
            track_defect_explain(defect, cause, sizeof cause);
            is_sound = error_set(error, "%.*s", (int)strcspn(cause, ":"), cause);
        }
    }
    track_free(after);
    return is_sound;
}

// 1 where the road turns right on the whole, and -1 where it turns left.
static float side_of_bend(const PieceSite *site) {
    Vec2 in = vec3_to_plan(track_section_at(site->track, place_in(site, 0.25F)).forward);
    Vec2 out = vec3_to_plan(track_section_at(site->track, place_in(site, 0.75F)).forward);
    return vec2_cross(in, out) > 0 ? 1 : -1;
}

// Only a loop or a corkscrew is as good either way round.
static int try_site(TrackDescription *description, PieceSite site, Error *error) {
    if (!has_room(&site, error)) {
        return -1;
    }
    site.side = side_of_bend(&site);
    for (int tries = site.piece <= PIECE_CORKSCREW ? 2 : 1; tries > 0; tries--) {
        TrackDescription edited = track_description_copy(description);
        int middle = splice_piece(&edited, &site);
        if (adds_no_defect(&edited, site.track, error)) {
            track_description_free(description);
            *description = edited;
            return middle;
        }
        track_description_free(&edited);
        site.side = -site.side;
    }
    return -1;
}

int piece_insert(PieceKind piece, TrackDescription *description, const Track *track,
                 TrackPlace place, Error *error) {
    float length = piece_length(piece, track, place);
    PieceSite site = {piece, track, place.route, place.along - length / 2, length};
    int middle = try_site(description, site, error);
    for (int try = 2; middle < 0 && try / 2 <= MAX_SLIDES; try++) {
        Error ignored; // The cause to give is the one at the place that was asked for.
        int slides = try % 2 == 0 ? try / 2 : -try / 2;
        PieceSite nearby = site;
        nearby.start =
            wrap_float(site.start + SLIDE_STEP * (float)slides, track->routes[site.route].length);
        middle = try_site(description, nearby, &ignored);
    }
    return middle;
}
