// Gives a flat circuit the heights that take one stretch over the other at each crossing.
#include "level/track/track_build.h"

// ---- Storeys
// Each stretch that runs through crossings is a deck, which is level.
// Greedy graph colouring: in driving order each deck takes the lowest storey that no deck across it
// has taken, so the start stays on the ground, and three roads that meet at one point get three
// storeys.

enum { MIN_RAMP_STEPS = 24, NO_STOREY = -1 };

typedef struct Deck {
    int first, last; // Sections; the first deck may begin before the start line, below 0.
    int storey;
} Deck;

typedef ARRAY(Deck) Decks;

// Crossings that are too close for a ramp between them share a deck.
static Decks find_decks(const TrackRoute *route) {
    int count = route->sections.count;
    Decks decks = {0};
    for (int i = 0; i < count; i++) {
        if ((route->sections.items[i].flags & SECTION_CROSSING) == 0) {
            continue;
        }
        if (decks.count == 0 || i - ARRAY_LAST(&decks).last > MIN_RAMP_STEPS) {
            ARRAY_PUSH(&decks, (Deck){i, i, NO_STOREY});
        }
        ARRAY_LAST(&decks).last = i;
    }
    if (decks.count > 1 &&
        decks.items[0].first + count - ARRAY_LAST(&decks).last <= MIN_RAMP_STEPS) {
        decks.items[0].first = ARRAY_LAST(&decks).first - count;
        decks.count--;
    }
    return decks;
}

static const Deck *deck_holding(const Decks *decks, int section) {
    for (int i = 1; i < decks->count; i++) {
        if (section >= decks->items[i].first && section <= decks->items[i].last) {
            return &decks->items[i];
        }
    }
    return &decks->items[0];
}

static bool is_storey_taken(const Decks *decks, const Crossings *crossings, const Deck *deck,
                            int storey) {
    for (int i = 0; i < crossings->count; i++) {
        const Deck *a = deck_holding(decks, crossings->items[i].first);
        const Deck *b = deck_holding(decks, crossings->items[i].second);
        if ((a == deck && b->storey == storey) || (b == deck && a->storey == storey)) {
            return true;
        }
    }
    return false;
}

// Lifts a deck, and the road from it to the next, which ramps down from one and up to the other.
static void lift(TrackRoute *route, Deck deck, Deck next) {
    int gap = wrap_int(next.first - deck.last - 1, route->sections.count) + 1;
    float ramp_steps = min_float(BRIDGE_RAMP_LENGTH / TRACK_SECTION_SPACING, (float)gap);
    for (int i = deck.first; i < deck.last + gap; i++) {
        float leaving = ease(ramp((float)(i - deck.last), ramp_steps, 0));
        float nearing = ease(ramp((float)(deck.last + gap - i), ramp_steps, 0));
        float storeys = leaving * (float)deck.storey + nearing * (float)next.storey;
        route->sections.items[route_index(route, i)].centre.y += storeys * BRIDGE_HEIGHT;
    }
}

static void raise_storeys(TrackRoute *route, const Crossings *crossings) {
    Decks decks = find_decks(route);
    for (int i = 0; i < decks.count; i++) {
        int storey = 0;
        while (is_storey_taken(&decks, crossings, &decks.items[i], storey)) {
            storey++;
        }
        decks.items[i].storey = storey;
    }
    for (int i = 0; i < decks.count; i++) {
        lift(route, decks.items[i], decks.items[(i + 1) % decks.count]);
    }
    ARRAY_FREE(&decks);
}

// Storeys fail where a deck crosses itself, or has no room to climb to the next.
static bool is_passable(const TrackRoute *route) {
    const float max_rise = 0.6F * TRACK_SECTION_SPACING;
    const TrackSection *sections = route->sections.items;
    for (int i = 0; i < route->sections.count; i++) {
        Vec3 centre = sections[i].centre;
        if (fabsf(route_section(route, i + 1)->centre.y - centre.y) > max_rise) {
            return false;
        }
        float reach = 2 * min_float(sections[i].left_width, sections[i].right_width);
        for (int j = route_next_within(route, centre, reach, 0); j < route->sections.count;
             j = route_next_within(route, centre, reach, j + 1)) {
            float touching = (section_width(&sections[i]) + section_width(&sections[j])) / 2;
            if ((sections[i].flags & sections[j].flags & SECTION_CROSSING) != 0 &&
                route_stretches_differ(route, i, j) &&
                plan_distance(centre, sections[j].centre) < touching &&
                fabsf(sections[j].centre.y - centre.y) < TRACK_MIN_HEADROOM) {
                return false;
            }
        }
    }
    return true;
}

