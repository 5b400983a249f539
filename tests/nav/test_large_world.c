#include "nav/fixtures.h"
#include "nav/navmesh.h"

enum { CHUNK = 16, HALF = 20 * CHUNK, POOL = 30 };

// A pillar stands in each chunk, and chunks within two of the focus are built.
static NavMesh *large_world(void) {
    NavSettings settings = nav_default_settings();
    settings.min = (Vec2){-HALF, -HALF};
    settings.max = (Vec2){HALF, HALF};
    settings.chunk_size = CHUNK;
    settings.build_range = 2 * CHUNK;
    settings.most_chunks = POOL;
    NavMesh *mesh = fixture_floor_with(settings);
    for (int x = -HALF; x < HALF; x += CHUNK) {
        for (int z = -HALF; z < HALF; z += CHUNK) {
            NavShape pillar = nav_circle(at(x + 8.0F, z + 8.0F), 3);
            nav_mesh_add(mesh, &pillar, NULL);
        }
    }
    return mesh;
}

static bool is_built(const NavMesh *mesh, Vec3 point) {
    return mesh->cells[mesh_cell_at(mesh, point_from_world(point))].chunk != NULL;
}

TEST(chunks_are_built_in_rings_from_the_agent_outward) {
    NavMesh *mesh = large_world();
    nav_mesh_focus(mesh, &(Vec3){1, 0, 1}, 1);
    ck_assert(!nav_mesh_update(mesh, 1));
    ck_assert(is_built(mesh, at(1, 1)));
    ck_assert(!nav_mesh_update(mesh, 8));
    for (int i = 0; i < 9; i++) {
        int row = i / 3 - 1;
        ck_assert(is_built(mesh, at(1 + CHUNK * (i % 3 - 1), 1 + CHUNK * row)));
    }
    ck_assert(nav_mesh_update(mesh, 100));
    ck_assert_int_eq(nav_statistics(mesh).chunks, 25);
    nav_mesh_destroy(mesh);
}

TEST(a_goal_beyond_the_built_chunks_gets_a_partial_path) {
    NavMesh *mesh = large_world();
    NavQuery *query = nav_query_create(mesh);
    NavRequest request = {at(1, 1), at(300, 1)};
    nav_mesh_focus(mesh, &request.start, 1);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    NavPath path = nav_find_path(query, &request);
    ck_assert_int_eq(path.status, NAV_PARTIAL);
    ASSERT_VEC3_NEAR(path.points[path.count - 1], at(3 * CHUNK, 1), 0.001F);

    request.goal = at(24, 8); // Inside a pillar that is known.
    ck_assert_int_eq(nav_find_path(query, &request).status, NAV_NO_PATH);
    nav_query_destroy(query);
    nav_mesh_destroy(mesh);
}

// Replans at every step. Returns how far from the goal it ends.
static float cross(NavMesh *mesh, NavQuery *query, NavRequest request) {
    for (int stride = 0; stride < 400 && vec3_distance(request.start, request.goal) > 0.01F;
         stride++) {
        nav_mesh_focus(mesh, &request.start, 1);
        nav_mesh_update(mesh, 10);
        ASSERT_THAT(nav_statistics(mesh).chunks <= POOL, "the pool overflows");
        NavPath path = nav_find_path(query, &request);
        ASSERT_THAT(path.count > 1, "no way on from %g %g", request.start.x, request.start.z);
        float left = 8;
        for (int i = 1; i < path.count && left > 0; i++) {
            Vec3 move = vec3_limit(vec3_sub(path.points[i], request.start), left);
            request.start = vec3_add(request.start, move);
            left -= vec3_length(move);
        }
    }
    return vec3_distance(request.start, request.goal);
}

TEST(an_agent_crosses_within_the_pool_and_allocates_nothing_once_warm) {
    NavMesh *mesh = large_world();
    NavQuery *query = nav_query_create(mesh);
    NavRequest there = {at(-304, -290), at(304, 290), .radius = 1, .reach = 0.1F};
    ASSERT_NEAR(cross(mesh, query, there), 0, 0.01);
    assert_mesh_valid(mesh);
    long allocations = memory_allocation_count();
    ASSERT_NEAR(cross(mesh, query, (NavRequest){there.goal, there.start, 1, 0.1F}), 0, 0.01);
    ck_assert_int_eq(memory_allocation_count(), allocations);
    nav_query_destroy(query);
    nav_mesh_destroy(mesh);
}
