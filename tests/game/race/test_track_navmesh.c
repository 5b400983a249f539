#include "game/race/road_objects.h"
#include "io/track_file.h"
#include "level/track/ribbon.h"
#include "nav/fixtures.h"

#define CRAFT_RADIUS 1.3F // m

typedef struct Road {
    Track *track;
    Room room;
} Road;

static Road road_open(const char *name) {
    Error error;
    Track *track = track_load(name, 1, &error);
    ASSERT_THAT(track != NULL, "%s", error.message);
    return (Road){track, room_of(track_navmesh_build(track, &track->features))};
}

static void road_close(Road road) {
    room_close(road.room);
    track_free(road.track);
}

static NavPath path_between(Road road, Vec3 start, Vec3 goal, float longest) {
    return nav_find_path(road.room.query,
                         &(NavRequest){start, goal, CRAFT_RADIUS, .longest = longest});
}

static bool is_solid(const TrackRoute *route, int section) {
    return ((route_section(route, section - 1)->flags | route_section(route, section)->flags) &
            SECTION_GAP) == 0;
}

// On the unrolled track, a fraction of the way across one section.
static Vec3 lane_point(const Track *track, int route, int index, float across) {
    const TrackSection *section = route_section(&track->routes[route], index);
    TrackPlace place = {.route = route,
                        .section = index,
                        .along = section->along,
                        .offset = lerp(-section->left_width, section->right_width, across)};
    return track_unroll_point(track, place, section_point(section, place.offset).position);
}

// From each section, the next is in sight down the middle and beside both edges, at its own height.
static void assert_route_is_covered(Road road, int number) {
    const TrackRoute *route = &road.track->routes[number];
    const float lanes[] = {0.05F, 0.5F, 0.95F};
    for (int i = 1; i + 1 < route_step_count(route); i++) {
        const TrackSection *here = route_section(route, i);
        for (int k = 0; k < COUNT_OF(lanes) && is_solid(route, i) && is_solid(route, i + 1); k++) {
            Vec3 to = lane_point(road.track, number, i + 1, lanes[k]);
            NavHit hit =
                nav_ray(road.room.query, lane_point(road.track, number, i, lanes[k]), to, 0);
            ASSERT_THAT(!hit.blocked && fabsf(hit.position.y - to.y) < 0.4F,
                        "%s: a fault %g m along: %d, %g m", road.track->description.name,
                        here->along, hit.blocked, hit.position.y - to.y);
        }
    }
}

TEST(every_built_in_road_is_covered_without_a_crack) {
    TrackCatalogue catalogue = track_catalogue();
    for (int i = 0; i < catalogue.count && catalogue.items[i].built_in; i++) {
        Road road = road_open(catalogue.items[i].name);
        for (int route = 0; route < road.track->route_count; route++) {
            assert_route_is_covered(road, route);
        }
        road_close(road);
    }
    ARRAY_FREE(&catalogue);
}

// The middle one of a route's first run of sections with this flag.
static int section_with(const TrackRoute *route, SectionFlag flag) {
    int first = 0;
    while ((route_section(route, first)->flags & flag) == 0) {
        ASSERT_THAT(++first < route->sections.count, "the track has no such section");
    }
    int end = first;
    while (route_section(route, end)->flags & flag) {
        end++;
    }
    return (first + end) / 2;
}

TEST(the_way_from_a_bridge_to_the_road_beneath_is_the_long_way_round) {
    Road road = road_open("tests/tracks/figure-of-eight.track");
    const TrackRoute *route = &road.track->routes[0];
    Vec3 bridge = route_section(route, section_with(route, SECTION_BRIDGE))->centre;
    Vec3 beneath = VEC3_ZERO;
    float least = INFINITY;
    for (int i = 0; i < route->sections.count; i++) {
        Vec3 centre = route->sections.items[i].centre;
        if (centre.y < bridge.y - 4 && vec3_distance(centre, bridge) < least) {
            least = vec3_distance(centre, bridge);
            beneath = centre;
        }
    }
    ck_assert(least < 40);
    ck_assert(path_between(road, bridge, beneath, 0).length > 300);
    road_close(road);
}

TEST(a_gap_is_jumped_forward_and_never_back) {
    Road road = road_open("tests/tracks/fork.track");
    const TrackRoute *route = &road.track->routes[1];
    int gap = section_with(route, SECTION_GAP);
    Vec3 before = route_section(route, gap - 20)->centre;
    Vec3 after = route_section(route, gap + 20)->centre;
    ck_assert(nav_ray(road.room.query, before, after, 0).blocked);
    NavPath path = path_between(road, before, after, 150);
    ck_assert_int_eq(path.status, NAV_FOUND);
    ck_assert_ptr_nonnull(memchr(path.by_link, true, (size_t)path.count));
    ck_assert_int_eq(path_between(road, after, before, 150).status, NAV_NO_PATH);
    road_close(road);
}

static Vec3 main_route_at(Road road, float along) {
    return track_pose_at(road.track, track_place_at(road.track, 0, along)).position;
}

TEST(a_short_cut_is_taken_until_a_wreck_blocks_it) {
    Road road = road_open("tests/tracks/fork.track");
    const TrackRoute *cut = &road.track->routes[1];
    Vec3 fork = main_route_at(road, cut->leaves_at);
    Vec3 join = main_route_at(road, cut->rejoins_at);
    float by_the_cut = path_between(road, fork, join, 0).length;
    ck_assert(by_the_cut > 0 && by_the_cut <= cut->length + 1);
    int section = cut->sections.count / 3;
    const TrackSection *place = route_section(cut, section);
    fixture_add(road.room.mesh,
                nav_circle(place->centre, max_float(place->left_width, place->right_width)));
    ck_assert(path_between(road, fork, join, 0).length > by_the_cut + 10);
    road_close(road);
}

TEST(a_crate_that_slides_down_the_road_is_gone_round_and_allocates_nothing) {
    Road road = road_open("aurora");
    HoverHandle handle = fixture_add(road.room.mesh, nav_circle(main_route_at(road, 0), 1));
    long allocations = 0;
    for (int pass = 0; pass < 2; pass++) {
        allocations = memory_allocation_count();
        for (int along = 0; along < 600; along += 10) {
            NavShape crate =
                nav_rectangle(main_route_at(road, (float)along), (Vec2){1.4F, 1.4F}, (float)along);
            nav_mesh_replace(road.room.mesh, handle, &crate);
            nav_mesh_update(road.room.mesh, NAV_NO_LIMIT);
            Vec3 start = main_route_at(road, (float)along - 6);
            Vec3 goal = main_route_at(road, (float)along + 6);
            ASSERT_THAT(nav_ray(road.room.query, start, goal, CRAFT_RADIUS).blocked,
                        "the crate is unseen");
            ASSERT_THAT(path_between(road, start, goal, 20).count > 2, "no way round");
        }
    }
    ck_assert_int_eq(memory_allocation_count(), allocations);
    road_close(road);
}
