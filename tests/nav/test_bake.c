// Baking triangle soups, against lengths from geometry and against a plain test of boxes.
#include "base/model.h"
#include "hover/crowd.h"
#include "nav/fixtures.h"
#include "nav/navmesh.h"

#define CLIMB 0.3F    // m
#define HEADROOM 2.0F // m

static const Transform UNMOVED = {.rotation.w = 1};

static void add_triangle(TriangleList *soup, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 corners[] = {a, b, c};
    for (int k = 0; k < 3; k++) {
        ARRAY_PUSH(&soup->corners, ARRAY_PUSH(&soup->points, corners[k]));
    }
}

// Bits 0, 1 and 2 of a corner's number are set at the far end of x, y and z.
static void add_solid(TriangleList *soup, const Vec3 corners[8]) {
    static const int FACES[][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                   {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int i = 0; i < COUNT_OF(FACES); i++) {
        const int *face = FACES[i];
        add_triangle(soup, corners[face[0]], corners[face[1]], corners[face[2]]);
        add_triangle(soup, corners[face[0]], corners[face[2]], corners[face[3]]);
    }
}

static void add_box(TriangleList *soup, Vec3 min, Vec3 max) {
    Vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        corners[i] = (Vec3){i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z};
    }
    add_solid(soup, corners);
}

static TriangleList ground(void) {
    TriangleList soup = {0};
    add_box(&soup, (Vec3){-12, -1, -12}, (Vec3){12, 0, 12});
    return soup;
}

static NavTriangles placed(const TriangleList *soup, Transform pose) {
    NavTriangles triangles = nav_triangles(soup->points.items, soup->points.count,
                                           soup->corners.items, soup->corners.count / 3);
    triangles.pose = pose;
    return triangles;
}

static Handle add_soup(NavMesh *mesh, const TriangleList *soup, Transform pose) {
    NavTriangles triangles = placed(soup, pose);
    Handle handle;
    ck_assert_int_eq(nav_mesh_add_triangles(mesh, &triangles, &handle), NAV_OK);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    return handle;
}

// Frees the soup.
static Room bake(TriangleList soup, Transform pose) {
    NavSettings settings = nav_default_settings();
    settings.min = vec2_sub(vec3_to_plan(pose.position), (Vec2){20, 20});
    settings.max = vec2_add(vec3_to_plan(pose.position), (Vec2){20, 20});
    settings.chunk_size = 8;
    settings.step_height = CLIMB;
    settings.height_reach = 0.1F;
    NavMesh *mesh = nav_mesh_create(&settings);
    add_soup(mesh, &soup, pose);
    triangle_list_free(&soup);
    return room_of(mesh);
}

// Every fourth is neither turned nor moved, and another is 5 km away.
static Transform random_pose(Random *random, uint64_t seed) {
    float range = seed % 4 == 1 ? 5000 : 10;
    Vec3 position = {random_between(random, -range, range), random_between(random, -50, 50),
                     random_between(random, -range, range)};
    Transform pose = {position, quat_from_axis_angle(VEC3_UP, random_between(random, 0, 2 * PI))};
    return seed % 4 == 0 ? UNMOVED : pose;
}

static float length_between(Room room, Transform pose, Vec3 start, Vec3 goal, float radius) {
    NavRequest request = {transform_to_world(pose, start), transform_to_world(pose, goal), radius};
    NavPath path = nav_find_path(room.query, &request);
    return path.status == NAV_FOUND ? path.length : -1;
}

// ---- Floors

enum { BOXES = 14 };

static bool is_over(Aabb box, Vec3 point, float margin) {
    return point.x > box.min.x - margin && point.x < box.max.x + margin &&
           point.z > box.min.z - margin && point.z < box.max.z + margin;
}

// The reference: a box's top is a floor unless another box is in the way just above it.
static bool has_room(const Aabb *boxes, Vec3 point) {
    for (int i = 0; i < BOXES; i++) {
        if (is_over(boxes[i], point, 0) && boxes[i].max.y > point.y &&
            boxes[i].min.y < point.y + HEADROOM) {
            return false;
        }
    }
    return true;
}

