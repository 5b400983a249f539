// The in-circle and segment predicates, and snap rounding.
#include "nav/plane_geometry.h"

// ---- Exact predicates

// Lift each point on to the bowl z = x^2 + y^2 centred on d. The circle becomes a plane, and
//
//     |a - d|^2 (b - d) x (c - d) + |b - d|^2 (c - d) x (a - d) + |c - d|^2 (a - d) x (b - d)
//
// is positive just when d lies under it. Each term needs up to 128 bits.
bool in_circle(Point a, Point b, Point c, Point d) {
    Wide from_a = (Wide)alignment(d, a, a) * orientation(d, b, c);
    Wide from_b = (Wide)alignment(d, b, b) * orientation(d, c, a);
    Wide from_c = (Wide)alignment(d, c, c) * orientation(d, a, b);
    return from_a + from_b + from_c > 0;
}

static inline bool straddles(Segment2i segment, Segment2i line) {
    int64_t from = orientation(line.from, line.to, segment.from);
    int64_t to = orientation(line.from, line.to, segment.to);
    return (from < 0 && to > 0) || (from > 0 && to < 0);
}

bool segments_cross(Segment2i a, Segment2i b) {
    return straddles(a, b) && straddles(b, a);
}

// floor(top / bottom + 1/2), for a positive bottom.
static int32_t divide_to_nearest(Wide top, Wide bottom) {
    Wide shifted = 2 * top + bottom;
    Wide quotient = shifted / (2 * bottom);
    return (int32_t)(quotient * 2 * bottom > shifted ? quotient - 1 : quotient);
}

// The crossing divides a in the ratio of its ends' distances from b.
Point segments_crossing(Segment2i a, Segment2i b) {
    Wide before = llabs(orientation(b.from, b.to, a.from));
    Wide whole = before + llabs(orientation(b.from, b.to, a.to));
    return (Point){a.from.x + divide_to_nearest(before * (a.to.x - a.from.x), whole),
                   a.from.y + divide_to_nearest(before * (a.to.y - a.from.y), whole)};
}

// ---- Sort keys

// Merges from[low, middle) and from[middle, high) into to[low, high).
static void merge(const uint64_t *from, uint64_t *to, int low, int middle, int high) {
    int left = low;
    int right = middle;
    int written = low;
    while (left < middle && right < high) {
        bool take_right = from[right] < from[left];
        to[written++] = take_right ? from[right] : from[left];
        right += take_right;
        left += !take_right;
    }
    while (written < high) {
        to[written++] = from[left < middle ? left++ : right++];
    }
}

// A bottom-up merge sort.
void keys_sort(KeyArray *keys, KeyArray *spare) {
    int count = keys->count;
    ARRAY_RESERVE(spare, count);
    uint64_t *from = keys->items;
    uint64_t *to = spare->items;
    for (int run = 1; run < count; run *= 2) {
        for (int low = 0; low < count; low += 2 * run) {
            merge(from, to, low, min_int(low + run, count), min_int(low + 2 * run, count));
        }
        uint64_t *merged = to;
        to = from;
        from = merged;
    }
    if (from != keys->items) {
        COPY_ITEMS(keys->items, from, count);
    }
}

static void keys_sort_unique(KeyArray *keys, KeyArray *spare) {
    keys_sort(keys, spare);
    int count = keys->count;
    keys->count = 0;
    for (int i = 0; i < count; i++) {
        if (keys->count == 0 || keys->items[i] != ARRAY_LAST(keys)) {
            keys->items[keys->count++] = keys->items[i];
        }
    }
}