// ---- Weaving
// Where crossings crowd together, the road slopes on through them. The heights then solve a system
// of difference constraints (Cormen and others, "Introduction to Algorithms", 24.4):
//
//     upper - lower >= BRIDGE_HEIGHT at each crossing,    |h[i + 1] - h[i]| <= max_rise.
//
// Bellman-Ford relaxation gives the lowest solution, or never settles if there is none.

enum {
    MAX_RELAXATIONS = 16,
    TRIES = 2,              // Of each compromise.
    MAX_OVERLAP_STEPS = 40, // To each side of a crossing.
    ROUNDING_STEPS = 4,     // Added to each end of an overlap, since rounding wears them down.
    TAUTENING_PASSES = 600,
    ROUNDING_PASSES = 24,
};

typedef struct Stretch {
    int first, last; // Sections, which may lie beyond either end of the lap.
} Stretch;

typedef struct Overpass {
    Stretch upper, lower;
} Overpass;

typedef ARRAY(Overpass) Overpasses;

static float *height_at(const FloatArray *heights, int index) {
    return &heights->items[wrap_int(index, heights->count)];
}

static bool overlaps_near(const TrackRoute *route, int index, int other, float overlap) {
    const TrackSection *section = route_section(route, index);
    for (int i = other - MAX_OVERLAP_STEPS; i <= other + MAX_OVERLAP_STEPS; i++) {
        if (route_stretches_differ(route, route_index(route, index), route_index(route, i)) &&
            plan_distance(section->centre, route_section(route, i)->centre) <
                overlap * section_overlap_reach(section)) {
            return true;
        }
    }
    return false;
}

// The road round one section of a crossing that lies over or under the road round the other.
static Stretch overlap_round(const TrackRoute *route, int index, int other, float overlap) {
    Stretch stretch = {index, index};
    while (index - stretch.first < MAX_OVERLAP_STEPS &&
           overlaps_near(route, stretch.first - 1, other, overlap)) {
        stretch.first--;
    }
    while (stretch.last - index < MAX_OVERLAP_STEPS &&
           overlaps_near(route, stretch.last + 1, other, overlap)) {
        stretch.last++;
    }
    return (Stretch){stretch.first - ROUNDING_STEPS, stretch.last + ROUNDING_STEPS};
}

static float top_of(const FloatArray *heights, Stretch stretch) {
    float top = 0;
    for (int i = stretch.first; i <= stretch.last; i++) {
        top = max_float(top, *height_at(heights, i));
    }
    return top;
}

// Returns whether any of it was lower.
static bool raise_to(FloatArray *heights, Stretch stretch, float height) {
    bool was_lower = false;
    for (int i = stretch.first; i <= stretch.last; i++) {
        was_lower |= *height_at(heights, i) < height;
        *height_at(heights, i) = max_float(*height_at(heights, i), height);
    }
    return was_lower;
}

static void add_ramps(FloatArray *heights, Stretch stretch, float max_rise) {
    for (int direction = -1; direction <= 1; direction += 2) {
        int i = direction < 0 ? stretch.first : stretch.last;
        while (*height_at(heights, i + direction) < *height_at(heights, i) - max_rise) {
            *height_at(heights, i + direction) = *height_at(heights, i) - max_rise;
            i += direction;
        }
    }
}

// Returns the sum of the heights, or infinity if the constraints cannot all be met.
static float relax(FloatArray *heights, const Overpasses *overpasses, float max_rise) {
    for (int pass = 0; pass < MAX_RELAXATIONS; pass++) {
        bool is_settled = true;
        for (int i = 0; i < overpasses->count; i++) {
            Overpass overpass = overpasses->items[i];
            if (raise_to(heights, overpass.upper,
                         top_of(heights, overpass.lower) + BRIDGE_HEIGHT)) {
                add_ramps(heights, overpass.upper, max_rise);
                is_settled = false;
            }
        }
        if (is_settled) {
            float sum = 0;
            for (int i = 0; i < heights->count; i++) {
                sum += heights->items[i];
            }
            return sum;
        }
    }
    return INFINITY;
}

// Adds a crossing to those that are woven, with that stretch on top that leaves the road lower in
// all. Returns false, and changes nothing, if neither can be.
static bool add_overpass(FloatArray *heights, Overpasses *woven, Overpass overpass,
                         float max_rise) {
    const Overpass ways[] = {overpass, {overpass.lower, overpass.upper}};
    FloatArray trials[COUNT_OF(ways)] = {0};
    float sums[COUNT_OF(ways)];
    for (int i = 0; i < COUNT_OF(ways); i++) {
        ARRAY_COPY(&trials[i], heights);
        ARRAY_PUSH(woven, ways[i]);
        sums[i] = relax(&trials[i], woven, max_rise);
        woven->count--;
    }
    int best = sums[1] < sums[0] ? 1 : 0;
    if (sums[best] < INFINITY) {
        ARRAY_COPY(heights, &trials[best]);
        ARRAY_PUSH(woven, ways[best]);
    }
    ARRAY_FREE(&trials[0]);
    ARRAY_FREE(&trials[1]);
    return sums[best] < INFINITY;
}