static bool is_near_an_edge(const Aabb *boxes, Vec3 point) {
    for (int i = 0; i < BOXES; i++) {
        if (is_over(boxes[i], point, 0.01F) != is_over(boxes[i], point, -0.01F)) {
            return true;
        }
    }
    return false;
}

PROPERTY(the_floors_of_overlapping_boxes_are_right_to_a_centimetre, 16) {
    Random random = random_seeded(SEED);
    const float unit = 0.22F; // m, so that no gap is just a step or the headroom
    Aabb boxes[BOXES] = {{{-12, -1, -12}, {12, 0, 12}}};
    TriangleList soup = ground();
    for (int i = 1; i < BOXES; i++) {
        Vec3 min = {random_between(&random, -10, 4), unit * floorf(random_between(&random, -2, 20)),
                    random_between(&random, -10, 4)};
        Vec3 size = {random_between(&random, 0.1F, 7),
                     unit * floorf(random_between(&random, 1, 18)),
                     random_between(&random, 0.1F, 7)};
        boxes[i] = (Aabb){min, vec3_add(min, size)};
        boxes[i].max.y = unit * roundf(boxes[i].max.y / unit);
        add_box(&soup, boxes[i].min, boxes[i].max);
    }
    Transform pose = random_pose(&random, SEED);
    Room room = bake(soup, pose);
    for (int i = 0; i < 3000; i++) {
        // Half of the points lie just beside some box's edge.
        Vec3 point = fixture_point(&random, 11);
        point.x = i % 2 ? point.x : boxes[i / 2 % BOXES].min.x + (i % 4 ? 0.011F : -0.011F);
        for (int k = 0; k < BOXES && !is_near_an_edge(boxes, point); k++) {
            point.y = boxes[k].max.y;
            NavPlace place;
            ASSERT_THAT(!is_over(boxes[k], point, 0) ||
                            nav_nearest(room.query, transform_to_world(pose, point), 0, 0,
                                        &place) == has_room(boxes, point),
                        "the floor is wrong at %g %g %g", point.x, point.y, point.z);
        }
    }
    room_close(room);
}

TEST(a_ramp_is_walked_only_up_to_the_greatest_slope) {
    for (int degrees = 44; degrees <= 46; degrees++) {
        float top = 4 * tanf(to_radians((float)degrees));
        TriangleList soup = ground();
        add_triangle(&soup, (Vec3){0, 0, -2}, (Vec3){0, 0, 2}, (Vec3){4, top, 2});
        add_triangle(&soup, (Vec3){0, 0, -2}, (Vec3){4, top, 2}, (Vec3){4, top, -2});
        add_box(&soup, (Vec3){4, 0, -2}, (Vec3){8, top, 2});
        Room room = bake(soup, UNMOVED);
        ASSERT_NEAR(length_between(room, UNMOVED, at(-5, 0), (Vec3){6, top, 0}, 0.5F),
                    degrees <= 45 ? 11 : -1, 1e-3);
        room_close(room);
    }
}

// ---- Paths

// Each tread is a sector from 1 m to 3 m out. A taut string runs along the inner edges.
PROPERTY(a_spiral_stair_is_climbed_through_two_turns, 8) {
    enum { PER_TURN = 16, TREADS = 2 * PER_TURN + 1 };
    const float rise = 0.2F;
    TriangleList soup = ground();
    for (int tread = 0; tread < TREADS; tread++) {
        Vec3 corners[8];
        for (int i = 0; i < 8; i++) {
            float angle = 2 * PI * (float)((tread + (i >> 2)) % PER_TURN) / PER_TURN;
            float out = i & 1 ? 3 : 1;
            corners[i] = (Vec3){out * cosf(angle), rise * (float)(tread + 1) - (i & 2 ? 0 : 0.1F),
                                out * sinf(angle)};
        }
        add_solid(&soup, corners);
    }
    Random random = random_seeded(SEED);
    Transform pose = random_pose(&random, SEED);
    Room room = bake(soup, pose);
    float half = PI / PER_TURN;
    Vec3 foot = {1.02F * cosf(half), rise, 1.02F * sinf(half)};
    Vec3 head = {foot.x, rise * TREADS, foot.z};
    float to_corner = vec2_distance(vec3_to_plan(foot), (Vec2){1, 0});
    ASSERT_NEAR(length_between(room, pose, foot, head, 0),
                (TREADS - 2) * 2 * sinf(half) + 2 * to_corner, 0.02);
    Vec3 middle = {2 * cosf(half), head.y, 2 * sinf(half)};
    ck_assert(length_between(room, pose, at(8, 0), middle, 0.3F) > 2 * 2 * PI * 1.25F);
    ASSERT_NEAR(length_between(room, pose, at(8, 0), middle, 1.05F), -1, 0);
    room_close(room);
}

