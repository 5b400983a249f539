// What a query keeps between searches saves work, and never shows in an answer.
#include "base/hash.h"
#include "nav/fixtures.h"

static uint64_t path_hash(NavQuery *query, NavRequest request) {
    NavPath path = nav_find_path(query, &request);
    uint64_t hash = hash_float(hash_int(0, path.status), path.cost);
    for (int i = 0; i < path.count; i++) {
        hash = hash_vec3(hash, path.points[i]);
    }
    return hash;
}

static uint64_t hash_by_new_query(const NavMesh *mesh, NavRequest request) {
    NavQuery *query = nav_query_create(mesh);
    uint64_t hash = path_hash(query, request);
    nav_query_destroy(query);
    return hash;
}

// A limit on the length selects the tangent search, which keeps nothing.
static void assert_shortest(NavQuery *query, NavRequest request) {
    request.partial = false;
    NavPath path = nav_find_path(query, &request);
    request.longest = 10000;
    NavPath reference = nav_find_path(query, &request);
    ck_assert_int_eq(path.status, reference.status);
    ASSERT_NEAR(path.cost, reference.cost, 0.002);
}

// Squares on a grid, among which many paths are equally short.
static NavShape random_square(Random *random) {
    float x = (float)(2 * random_below(random, 20) - 20);
    float z = (float)(2 * random_below(random, 20) - 20);
    return fixture_box(x, z, x + (float)(1 + random_below(random, 2)), z + 1);
}

static NavRequest random_request(Random *random) {
    const float radii[] = {0, 0, 0.25F, 0.5F, 0.002F, 0.7F, 1.1F};
    NavRequest request = {fixture_point(random, 20), .reach = 1};
    request.goal = fixture_point(random, 20);
    request.radius = radii[random_below(random, COUNT_OF(radii))];
    request.partial = random_chance(random, 0.2F);
    if (random_chance(random, 0.5F)) {
        request.start = at(roundf(request.start.x), roundf(request.start.z));
        request.goal = at(roundf(request.goal.x), roundf(request.goal.z));
    }
    return request;
}

// The second mesh has the same shapes, but is never prepared, and gets a new query for each path.
PROPERTY(no_history_of_searches_or_edits_changes_a_bit_of_a_path, 8) {
    enum { SHAPES = 60 };
    Random random = random_seeded(SEED);
    Room room = room_open();
    NavMesh *plain = fixture_floor(20, 8);
    HoverHandle handles[SHAPES];
    for (int i = 0; i < SHAPES; i++) {
        NavShape shape =
            SEED % 2 == 0 ? random_square(&random) : fixture_awkward_shape(&random, 20);
        handles[i] = fixture_add(room.mesh, shape);
        fixture_add(plain, shape);
    }
    for (int i = 0; i < 150; i++) {
        if (SEED % 4 < 2 && i % 50 == 0) {
            nav_mesh_prepare(room.mesh);
        }
        if (random_chance(&random, 0.05F)) {
            HoverHandle moved = handles[random_below(&random, SHAPES)];
            NavShape shape = random_square(&random);
            nav_mesh_replace(room.mesh, moved, &shape);
            nav_mesh_replace(plain, moved, &shape);
            nav_mesh_update(room.mesh, NAV_NO_LIMIT);
            nav_mesh_update(plain, NAV_NO_LIMIT);
        }
        NavRequest request = random_request(&random);
        ASSERT_THAT(path_hash(room.query, request) == hash_by_new_query(plain, request), "%d", i);
        assert_shortest(room.query, request);
    }
    nav_mesh_destroy(plain);
    room_close(room);
}

// The tangent search drops most of the long views down the aisles, and must keep the right ones.
PROPERTY(both_searches_agree_among_rows_of_pillars, 2) {
    Random random = random_seeded(SEED);
    NavMesh *mesh = fixture_floor(20, 8);
    for (int i = 0; i < 19 * 19; i++) {
        int row = i / 19;
        float x = (float)(2 * (i % 19) - 19);
        float z = (float)(2 * row - 19);
        NavShape pillar = fixture_box(x, z, x + 1, z + (SEED == 0 ? 1 : 0.4F));
        nav_mesh_add(mesh, &pillar, NULL);
    }
    Room room = room_of(mesh);
    for (int i = 0; i < 40; i++) {
        NavRequest request = random_request(&random);
        request.radius = i % 4 == 0 ? 0.25F : 0;
        assert_shortest(room.query, request);
    }
    room_close(room);
}

// Shelves with gaps at alternate ends, so that the straight line is a poor guide, and posts.
static Room warehouse(HoverHandle *last_shelf) {
    NavMesh *mesh = fixture_floor(40, 8);
    for (int i = 0; i < 9 * 19; i++) {
        int row = i / 19;
        Vec3 place = at(4 * (float)(i % 19) - 36, 8 * (float)row - 32 + (float)(i % 3) - 1);
        NavShape post = nav_rectangle(place, (Vec2){1, 1}, (float)i);
        nav_mesh_add(mesh, &post, NULL);
    }
    for (int i = 0; i < 8; i++) {
        float z = 8 * (float)i - 28;
        *last_shelf =
            fixture_add(mesh, fixture_box(i % 2 ? -40 : -37, z, i % 2 ? 37 : 40, z + 0.5F));
    }
    return room_of(mesh);
}

static int steps_to_cross(NavQuery *query) {
    nav_path_begin(query, &(NavRequest){at(1, -39), at(1, 39)});
    int steps = 1;
    while (nav_path_continue(query, 1).status == NAV_SEARCHING) {
        steps++;
    }
    return steps;
}

static int searches_until_steps(NavQuery *query, int steps) {
    int searches = 1;
    for (; steps_to_cross(query) != steps; searches++) {
        ck_assert_int_lt(searches, 100);
    }
    return searches;
}

TEST(a_query_prepares_itself_and_repairs_an_edit_for_less) {
    HoverHandle shelf;
    Room room = warehouse(&shelf);
    int unprepared = steps_to_cross(room.query);
    for (int i = 0; i < 100; i++) {
        steps_to_cross(room.query);
    }
    int prepared = steps_to_cross(room.query);
    ck_assert_int_lt(2 * prepared, unprepared);

    NavQuery *query = nav_query_create(room.mesh);
    int first = searches_until_steps(query, prepared);
    fixture_add(room.mesh, fixture_box(-39, 38, -38, 39)); // It is far from the path.
    ck_assert_int_lt(2 * searches_until_steps(query, prepared), first);
    nav_query_destroy(query);

    nav_mesh_remove(room.mesh, shelf);
    nav_mesh_update(room.mesh, NAV_NO_LIMIT);
    for (int i = 0; i < 20; i++) {
        assert_shortest(room.query, (NavRequest){at(1, -39), at(1, 39)});
    }
    ck_assert_int_lt(2 * steps_to_cross(room.query), unprepared);
    room_close(room);
}

TEST(a_prepared_mesh_spares_a_new_query_the_wait) {
    HoverHandle shelf;
    Room room = warehouse(&shelf);
    int unprepared = steps_to_cross(room.query);
    nav_mesh_prepare(room.mesh);
    NavQuery *query = nav_query_create(room.mesh);
    ck_assert_int_lt(2 * steps_to_cross(query), unprepared);
    nav_query_destroy(query);
    room_close(room);
}
