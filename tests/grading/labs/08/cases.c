#include "grading/harness/cases.h"

#include "nav/path.h"

// No case is traced, so heights never matter.
float triangle_height(const NavTriangle *triangle, Point point) {
    (void)point;
    return triangle->height[0];
}

static NavLocation location_of(Vec2 place) {
    return (NavLocation){.point = {to_units(place.x), to_units(place.y)}};
}

static Vec2 draw_place(void) {
    return vec3_to_plan(draw_vec3(40));
}

static Vec2 draw_heading(void) {
    return vec3_to_plan(draw_direction_across(VEC3_UP));
}

static NavQuery *empty_query(void) {
    static NavQuery query;
    query.open.count = query.plain.nodes.count = 0;
    visited_clear(&query.known);
    return &query;
}

// Node 0 is the parent, and a way through it would reach node 1 at `offered` m.
typedef struct Offer {
    NavQuery *query;
    NavLocation location;
    double offered, step, estimate;
} Offer;

static Offer make_offer(double dearer_by, bool closed) {
    Offer offer = {empty_query(), .step = draw(1, 9)};
    offer.offered = offer.step + draw(10, 50);
    offer.estimate = draw(5, 30);
    Vec2 from = draw_place();
    offer.location = location_of(vec2_add_scaled(from, draw_heading(), (float)offer.step));
    ARRAY_PUSH(&offer.query->plain.nodes,
               (SearchNode){location_of(from), NO_NODE, offer.offered - offer.step, true});
    ARRAY_PUSH(&offer.query->plain.nodes,
               (SearchNode){{0}, NO_NODE, offer.offered + dearer_by, closed});
    GIVEN("a parent of cost %g, a step of %g, an estimate of %g, and %s node of cost %g",
          offer.offered - offer.step, offer.step, offer.estimate, closed ? "a closed" : "an open",
          offer.offered + dearer_by);
    search_relax(offer.query, 0, 1, offer.location, offer.estimate);
    return offer;
}

CASE(search_relax, "opens a new node, keyed by cost plus estimate") {
    Offer offer = make_offer(INFINITY, false);
    SearchNode node = offer.query->plain.nodes.items[1];
    SUSPECT(near(node.cost, offer.offered + offer.estimate),
            "the estimate has got into the cost, and would pile up along the path; it belongs "
            "only in the key");
    EXPECT_NEAR(node.cost, offer.offered);
    EXPECT(node.parent == 0 && !node.closed, "its parent is not 0, or it is closed");
    EXPECT(point_equal(node.location.point, offer.location.point), "it has not taken the location");
    EXPECT_INT(offer.query->open.count, 1);
    HeapEntry entry = offer.query->open.items[0];
    EXPECT_INT(entry.item, 1);
    SUSPECT(near(entry.key, offer.estimate),
            "the key is the estimate alone, which is a greedy search and finds long paths; "
            "use f = g + h");
    EXPECT_NEAR(entry.key, offer.offered + offer.estimate);
}

CASE(search_relax, "takes a way only if it is cheaper, and the node is not closed") {
    const NavQuery *query = make_offer(draw(0.1F, 3), false).query;
    bool has_improved = query->plain.nodes.items[1].parent == 0 && query->open.count == 1;
    query = make_offer(INFINITY, false).query;
    GIVEN("an open node, and a cheaper way to it");
    SUSPECT(query->open.count == 1,
            "a node keeps the first way that reaches it; a later one may be cheaper");
    EXPECT(has_improved, "it does not take that way, and join the open list again");
    query = make_offer(-draw(0.1F, 3), false).query;
    EXPECT(query->plain.nodes.items[1].parent != 0 && query->open.count == 0, "it takes the way");
    query = make_offer(draw(0.1F, 3), true).query;
    EXPECT(query->plain.nodes.items[1].parent != 0 && query->open.count == 0, "it takes the way");
}

enum { NODES = 9 };

// Node (first + i) % NODES has the key i, and with `twice` an older entry too.
static NavQuery *open_all(int first, bool twice) {
    NavQuery *query = empty_query();
    for (int node = 0; node < NODES; node++) {
        int key = wrap_int(node - first, NODES);
        ARRAY_PUSH(&query->plain.nodes, (SearchNode){.parent = NO_NODE, .cost = draw(0, 9)});
        heap_push(&query->open, key, node);
        if (twice) {
            heap_push(&query->open, key + draw(0.1F, 0.9F), node);
        }
    }
    GIVEN("%d open nodes, whose keys rise from node %d round to the one before it", NODES, first);
    return query;
}

CASE(search_close_best, "closes nodes in the order of their keys") {
    int first = draw_int(0, NODES - 1);
    NavQuery *query = open_all(first, false);
    for (int i = 0; i < NODES; i++) {
        EXPECT_INT(search_close_best(query), (first + i) % NODES);
        EXPECT(query->plain.nodes.items[(first + i) % NODES].closed, "the node is not closed");
    }
    EXPECT_INT(search_close_best(query), NO_NODE);
}

CASE(search_close_best, "passes over a node's older entries") {
    int first = draw_int(0, NODES - 1);
    NavQuery *query = open_all(first, true);
    for (int i = 0; i < NODES; i++) {
        int best = search_close_best(query);
        SUSPECT(i > 0 && best == (first + i - 1) % NODES,
                "a node that was improved is in the list twice, and is closed twice; skip an "
                "entry whose node is closed");
        EXPECT_INT(best, (first + i) % NODES);
    }
    EXPECT_INT(search_close_best(query), NO_NODE);
}