// Every other seed has a level walk of planks, and the rest a flight of open treads.
PROPERTY(a_foot_spans_a_gap_of_ten_centimetres_and_no_more, 12) {
    const float gaps[] = {0.008F, 0.02F, 0.05F, 0.099F, 0.11F, 0.2F};
    float gap = gaps[SEED / 2];
    float rise = SEED % 2 == 0 ? 0 : 0.2F;
    TriangleList soup = {0};
    for (int i = 0; i < 10; i++) {
        Vec3 min = {0.4F * (float)i, rise * (float)i, -1};
        add_box(&soup, min, vec3_add(min, (Vec3){0.4F - gap, 0.04F, 2}));
    }
    Random random = random_seeded(SEED);
    Transform pose = random_pose(&random, 2);
    Room room = bake(soup, pose);
    Vec3 start = {0.5F, rise, 0};
    Vec3 goal = {3.3F, 8 * rise, 0};
    ASSERT_NEAR(length_between(room, pose, start, goal, 0.4F), gap < 0.1F ? 2.8 : -1, 1e-3);
    room_close(room);
}

// Stairs lead to a bridge over a wall, and the wall has a door with a lintel.
static TriangleList yard(void) {
    TriangleList soup = ground();
    for (int i = 0; i < 12; i++) {
        add_box(&soup, (Vec3){-9 + (float)i / 2, 0, 6}, (Vec3){-3, (float)(i + 1) / 4, 9});
    }
    add_box(&soup, (Vec3){-3, 2.8F, 6}, (Vec3){9, 3, 9});
    add_box(&soup, (Vec3){-0.2F, 0, -12}, (Vec3){0.2F, 2.6F, -5});
    add_box(&soup, (Vec3){-0.2F, 0, -3}, (Vec3){0.2F, 2.6F, 12});
    add_box(&soup, (Vec3){-0.2F, 2.2F, -5}, (Vec3){0.2F, 2.6F, -3});
    return soup;
}

// Splits triangles unevenly, into slivers with T-junctions; turns some over; adds repeats and
// lines.
static TriangleList spoil(TriangleList clean, Random *random) {
    TriangleList soup = {0};
    for (const Vec3 *p = clean.points.items; p < clean.points.items + clean.points.count; p += 3) {
        int turn = (int)random_between(random, 0, 2.99F);
        bool is_flipped = random_between(random, 0, 1) < 0.3F;
        Vec3 a = p[turn];
        Vec3 b = p[(turn + 1 + is_flipped) % 3];
        Vec3 c = p[(turn + 2 - is_flipped) % 3];
        float t = random_between(random, 0, 1);
        Vec3 cut = vec3_lerp(a, b, t * t * t * t);
        for (int copies = random_between(random, 0, 1) < 0.2F ? 2 : 1; copies > 0; copies--) {
            add_triangle(&soup, a, cut, c);
            add_triangle(&soup, cut, b, c);
        }
        add_triangle(&soup, a, cut, b);
        add_triangle(&soup, a, a, vec3_add(a, (Vec3){3, 1, 2}));
    }
    triangle_list_free(&clean);
    return soup;
}

