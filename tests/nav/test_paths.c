#include "base/parallel.h"
#include "nav/fixtures.h"

static float length_by(Room room, NavRequest request, NavMethod method) {
    request.method = method;
    NavPath path = nav_find_path(room.query, &request);
    return path.status == NAV_FOUND ? path.length : -1;
}

static int count_events(const NavTrace *trace, NavTraceKind kind) {
    int count = 0;
    for (int i = 0; i < trace->count; i++) {
        count += trace->items[i].kind == kind;
    }
    return count;
}

TEST(every_method_goes_round_a_wall_by_its_corners) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-1, -20, 1, 4));
    for (NavMethod method = NAV_SHORTEST; method <= NAV_DIJKSTRA; method++) {
        NavPath path =
            nav_find_path(room.query, &(NavRequest){at(-4, 0), at(4, 0), .method = method});
        ck_assert_int_eq(path.count, 4);
        ASSERT_VEC3_NEAR(path.points[1], at(-1, 4), 0);
        ASSERT_NEAR(path.length, 5 + 2 + 5, 1e-5);
    }
    room_close(room);
}

// Half of the ends are whole points, which often lie on walls, corners and borders.
static NavRequest random_trip(Random *random, float half) {
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = fixture_point(random, half);
        ends[i] = random_chance(random, 0.5F) ? at(roundf(ends[i].x), roundf(ends[i].z)) : ends[i];
    }
    return (NavRequest){ends[0], ends[1]};
}

static void add_fences(NavMesh *mesh, Random *random, int count) {
    for (int i = 0; i < count; i++) {
        Vec3 line[3] = {random_trip(random, 12).start};
        line[1] = vec3_add(line[0], random_trip(random, 4).start);
        line[2] = vec3_add(line[1], random_trip(random, 4).start);
        nav_mesh_add(
            mesh, &(NavShape){NAV_FENCE, .height_span = 1, .points = line, .point_count = 3}, NULL);
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
}

PROPERTY(the_search_and_its_tuned_twin_equal_dijkstra_and_the_funnel_is_no_shorter, 12) {
    Random random = random_seeded(SEED);
    Room room = room_of(fixture_clutter(&random, 14, 22));
    add_fences(room.mesh, &random, SEED % 2 * 4);
    NavRequest trips[30];
    float shortest[COUNT_OF(trips)];
    for (int i = 0; i < COUNT_OF(trips); i++) {
        trips[i] = random_trip(&random, 14);
        shortest[i] = length_by(room, trips[i], NAV_DIJKSTRA);
        ASSERT_NEAR(length_by(room, trips[i], NAV_SHORTEST), shortest[i], 1e-4);
        float pulled = length_by(room, trips[i], NAV_FUNNEL);
        ASSERT_THAT(pulled >= shortest[i] - 1e-4F && (pulled < 0) == (shortest[i] < 0),
                    "funnel %g for %g", pulled, shortest[i]);
    }
    nav_mesh_prepare(room.mesh);
    for (int i = 0; i < COUNT_OF(trips); i++) {
        ASSERT_NEAR(length_by(room, trips[i], NAV_SHORTEST), shortest[i], 1e-4);
    }
    room_close(room);
}

// Obstacles come, and then one from before the preparation goes.
PROPERTY(preparing_changes_no_length_whatever_the_radius_or_the_edits, 8) {
    Room rooms[2];
    Random random;
    for (int k = 0; k < 2; k++) {
        random = random_seeded(SEED);
        rooms[k] = room_of(fixture_clutter(&random, 20, 40));
    }
    HoverHandle wall = fixture_add(rooms[0].mesh, fixture_box(-1, -17, 1, 17));
    fixture_add(rooms[1].mesh, fixture_box(-1, -17, 1, 17));
    nav_mesh_prepare(rooms[1].mesh);
    for (int i = 0; i < 80; i++) {
        NavShape shape = fixture_awkward_shape(&random, 20);
        NavRequest trip = random_trip(&random, 20);
        trip.radius = (float)(i % 3) * 0.3F;
        for (int k = 0; k < 2 && i % 10 == 0 && i > 10; k++) {
            i == 60 ? nav_mesh_remove(rooms[k].mesh, wall)
                    : nav_mesh_add(rooms[k].mesh, &shape, NULL);
            nav_mesh_update(rooms[k].mesh, NAV_NO_LIMIT);
        }
        ASSERT_NEAR(length_by(rooms[1], trip, NAV_SHORTEST),
                    length_by(rooms[0], trip, NAV_SHORTEST), 0.002);
    }
    room_close(rooms[0]);
    room_close(rooms[1]);
}

TEST(the_whole_range_can_be_crossed) {
    const float far = NAV_RANGE;
    Room room = room_of(fixture_floor(far, 4096));
    const Vec3 wedge[] = {at(-far, far), at(1 - far, far), at(far / 2, -far / 2)};
    fixture_add(room.mesh, nav_outline(wedge, COUNT_OF(wedge)));
    nav_mesh_prepare(room.mesh);
    NavRequest trip = {at(-far, -far), at(far, far), .reach = 1e30F};
    double shortest = 2 * hypot(1.5 * far, 0.5 * far);
    ASSERT_NEAR(length_by(room, trip, NAV_SHORTEST), shortest, 0.1);
    trip.radius = 1;
    ASSERT_NEAR(length_by(room, trip, NAV_SHORTEST), shortest, 5);
    room_close(room);
}

TEST(an_edit_takes_effect_at_once_on_a_prepared_mesh) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-1, -20, 1, 4));
    nav_mesh_prepare(room.mesh);
    fixture_add(room.mesh, fixture_box(-1, 0, 1, 12));
    ASSERT_NEAR(length_by(room, (NavRequest){at(-6, 0), at(6, 0)}, NAV_SHORTEST), 13 + 2 + 13,
                1e-5);
    room_close(room);
}