// A triangle whose side i has its middle at middles[i], with a wall on one side or on none.
static void make_triangle(NavTriangle *triangle, NavTriangle *neighbours, const Vec2 *middles,
                          int wall) {
    for (int i = 0; i < 3; i++) {
        Vec2 corner = vec2_sub(vec2_add(middles[i], middles[before(i)]), middles[after(i)]);
        triangle->corner[i] = location_of(corner).point;
        triangle->across[i] = i == wall ? NULL : &neighbours[i];
    }
}

CASE(astar_expand, "opens each neighbour at the middle of its side, and none beyond a wall") {
    Vec2 centre = draw_place(), way = draw_heading(), goal = vec2_add_scaled(centre, way, 30);
    const Vec2 middles[3] = {vec2_add_scaled(centre, way, 2),
                             vec2_add_scaled(centre, vec2_perpendicular(way), 2),
                             vec2_add_scaled(centre, way, -2)};
    const double to_goal[3] = {28, sqrt(30 * 30 + 2 * 2), 32};
    NavTriangle triangle = {0}, neighbours[3] = {0};
    int wall = draw_int(0, 3);
    make_triangle(&triangle, neighbours, middles, wall);
    NavQuery *query = empty_query();
    query->problem.goal = location_of(goal);
    ARRAY_PUSH(&query->plain.nodes,
               (SearchNode){{&triangle, location_of(centre).point}, NO_NODE, 5, true});
    GIVEN("a node of cost 5, 2 m from the middle of each side and 30 m from the goal, with %d "
          "walls",
          wall < 3);
    astar_expand(query, 0);
    EXPECT_INT(query->open.count, wall < 3 ? 2 : 3);
    for (int i = 0; i < query->open.count; i++) {
        HeapEntry entry = query->open.items[i];
        SearchNode node = query->plain.nodes.items[entry.item];
        ptrdiff_t side = node.location.triangle - neighbours;
        EXPECT(side >= 0 && side < 3, "a new node's location does not name the neighbour");
        EXPECT(point_distance(node.location.point, location_of(middles[side]).point) < 0.01,
               "a new node's location is not the middle of the side");
        double estimate = entry.key - node.cost;
        SUSPECT(estimate > to_goal[side], "the estimate is more than the straight distance, so "
                                          "it can hide the best way; it must never overestimate");
        EXPECT_NEAR(estimate, to_goal[side]);
    }
}

enum { LEGS = 4, PORTALS_A_LEG = 4, PORTALS = LEGS * PORTALS_A_LEG + 1 };

// The corridor is laid round a string that is tight already: it crosses each portal, and at the
// end of each leg turns round a portal's end. `first_turn` is 1 for left and -1 for right.
static void lay_corridor(Portal *portals, float first_turn) {
    Vec2 ahead = draw_heading(), left = vec2_perpendicular(ahead), at = draw_place();
    portals[0] = (Portal){location_of(at), location_of(at)};
    float turn = first_turn;
    for (int leg = 0; leg < LEGS; leg++) {
        Vec2 stride = vec2_add_scaled(vec2_scale(ahead, 2), left, -turn * draw(0.5F, 2));
        for (int i = 1; i <= PORTALS_A_LEG; i++) {
            at = vec2_add(at, stride);
            bool is_bend = i == PORTALS_A_LEG, is_end = is_bend && leg == LEGS - 1;
            float to_left = is_end || (is_bend && turn > 0) ? 0 : draw(0.3F, 3);
            float to_right = is_end || (is_bend && turn < 0) ? 0 : draw(0.3F, 3);
            portals[leg * PORTALS_A_LEG + i] =
                (Portal){location_of(vec2_add_scaled(at, left, to_left)),
                         location_of(vec2_add_scaled(at, left, -to_right))};
        }
        turn = -turn;
    }
}

static void expect_bend(const Portal *portals, int count, FunnelVertex apex, bool on_left) {
    int wanted = apex.portal + PORTALS_A_LEG;
    GIVEN("%d portals, the apex at portal %d, and a string that runs straight to the %s end of "
          "portal %d",
          count, apex.portal, on_left ? "left" : "right", wanted);
    FunnelVertex bend = funnel_next_bend(empty_query(), portals, count, apex);
    Point corner = (on_left ? portals[wanted].left : portals[wanted].right).point;
    SUSPECT(point_equal(bend.location.point, corner),
            "the corner is right but its portal is not, so the next scan would skip some; keep "
            "the portal that each side's end came from");
    SUSPECT(bend.portal > wanted && bend.portal < count &&
                point_equal(bend.location.point, portals[bend.portal].right.point) == on_left,
            "the string bends at the end that crossed over; it bends round the side that was "
            "crossed");
    EXPECT_INT(bend.portal, wanted);
    EXPECT(point_equal(bend.location.point, corner), "it bends at the wrong end of that portal");
}

CASE(funnel_next_bend, "goes straight to an end that is in view") {
    Portal portals[PORTALS];
    lay_corridor(portals, 1);
    portals[PORTALS_A_LEG].right = portals[PORTALS_A_LEG].left;
    expect_bend(portals, PORTALS_A_LEG + 1, (FunnelVertex){portals[0].left, 0}, true);
}

CASE(funnel_next_bend, "bends round a corner on either side") {
    Portal portals[PORTALS];
    bool on_left = draw_bool();
    lay_corridor(portals, on_left ? 1 : -1);
    expect_bend(portals, PORTALS, (FunnelVertex){portals[0].left, 0}, on_left);
}

CASE(funnel_next_bend, "goes on from a bend") {
    Portal portals[PORTALS];
    lay_corridor(portals, 1);
    int leg = draw_int(1, LEGS - 1), portal = leg * PORTALS_A_LEG;
    FunnelVertex apex = {leg % 2 == 1 ? portals[portal].left : portals[portal].right, portal};
    expect_bend(portals, PORTALS, apex, leg % 2 == 0);
}
