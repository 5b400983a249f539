// Paths where sheets part and join: ramps, balconies, and the floors under them.
#include "ai/path_follower.h"
#include "nav/fixtures.h"

enum { STOREYS = 3 };
#define STOREY_HEIGHT 4.0F // m

// A rectangle that rises along x from one height to another.
static void add_slab(NavMesh *mesh, Vec3 from, Vec3 to, float angle) {
    Vec3 corners[] = {from, {to.x, to.y, from.z}, to, {from.x, from.y, to.z}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        Vec3 p = corners[i];
        corners[i] = (Vec3){p.x * cosf(angle) - p.z * sinf(angle), p.y,
                            p.x * sinf(angle) + p.z * cosf(angle)};
    }
    NavShape slab = nav_outline(corners, COUNT_OF(corners));
    slab.role = NAV_SHEET;
    fixture_add(mesh, slab);
}

static float length_by(Room room, NavRequest request, NavMethod method) {
    request.method = method;
    NavPath path = nav_find_path(room.query, &request);
    return path.status == NAV_FOUND ? path.length : -1;
}

TEST(a_path_turns_round_the_foot_of_a_ramp_that_stands_on_the_floor) {
    Room room = room_of(fixture_floor(20, 32));
    add_slab(room.mesh, (Vec3){-10, 0, -1}, (Vec3){0, 4, 1}, 0);
    add_slab(room.mesh, (Vec3){0, 4, -5}, (Vec3){10, 4, 5}, 0);
    for (int down = 0; down < 2; down++) {
        Vec3 ends[] = {{-5, 0, 6}, {5, 4, 0.5F}};
        NavRequest request = {ends[down], ends[1 - down]};
        float taut = hypotf(5, 5) + hypotf(15, 0.5F);
        ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), taut, 1e-3F);
        ck_assert_float_eq_tol(length_by(room, request, NAV_DIJKSTRA), taut, 1e-3F);
        // A tangent to the circle round (-10, 1), an arc, and a straight run up the ramp.
        request.radius = 0.5F;
        float arc = 0.5F * (0.75F * PI + asinf(0.5F / hypotf(5, 5)));
        ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), sqrtf(49.75F) + arc + 15,
                               0.01F);
        request.radius = 1.01F;
        ck_assert_float_eq(length_by(room, request, NAV_SHORTEST), -1);
    }
    room_close(room);
}

TEST(a_disc_rolls_more_than_half_a_turn_from_under_a_ramp_onto_it) {
    Room room = room_of(fixture_floor(20, 32));
    add_slab(room.mesh, (Vec3){-10, 0, -4}, (Vec3){0, 4, 4}, 0);
    NavRequest request = {{-9, 0, 2}, {-2, 3.2F, 3}, .radius = 1};
    ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), 2 + 1.5F * PI + 8, 0.02F);
    room_close(room);
}

// Neither wall of the corner at (-10, 1) is in sight from the start, but it is too near all the
// same.
TEST(a_disc_that_overlaps_the_foot_of_a_ramp_is_moved_clear) {
    Room room = room_of(fixture_floor(20, 32));
    add_slab(room.mesh, (Vec3){-10, 0, -1}, (Vec3){0, 4, 1}, 0);
    NavRequest request = {{-10.3F, 0, 1.2F}, {-2, 3.2F, 0.5F}, 0.5F, .reach = 1};
    float length = length_by(room, request, NAV_SHORTEST);
    ck_assert_float_gt(length, 0);
    Vec3 start = nav_find_path(room.query, &request).points[0];
    ASSERT_NEAR(vec3_distance(start, at(-10, 1)), 0.5, 0.003);
    request.longest = 1000;
    ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), length, 0.01F);
    room_close(room);
}

// The treads meet at the axis. The straight line passes 0.2 m from it, two turns up, where neither
// of that corner's walls is in sight.
PROPERTY(a_disc_keeps_its_radius_from_the_axis_of_a_spiral_stair, 2) {
    NavSettings settings = nav_default_settings();
    Room room = room_of(nav_mesh_create(&settings));
    const Vec2 rim[] = {{17, 9}, {9, 17}, {1, 9}, {9, 1}};
    for (int i = 0; i < 16; i++) {
        float y = 0.45F * (float)i;
        const Vec3 corners[] = {
            {9, y, 9}, vec3_from_plan(rim[i % 4], y), vec3_from_plan(rim[(i + 1) % 4], y)};
        NavShape tread = nav_outline(corners, COUNT_OF(corners));
        tread.role = NAV_SHEET;
        fixture_add(room.mesh, tread);
    }
    NavRequest request = {{11, 3.6F, 9.2F}, {7, 4.05F, 9.2F}, 0.5F, .longest = 1000 * (float)SEED};
    float arc = 0.5F * (asinf(0.5F / hypotf(2, 0.2F)) - atanf(0.1F));
    ASSERT_NEAR(length_by(room, request, NAV_SHORTEST), 2 * (sqrtf(4.04F - 0.25F) + arc), 0.003);
    room_close(room);
}