int keys_first_from(const KeyArray *keys, uint64_t key) {
    int low = 0;
    int high = keys->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        bool before = keys->items[middle] < key;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

// ---- Snap rounding

static void mark_hot(Snapper *snapper, Box2i box, Point point) {
    if (box_contains(box, point)) {
        ARRAY_PUSH(&snapper->hot, key_of(point.x - box.min.x, point.y - box.min.y));
    }
}

// Sweeps along x, so that a segment is tried only against those that start within its extent.
static void mark_crossings(Snapper *snapper, Box2i box) {
    const Segment2i *segments = snapper->segments.items;
    KeyArray *order = &snapper->order;
    ARRAY_RESIZE(order, snapper->segments.count);
    for (int i = 0; i < order->count; i++) {
        order->items[i] = key_of(max_int(segments[i].from.x - box.min.x, 0), i);
    }
    keys_sort_unique(order, &snapper->spare);
    for (int i = 0; i < order->count; i++) {
        Segment2i segment = segments[key_second(order->items[i])];
        Box2i bounds = box_of_segment(segment);
        int last_x = segment.to.x - box.min.x;
        for (int j = i + 1; j < order->count && key_first(order->items[j]) <= last_x; j++) {
            Segment2i other = segments[key_second(order->items[j])];
            if (box_overlap(bounds, box_of_segment(other)) && segments_cross(segment, other)) {
                mark_hot(snapper, box, segments_crossing(segment, other));
            }
        }
    }
}

static void find_hot_points(Snapper *snapper, Box2i box) {
    snapper->min_x = box.min.x;
    snapper->hot.count = 0;
    for (int i = 0; i < snapper->segments.count; i++) {
        mark_hot(snapper, box, snapper->segments.items[i].from);
        mark_hot(snapper, box, snapper->segments.items[i].to);
    }
    mark_crossings(snapper, box);
    keys_sort_unique(&snapper->hot, &snapper->spare);
    ARRAY_RESIZE(&snapper->points, snapper->hot.count);
    for (int i = 0; i < snapper->hot.count; i++) {
        uint64_t key = snapper->hot.items[i];
        snapper->points.items[i] = (Point){box.min.x + key_first(key), box.min.y + key_second(key)};
    }
}

// A line enters the unit square round c if 2 |d x (c - a)| < |dx| + |dy|. Of its four corners the
// square owns only the lowest, to match the way that crossings are rounded.
static bool enters_square(Segment2i segment, Point centre) {
    int64_t side = 2 * orientation(segment.from, segment.to, centre);
    int64_t extent = (int64_t)(segment.to.x - segment.from.x) + abs(segment.to.y - segment.from.y);
    bool on_lowest_corner = side == extent && segment.to.y < segment.from.y;
    return (llabs(side) < extent || on_lowest_corner) &&
           box_contains(box_of_segment(segment), centre);
}

// Points come in order of x and then y, which is backward in a column that a segment descends.
static void add_to_route(Snapper *snapper, int index, bool descends) {
    const Point *points = snapper->points.items;
    int at = ARRAY_PUSH(&snapper->route, index);
    int *route = snapper->route.items;
    for (; descends && at > 0 && points[route[at - 1]].x == points[index].x; at--) {
        route[at] = route[at - 1];
    }
    route[at] = index;
}

void snap_route(Snapper *snapper, Segment2i segment) {
    const PointArray *points = &snapper->points;
    snapper->route.count = 0;
    int first =
        keys_first_from(&snapper->hot, key_of(max_int(segment.from.x - snapper->min_x, 0), 0));
    int32_t low = min_int(segment.from.y, segment.to.y);
    uint32_t span = (uint32_t)abs(segment.to.y - segment.from.y);
    for (int i = first; i < points->count && points->items[i].x <= segment.to.x; i++) {
        if ((uint32_t)(points->items[i].y - low) <= span &&
            enters_square(segment, points->items[i])) {
            add_to_route(snapper, i, segment.to.y < segment.from.y);
        }
    }
}

void snap_segments(Snapper *snapper, Box2i box) {
    find_hot_points(snapper, box);
    snapper->pieces.count = 0;
    for (int i = 0; i < snapper->segments.count; i++) {
        snap_route(snapper, snapper->segments.items[i]);
        const int *route = snapper->route.items;
        for (int k = 1; k < snapper->route.count; k++) {
            ARRAY_PUSH(&snapper->pieces,
                       key_of(min_int(route[k - 1], route[k]), max_int(route[k - 1], route[k])));
        }
    }
    keys_sort_unique(&snapper->pieces, &snapper->spare);
}

void snapper_reserve(Snapper *snapper, int points) {
    ARRAY_RESERVE(&snapper->segments, points);
    ARRAY_RESERVE(&snapper->points, points);
    ARRAY_RESERVE(&snapper->pieces, 2 * points);
    ARRAY_RESERVE(&snapper->route, points);
    ARRAY_RESERVE(&snapper->order, points);
    ARRAY_RESERVE(&snapper->hot, 2 * points);
    ARRAY_RESERVE(&snapper->spare, 2 * points);
}

void snapper_free(Snapper *snapper) {
    ARRAY_FREE(&snapper->segments);
    ARRAY_FREE(&snapper->points);
    ARRAY_FREE(&snapper->pieces);
    ARRAY_FREE(&snapper->route);
    ARRAY_FREE(&snapper->order);
    ARRAY_FREE(&snapper->hot);
    ARRAY_FREE(&snapper->spare);
}