static void assert_spoiling_changes_no_path(uint64_t seed) {
    Random random = random_seeded(seed);
    Transform pose = random_pose(&random, seed);
    Room room = bake(spoil(spoil(yard(), &random), &random), pose);
    Room clean = bake(yard(), UNMOVED);
    const Vec3 bridge = {8, 3, 7.5F};
    ASSERT_NEAR(length_between(room, pose, at(-11, 7.5F), bridge, 0.4F), 19, 0.01);
    ASSERT_NEAR(length_between(room, pose, at(-5, 0), at(5, 0), 0), 2 * hypot(4.8, 3) + 0.4, 0.02);
    ASSERT_NEAR(length_between(room, pose, at(-5, -4), at(5, -4), 0.98F), 10, 0.01);
    ASSERT_NEAR(length_between(room, pose, at(-5, -4), at(5, -4), 1.02F), -1, 0);
    for (int i = 0; i < 20; i++) {
        Vec3 start = at(random_between(&random, 1, 11), random_between(&random, -11, 11));
        float radius = i % 2 ? 0.4F : 0;
        ASSERT_NEAR(length_between(room, pose, start, bridge, radius),
                    length_between(clean, UNMOVED, start, bridge, radius), 0.05);
    }
    room_close(clean);
    room_close(room);
}

PROPERTY(slivers_repeats_and_inside_out_triangles_change_no_path, 24) {
    assert_spoiling_changes_no_path(SEED);
}

// With these seeds, rounding leaves a low step standing out by a hair beside higher ones.
PROPERTY(a_ledge_left_by_rounding_is_no_step_and_no_wall, 6) {
    const uint64_t seeds[] = {97, 105, 123, 141, 142, 166};
    assert_spoiling_changes_no_path(seeds[SEED]);
}

PROPERTY(a_skirting_is_a_step_only_if_it_is_a_centimetre_deep, 2) {
    TriangleList soup = ground();
    add_box(&soup, (Vec3){1, 0, -12}, (Vec3){12, 0.5F, 12});
    add_box(&soup, (Vec3){SEED == 0 ? 0.995F : 0.98F, 0, -12}, (Vec3){1, 0.25F, 12});
    Room room = bake(soup, UNMOVED);
    ASSERT_NEAR(length_between(room, UNMOVED, at(-5, 0), (Vec3){5, 0.5F, 0}, 0),
                SEED == 0 ? -1 : 10, 1e-3);
    room_close(room);
}

TEST(an_end_under_a_one_sided_ceiling_stands_on_the_floor) {
    TriangleList soup = ground();
    add_triangle(&soup, (Vec3){-9, 3, -9}, (Vec3){9, 3, -9}, (Vec3){0, 3, 9});
    Room room = bake(soup, UNMOVED);
    room.mesh->settings.height_reach = 4;
    NavPlace place;
    ck_assert(nav_nearest(room.query, (Vec3){0, 1.7F, 0}, 0, 0, &place));
    ASSERT_NEAR(place.position.y, 0, 0);
    // To whoever is on top of it, it is a floor that is inside out.
    ck_assert(nav_nearest(room.query, (Vec3){0, 2.9F, 0}, 0, 0, &place));
    ASSERT_NEAR(place.position.y, 3, 0);
    room_close(room);
}

TEST(a_partial_path_ends_under_a_balcony_that_cannot_be_reached) {
    TriangleList soup = ground();
    add_box(&soup, (Vec3){-2, 2.8F, -2}, (Vec3){2, 3, 2});
    Room room = bake(soup, UNMOVED);
    NavPath path =
        nav_find_path(room.query, &(NavRequest){at(-8, 0), {1, 3, 1}, 0.4F, .partial = true});
    ck_assert_int_eq(path.status, NAV_PARTIAL);
    ASSERT_VEC3_NEAR(path.points[path.count - 1], at(1, 1), 1e-3F);
    room_close(room);
}

// Returns a place on its top. Some tilts are too steep to walk.
static Vec3 add_random_slab(TriangleList *soup, Random *random, bool is_tilted) {
    Vec3 half = {random_between(random, 0.2F, 4)};
    half.y = random_between(random, 0.05F, 0.6F);
    half.z = random_between(random, 0.2F, 2);
    Transform pose = {fixture_point(random, 9)};
    pose.position.y = 3 * square(random_between(random, 0, 1));
    Quat tilt =
        quat_from_axis_angle((Vec3){0, 0, 1}, is_tilted ? random_between(random, 0, 0.9F) : 0);
    pose.rotation =
        quat_mul(quat_from_axis_angle(VEC3_UP, random_between(random, 0, 2 * PI)), tilt);
    Vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        Vec3 side = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        corners[i] = transform_to_world(pose, vec3_mul(half, side));
    }
    add_solid(soup, corners);
    return transform_to_world(pose, (Vec3){0, half.y, 0});
}