TEST(a_follower_does_not_cut_to_a_corner_that_is_overhead) {
    Room room = room_of(fixture_floor(20, 32));
    add_slab(room.mesh, (Vec3){-10, 0, -1}, (Vec3){0, 4, 1}, 0);
    add_slab(room.mesh, (Vec3){0, 4, -5}, (Vec3){10, 4, 5}, 0);
    NavRequest request = {at(5, 4), {5, 4, 0}};
    PathFollower path;
    ck_assert(path_follower_plan(&path, room.query, &request));
    path_follower_cut_corners(&path, room.query, request.start);
    ASSERT_VEC3_NEAR(path_follower_target(&path, request.start), at(-10, 1), 1e-3F);
    room_close(room);
}

// Between the foot of the ramp and the edge of the floor there is just 1 m.
TEST(a_disc_cannot_roll_off_a_ramp_past_a_wall_that_is_too_near) {
    Room room = room_of(fixture_floor(20, 32));
    add_slab(room.mesh, (Vec3){19, 0, -2}, (Vec3){9, 4, 2}, 0);
    for (int i = 0; i < 8; i++) {
        Vec3 ends[] = {{11, 3.2F, 0}, {10, 0, i & 4 ? 6 : -6}};
        NavRequest request = {ends[i & 1], ends[1 - (i & 1)], 0.49F, .longest = i & 2 ? 1000 : 0};
        ck_assert_float_gt(length_by(room, request, NAV_SHORTEST), 0);
        request.radius = 1;
        ck_assert_float_eq(length_by(room, request, NAV_SHORTEST), -1);
    }
    room_close(room);
}

static float whole(Random *random, int low, int high) {
    return (float)(low + random_below(random, high - low + 1));
}

// Each storey is a smaller slab than the one below, with ramps that stand on that one.
static Room random_building(Random *random, float angle) {
    Room room = room_of(fixture_floor(32, random_below(random, 2) == 0 ? 8 : 32));
    for (int storey = 1; storey < STOREYS; storey++) {
        float y = STOREY_HEIGHT * (float)storey;
        float half = storey == 1 ? 14 : 6;
        add_slab(room.mesh, (Vec3){-half, y, -half}, (Vec3){half, y, half}, angle);
        for (int side = -1; side <= 1; side += 2) {
            float z = whole(random, -5, 1);
            Vec3 foot = {(float)side * (half + whole(random, 4, 7)), y - STOREY_HEIGHT, z};
            add_slab(room.mesh, foot, (Vec3){(float)side * half, y, z + whole(random, 1, 4)},
                     angle);
        }
    }
    for (int i = 0; i < 12; i++) {
        NavShape shape = fixture_awkward_shape(random, 18);
        shape.centre.y = STOREY_HEIGHT * whole(random, 0, STOREYS - 1);
        shape.height_span = 1;
        fixture_add(room.mesh, shape);
    }
    return room;
}

static Vec3 random_place(Random *random) {
    int storey = random_below(random, STOREYS);
    Vec3 place = fixture_point(random, 20 - 7 * (float)storey);
    if (random_below(random, 3) == 0) {
        place = at(roundf(place.x), roundf(place.z));
    }
    return (Vec3){place.x, STOREY_HEIGHT * (float)storey, place.z};
}

// A disc of 2 mm goes nearly where a point does, but by its arcs and its tests of clearance.
static void assert_methods_agree(Room room, NavRequest request) {
    float best = length_by(room, request, NAV_DIJKSTRA);
    float funnel = length_by(room, request, NAV_FUNNEL);
    ASSERT_THAT((funnel < 0) == (best < 0) && funnel > best - 1e-3F, "%f, %f", (double)funnel,
                (double)best);
    ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), best, 1e-3F);
    request.longest = 1000;
    ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), best, 1e-3F);
    request.radius = 0.002F;
    request.reach = 0.01F;
    ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), best, 0.05F);
    request.radius = 0.4F;
    request.reach = 0;
    float wide = length_by(room, request, NAV_SHORTEST);
    ASSERT_THAT(wide < 0 || wide > best - 1e-3F, "%f, %f", (double)wide, (double)best);
    request.longest = 0;
    ck_assert_float_eq_tol(length_by(room, request, NAV_SHORTEST), wide, 0.02F);
    NavRequest back = {request.goal, request.start, request.radius};
    ck_assert_float_eq_tol(length_by(room, back, NAV_SHORTEST), wide, 0.02F);
}

TEST(all_methods_agree_in_random_buildings_of_three_storeys) {
    int climbs = 0;
    for (int seed = 0; seed < 24; seed++) {
        Random random = random_seeded((uint64_t)seed);
        Room room = random_building(&random, seed % 3 == 0 ? 0.01F * (float)seed : 0);
        if (seed % 2 == 0) {
            nav_mesh_prepare(room.mesh);
        }
        for (int i = 0; i < 8; i++) {
            NavRequest request = {random_place(&random)};
            request.goal = random_place(&random);
            assert_methods_agree(room, request);
            climbs += request.start.y != request.goal.y && length_by(room, request, NAV_FUNNEL) > 0;
        }
        room_close(room);
    }
    ck_assert_int_gt(climbs, 50);
}