TEST(an_unreachable_goal_is_refused_without_a_search_or_approached_on_request) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(4, -20, 6, 20));
    fixture_add(room.mesh, fixture_box(-6, -2, -4, 2));
    NavTrace trace = {0};
    nav_query_trace(room.query, &trace);
    const Vec3 goals[] = {at(10, 1), at(5, 1), at(500, 1)};
    for (int i = 0; i < COUNT_OF(goals); i++) {
        NavRequest request = {at(-10, 0), goals[i], .radius = (float)i / 2};
        ck_assert_int_eq(nav_find_path(room.query, &request).status, NAV_NO_PATH);
        ck_assert_int_eq(trace.count, 0);
        request.partial = true;
        NavPath path = nav_find_path(room.query, &request);
        ck_assert_int_eq(path.status, NAV_PARTIAL);
        ASSERT_VEC3_NEAR(path.points[path.count - 1], at(4 - request.radius, 1), 0.01F);
    }
    ck_assert_int_eq(nav_find_path(room.query, &(NavRequest){at(5, 0), at(0, 0)}).status,
                     NAV_NO_PATH);
    ck_assert_int_eq(nav_find_path(room.query, &(NavRequest){at(0, 0), at(NAN, 0)}).status,
                     NAV_NO_PATH);
    ARRAY_FREE(&trace);
    room_close(room);
}

TEST(a_path_longer_than_asked_for_is_not_looked_for) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-1, -20, 1, 4));
    ASSERT_NEAR(length_by(room, (NavRequest){at(-4, 0), at(4, 0), .longest = 12.01F}, NAV_SHORTEST),
                12, 1e-5);
    ASSERT_NEAR(length_by(room, (NavRequest){at(-4, 0), at(4, 0), .longest = 11.99F}, NAV_SHORTEST),
                -1, 0);
    room_close(room);
}

enum { SLICED_TRIPS = 20 };

typedef struct SlicedTrips {
    NavMesh *mesh;
    NavRequest trips[SLICED_TRIPS];
    float lengths[SLICED_TRIPS];
} SlicedTrips;

static void search_in_slices(void *context, int begin, int end) {
    SlicedTrips *sliced = context;
    for (int i = begin; i < end; i++) {
        NavQuery *query = nav_query_create(sliced->mesh);
        nav_path_begin(query, &sliced->trips[i]);
        NavPath path = {NAV_SEARCHING};
        while (path.status == NAV_SEARCHING) {
            path = nav_path_continue(query, 2);
        }
        sliced->lengths[i] = path.length;
        nav_query_destroy(query);
    }
}

PROPERTY(slices_and_threads_give_the_same_paths, 3) {
    Random random = random_seeded(SEED);
    Room room = room_of(fixture_clutter(&random, 20, 30));
    SlicedTrips sliced = {room.mesh};
    for (int i = 0; i < SLICED_TRIPS; i++) {
        sliced.trips[i] = random_trip(&random, 20);
        sliced.trips[i].radius = 0.3F;
    }
    ThreadPool *threads = thread_pool_create(2);
    parallel_for(threads, (Loop){search_in_slices, &sliced, 0, SLICED_TRIPS, 1});
    thread_pool_destroy(threads);
    for (int i = 0; i < SLICED_TRIPS; i++) {
        ASSERT_NEAR(sliced.lengths[i], nav_find_path(room.query, &sliced.trips[i]).length, 0);
    }
    room_close(room);
}

TEST(a_search_in_slices_starts_again_when_the_mesh_changes) {
    Room room = room_open();
    HoverHandle wall = fixture_add(room.mesh, fixture_box(-1, -20, 1, 4));
    nav_path_begin(room.query, &(NavRequest){at(-4, 0), at(4, 0)});
    ck_assert_int_eq(nav_path_continue(room.query, 1).status, NAV_SEARCHING);
    nav_mesh_remove(room.mesh, wall);
    nav_mesh_update(room.mesh, NAV_NO_LIMIT);
    ASSERT_NEAR(nav_path_continue(room.query, 100).length, 8, 0);
    room_close(room);
}

TEST(only_a_path_through_a_changed_chunk_needs_replanning) {
    Room room = room_open();
    NavPath path = nav_find_path(room.query, &(NavRequest){at(-18, -17), at(17, 18)});
    fixture_add(room.mesh, nav_circle(at(12, -12), 1));
    ck_assert(nav_path_is_current(room.mesh, &path, 1));
    fixture_add(room.mesh, nav_circle(at(4, 4), 1));
    ck_assert(!nav_path_is_current(room.mesh, &path, 1));
    room_close(room);
}

TEST(a_trace_tells_each_step_of_a_search) {
    Room room = room_open();
    fixture_add(room.mesh, fixture_box(-1, -20, 1, 4));
    NavTrace trace = {0};
    nav_query_trace(room.query, &trace);
    nav_find_path(room.query, &(NavRequest){at(-4, 0), at(4, 0)});
    ck_assert_int_eq(trace.items[0].kind, NAV_TRACE_RAY);
    ck_assert_int_eq(count_events(&trace, NAV_TRACE_CLOSE), 3);
    nav_find_path(room.query, &(NavRequest){at(-4, 0), at(4, 0), .method = NAV_FUNNEL});
    ck_assert_int_gt(count_events(&trace, NAV_TRACE_PORTAL), 3);
    ck_assert_int_eq(count_events(&trace, NAV_TRACE_PATH), 3);

    DebugLines lines = {0};
    nav_draw_trace(&trace, 5, &lines);
    ck_assert_int_eq(lines.count, 5);
    ARRAY_FREE(&lines);
    ARRAY_FREE(&trace);
    room_close(room);
}