// Turning a level changes how it is rounded, triangulated and cut into chunks, but not its paths.
// About one seed in a hundred has a gap within 1 cm of the disc's width, which may go either way.
PROPERTY(a_heap_of_tilted_slabs_has_the_same_paths_however_it_is_turned, 40) {
    enum { SLABS = 24 };
    Random random = random_seeded(SEED);
    TriangleList soup = ground();
    Vec3 tops[SLABS];
    for (int i = 0; i < SLABS; i++) {
        tops[i] = add_random_slab(&soup, &random, i % 2 == 1);
    }
    TriangleList copy = {0};
    ARRAY_COPY(&copy.points, &soup.points);
    ARRAY_COPY(&copy.corners, &soup.corners);
    Transform pose = random_pose(&random, 2);
    Room plain = bake(soup, UNMOVED);
    Room turned = bake(copy, pose);
    for (int i = 0; i < 2 * SLABS; i++) {
        Vec3 start = fixture_point(&random, 11);
        Vec3 goal = i < SLABS ? tops[i] : fixture_point(&random, 11);
        float radius = random_between(&random, 0.05F, 0.4F);
        ASSERT_NEAR(length_between(turned, pose, goal, start, radius),
                    length_between(plain, UNMOVED, start, goal, radius), 0.05);
    }
    room_close(turned);
    room_close(plain);
}

PROPERTY(walls_that_only_touch_leave_no_crack, 40) {
    Random random = random_seeded(SEED);
    Transform pose = random_pose(&random, 2);
    Room room = bake(ground(), pose);
    for (int i = 0; i < 14; i++) {
        TriangleList block = {0};
        float thickness = random_between(&random, 0.1F, 1);
        add_box(&block, (Vec3){-thickness, 0, -1}, (Vec3){thickness, 3, 1});
        Transform place = {at(0, (float)(2 * i - 13)), QUAT_IDENTITY};
        add_soup(room.mesh, &block, transform_compose(pose, place));
        triangle_list_free(&block);
    }
    ASSERT_NEAR(length_between(room, pose, at(-5, 0), at(5, 0), 0), -1, 0);
    room_close(room);
}

TEST(crowds_on_different_storeys_pass_over_each_other) {
    Room room = bake(yard(), UNMOVED);
    Crowd *crowd = crowd_create();
    CrowdAgentDef agent = crowd_default_agent();
    agent.position = (Vec2){-11, 7.5F};
    Handle climber = crowd_add(crowd, &agent);
    agent.position = (Vec2){4, 7.5F};
    Handle below = crowd_add(crowd, &agent);
    crowd_prefer(crowd, climber, (Vec2){2, 0});
    for (int i = 0; i < 450; i++) {
        crowd_step_on_mesh(crowd, 0.02F, room.query);
    }
    ASSERT_NEAR(crowd_height(crowd, climber), 3, 1e-3);
    ASSERT_NEAR(crowd_agent(crowd, climber).position.x, -11 + 2 * 9, 0.3); // Less its start.
    ASSERT_NEAR(vec2_distance(crowd_agent(crowd, below).position, agent.position), 0, 0);
    crowd_destroy(crowd);
    room_close(room);
}

// ---- Change, saving and loading

static TriangleList crate(void) {
    TriangleList soup = {0};
    add_box(&soup, (Vec3){-1, 0, -1}, (Vec3){1, 1, 1});
    return soup;
}