static float blurred(const FloatArray *heights, int index) {
    return (*height_at(heights, index - 1) + 2 * *height_at(heights, index) +
            *height_at(heights, index + 1)) /
           4;
}

// The lowest road dips between every two bridges. Pulled taut between its overlaps, it does not.
static void smooth_ramps(FloatArray *heights, const Overpasses *overpasses) {
    bool *is_pinned = NEW(bool, heights->count);
    for (int i = 0; i < 2 * overpasses->count; i++) {
        Stretch stretch =
            i % 2 == 0 ? overpasses->items[i / 2].upper : overpasses->items[i / 2].lower;
        for (int j = stretch.first; j <= stretch.last; j++) {
            is_pinned[wrap_int(j, heights->count)] = true;
        }
    }
    for (int pass = 0; pass < TAUTENING_PASSES + ROUNDING_PASSES; pass++) {
        for (int i = 0; i < heights->count; i++) {
            if (!is_pinned[i] || pass >= TAUTENING_PASSES) {
                heights->items[i] = blurred(heights, i);
            }
        }
    }
    free(is_pinned);
}

// One way to weave. Where two stretches cross at a fine angle, the ends of their overlap may be
// left too low for a bridge: the edges there are trimmed, as for any roads side by side.
typedef struct Compromise {
    float slope;
    float overlap; // The fraction of the roads' width within which they are kept a storey apart.
} Compromise;

// From the best road to the worst.
static const Compromise COMPROMISES[] = {
    {0.05F, 1},   {0.07F, 1},    {0.1F, 1},     {0.14F, 1},    {0.2F, 1},
    {0.1F, 0.6F}, {0.14F, 0.6F}, {0.2F, 0.6F},  {0.14F, 0.3F}, {0.2F, 0.3F},
    {0.3F, 0.6F}, {0.3F, 0.3F},  {0.45F, 0.3F}, {0.45F, 0.1F},
};

// Greedy, so it may paint itself into a corner. A crossing that does not fit moves to the front, to
// be served first next time (Joslin and Clements, "Squeaky wheel optimization", 1999).
static void weave(const TrackRoute *route, Crossings *order, Compromise way, FloatArray *heights,
                  Overpasses *woven) {
    memset(heights->items, 0, (size_t)heights->count * sizeof(float));
    woven->count = 0;
    for (int i = 0; i < order->count; i++) {
        Crossing at = order->items[i];
        Overpass overpass = {overlap_round(route, at.second, at.first, way.overlap),
                             overlap_round(route, at.first, at.second, way.overlap)};
        if (!add_overpass(heights, woven, overpass, way.slope * TRACK_SECTION_SPACING)) {
            memmove(order->items + 1, order->items, (size_t)i * sizeof at);
            order->items[0] = at;
        }
    }
}

// A crossing that fits no compromise is left level, and is refused by its line.
static void raise_woven(TrackRoute *route, const Crossings *crossings) {
    Crossings order = {0};
    Overpasses woven = {0};
    FloatArray heights = {0};
    ARRAY_COPY(&order, crossings);
    ARRAY_RESIZE(&heights, route->sections.count);
    for (int i = 0; woven.count < order.count && i < TRIES * COUNT_OF(COMPROMISES); i++) {
        weave(route, &order, COMPROMISES[i / TRIES], &heights, &woven);
    }
    smooth_ramps(&heights, &woven);
    for (int i = 0; i < route->sections.count; i++) {
        route->sections.items[i].centre.y += heights.items[i];
        // Stretches that are still level with each other run side by side, and get a wall.
        route->sections.items[i].flags &= ~(unsigned)SECTION_CROSSING;
    }
    ARRAY_FREE(&heights);
    ARRAY_FREE(&woven);
    ARRAY_FREE(&order);
}

void route_raise_bridges(TrackRoute *route, const Crossings *crossings) {
    float ground = route->sections.items[0].centre.y;
    raise_storeys(route, crossings);
    if (crossings->count > 0 && !is_passable(route)) {
        for (int i = 0; i < route->sections.count; i++) {
            route->sections.items[i].centre.y = ground;
        }
        raise_woven(route, crossings);
    }
}