TEST(an_agent_that_a_door_closes_on_is_put_out_on_its_own_floor) {
    Room room = bake(ground(), UNMOVED);
    room.mesh->settings.height_reach = nav_default_settings().height_reach;
    Crowd *crowd = crowd_create();
    CrowdAgentDef definition = crowd_default_agent();
    definition.position = (Vec2){-0.7F, 0};
    Handle agent = crowd_add(crowd, &definition);
    TriangleList door = crate();
    add_soup(room.mesh, &door, UNMOVED);
    crowd_prefer(crowd, agent, (Vec2){2, 0});
    for (int i = 0; i < 100; i++) {
        crowd_step_on_mesh(crowd, 0.02F, room.query);
    }
    ASSERT_NEAR(crowd_height(crowd, agent), 0, 0);
    ASSERT_NEAR(crowd_agent(crowd, agent).position.x, -1 - definition.radius, 0.02);
    triangle_list_free(&door);
    crowd_destroy(crowd);
    room_close(room);
}

PROPERTY(a_moved_piece_bakes_only_its_own_chunks_and_leaves_no_trace, 8) {
    Random random = random_seeded(SEED);
    TriangleList piece = crate();
    Room room = bake(yard(), UNMOVED);
    Room fresh = bake(yard(), UNMOVED);
    Handle handle = add_soup(room.mesh, &piece, (Transform){at(4, 4), QUAT_IDENTITY});
    long built = nav_statistics(room.mesh).chunks_built;
    Transform pose = {fixture_point(&random, 10), random_pose(&random, 2).rotation};
    NavTriangles moved = placed(&piece, pose);
    ck_assert_int_eq(nav_mesh_replace_triangles(room.mesh, handle, &moved), NAV_OK);
    nav_mesh_update(room.mesh, NAV_NO_LIMIT);
    ck_assert_int_le(nav_statistics(room.mesh).chunks_built - built, 1 + 4);
    add_soup(fresh.mesh, &piece, pose);
    ck_assert(mesh_hash(room.mesh) == mesh_hash(fresh.mesh));
    triangle_list_free(&piece);
    room_close(fresh);
    room_close(room);
}

TEST(bad_triangles_are_refused) {
    Room room = room_open();
    TriangleList piece = crate();
    NavTriangles triangles = placed(&piece, UNMOVED);
    piece.corners.items[0] = piece.points.count;
    ck_assert_int_eq(nav_mesh_add_triangles(room.mesh, &triangles, NULL), NAV_ERROR_BAD_TRIANGLES);
    piece.corners.items[0] = 0;
    piece.points.items[0].y = NAN;
    ck_assert_int_eq(nav_mesh_add_triangles(room.mesh, &triangles, NULL), NAV_ERROR_OUT_OF_RANGE);
    triangle_list_free(&piece);
    room_close(room);
}

TEST(a_loaded_mesh_is_the_saved_one_and_can_be_edited) {
    Room room = bake(yard(), UNMOVED);
    TriangleList piece = crate();
    uint64_t bare = mesh_hash(room.mesh);
    Handle handle = add_soup(room.mesh, &piece, (Transform){at(0, -4), QUAT_IDENTITY});
    size_t size = nav_mesh_save(room.mesh, NULL, 0);
    unsigned char *bytes = malloc(size);
    ck_assert_uint_eq(nav_mesh_save(room.mesh, bytes, size), size);
    NavMesh *loaded = NULL;
    ck_assert_int_eq(nav_mesh_load(bytes, size, &loaded), NAV_OK);
    ck_assert(mesh_hash(loaded) == mesh_hash(room.mesh));
    ck_assert_int_eq(nav_statistics(loaded).chunks_built, 0);
    ck_assert_int_eq(nav_mesh_remove(loaded, handle), NAV_OK);
    nav_mesh_update(loaded, NAV_NO_LIMIT);
    ck_assert(mesh_hash(loaded) == bare);
    nav_mesh_destroy(loaded);
    for (size_t at = 0; at < size; at += size / 50) {
        ck_assert_int_eq(nav_mesh_load(bytes, at, &loaded), NAV_ERROR_DAMAGED);
        bytes[at] ^= 1;
        ck_assert_int_eq(nav_mesh_load(bytes, size, &loaded), NAV_ERROR_DAMAGED);
        bytes[at] ^= 1;
    }
    free(bytes);
    triangle_list_free(&piece);
    room_close(room);
}
