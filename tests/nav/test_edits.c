#include "base/memory.h"
#include "nav/fixtures.h"
#include "nav/nav_query.h"

enum { HALF = 12, CHUNK = 8, SLOTS = 30 };

// The shapes that a mesh should hold.
typedef struct Ledger {
    NavShape shapes[SLOTS];
    Handle handles[SLOTS];
} Ledger;

static void edit_at_random(NavMesh *mesh, Ledger *ledger, Random *random) {
    int slot = random_below(random, SLOTS);
    NavShape shape = fixture_awkward_shape(random, HALF);
    if (random_chance(random, 0.3F)) {
        shape.role = (NavRole)random_below(random, NAV_FENCE + 1);
        shape.area = random_below(random, 3);
        shape.centre.y = 2.5F * (float)random_below(random, 3);
    }
    Handle *handle = &ledger->handles[slot];
    if (!handle_is_none(*handle) && random_chance(random, 0.3F)) {
        nav_mesh_remove(mesh, *handle);
        *handle = NO_HANDLE;
    } else if ((handle_is_none(*handle) ? nav_mesh_add(mesh, &shape, handle)
                                        : nav_mesh_replace(mesh, *handle, &shape)) == NAV_OK) {
        ledger->shapes[slot] = shape;
    }
}

// In another order, on three threads and in one go.
static uint64_t hash_built_afresh(const NavMesh *like, const Ledger *ledger) {
    NavSettings settings = like->settings;
    settings.threads = 3;
    NavMesh *mesh = fixture_floor_with(settings);
    for (int slot = SLOTS - 1; slot >= 0; slot--) {
        if (!handle_is_none(ledger->handles[slot])) {
            nav_mesh_add(mesh, &ledger->shapes[slot], NULL);
        }
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    uint64_t hash = mesh_hash(mesh);
    nav_mesh_destroy(mesh);
    return hash;
}

PROPERTY(after_any_edits_the_mesh_is_valid_and_equal_to_one_built_afresh, 12) {
    Random random = random_seeded(SEED);
    NavMesh *mesh = fixture_floor(HALF, CHUNK);
    Ledger ledger = {0};
    for (int edit = 1; edit <= 120; edit++) {
        edit_at_random(mesh, &ledger, &random);
        if (nav_mesh_update(mesh, edit % 30 == 0 ? NAV_NO_LIMIT : random_below(&random, 6))) {
            assert_mesh_valid(mesh);
        }
        if (edit % 30 == 0) {
            ck_assert_uint_eq(mesh_hash(mesh), hash_built_afresh(mesh, &ledger));
        }
    }
    nav_mesh_destroy(mesh);
}

// In metres, and negative inside. A circle counts as anything between it and its polygon.
static float distance_outside(const NavShape *shape, Vec3 point) {
    Vec3 offset = vec3_sub(point, shape->centre);
    if (shape->form == NAV_CIRCLE) {
        float beyond = vec3_length(offset) - shape->size.x / 2;
        return beyond < 0 ? beyond : max_float(beyond - 0.036F * shape->size.x / 2, 0);
    }
    Vec3 local = quat_unrotate(quat_from_axis_angle(VEC3_UP, shape->angle), offset);
    return max_float(fabsf(local.x) - shape->size.x / 2, fabsf(local.z) - shape->size.y / 2);
}

PROPERTY(the_mesh_covers_just_what_no_obstacle_does, 8) {
    Random random = random_seeded(SEED);
    NavMesh *mesh = fixture_floor(HALF, CHUNK);
    NavShape shapes[SLOTS];
    for (int i = 0; i < SLOTS; i++) {
        shapes[i] = fixture_awkward_shape(&random, HALF);
        fixture_add(mesh, shapes[i]);
    }
    for (int sample = 0; sample < 2000; sample++) {
        Vec3 point = fixture_point(&random, HALF);
        float outside = INFINITY;
        for (int i = 0; i < SLOTS; i++) {
            outside = min_float(outside, distance_outside(&shapes[i], point));
        }
        bool on_mesh = location_find(mesh, point, 0).triangle != NULL;
        ASSERT_THAT(fabsf(outside) < 0.003F || on_mesh == (outside > 0), "wrong at %g %g", point.x,
                    point.z);
    }
    nav_mesh_destroy(mesh);
}

// If two chunks disagreed about their border, a wall would appear there and lengthen some path.
PROPERTY(chunk_borders_do_not_show_in_paths, 6) {
    Random random = random_seeded(SEED);
    NavMesh *meshes[] = {fixture_floor(HALF, 2), fixture_floor(HALF, 16)};
    for (int i = 0; i < 20; i++) {
        NavShape shape = fixture_awkward_shape(&random, HALF);
        fixture_add(meshes[0], shape);
        fixture_add(meshes[1], shape);
    }
    ASSERT_NEAR(mesh_floor_area(meshes[0]), mesh_floor_area(meshes[1]), 0.02);
    NavQuery *queries[] = {nav_query_create(meshes[0]), nav_query_create(meshes[1])};
    for (int trip = 0; trip < 40; trip++) {
        NavRequest request = {fixture_point(&random, HALF), .radius = 0.01F};
        request.goal = fixture_point(&random, HALF);
        ASSERT_NEAR(nav_find_path(queries[0], &request).length,
                    nav_find_path(queries[1], &request).length, 0.01);
    }
    for (int i = 0; i < 2; i++) {
        nav_query_destroy(queries[i]);
        nav_mesh_destroy(meshes[i]);
    }
}

PROPERTY(a_slanted_wall_of_boxes_laid_end_to_end_has_no_crack, 10) {
    Random random = random_seeded(SEED);
    Room room = room_open();
    float angle = random_between(&random, 0, PI);
    Vec3 along = quat_rotate(quat_from_axis_angle(VEC3_UP, angle), VEC3_RIGHT);
    for (int i = -20; i <= 20; i++) {
        float depth = random_between(&random, 0.5F, 3);
        fixture_add(room.mesh,
                    nav_rectangle(vec3_scale(along, 1.7F * i), (Vec2){1.7F, depth}, angle));
    }
    Vec3 aside = vec3_scale(vec3_cross(along, VEC3_UP), 5);
    ck_assert_int_eq(nav_find_path(room.query, &(NavRequest){aside, vec3_negate(aside)}).status,
                     NAV_NO_PATH);
    room_close(room);
}

TEST(an_edit_rebuilds_only_the_chunks_that_it_touches) {
    NavMesh *mesh = fixture_floor(32, CHUNK);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    ck_assert_int_eq(nav_statistics(mesh).chunks_built, 64);
    NavShape crate = nav_circle(at(4, 4), 1);
    Handle handle = fixture_add(mesh, crate);
    ck_assert_int_eq(nav_statistics(mesh).chunks_built, 64 + 1);

    nav_mesh_replace(mesh, handle, &crate); // It has not moved.
    crate.centre.x = 8;                     // Now it straddles two.
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    nav_mesh_replace(mesh, handle, &crate);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    ck_assert_int_eq(nav_statistics(mesh).chunks_built, 64 + 1 + 2);
    nav_mesh_destroy(mesh);
}

TEST(a_rebuild_in_slices_takes_effect_all_at_once) {
    NavMesh *mesh = fixture_floor(8, CHUNK);
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    NavShape in_four_chunks = fixture_box(-1, -1, 1, 1);
    nav_mesh_add(mesh, &in_four_chunks, NULL);
    ck_assert(!nav_mesh_update(mesh, 3));
    ASSERT_NEAR(mesh_floor_area(mesh), 256, 1e-9);
    ck_assert(nav_mesh_update(mesh, 1));
    ASSERT_NEAR(mesh_floor_area(mesh), 256 - 4, 1e-9);
    nav_mesh_destroy(mesh);
}

TEST(an_outline_may_cross_itself_and_have_holes) {
    NavMesh *mesh = fixture_floor(10, CHUNK);
    const Vec3 bow_tie[] = {at(1, 1), at(5, 5), at(5, 1), at(1, 5)};
    fixture_add(mesh, nav_outline(bow_tie, 4));
    ASSERT_NEAR(mesh_floor_area(mesh), 400 - 8, 1e-9);

    const Vec3 rings[] = {at(-9, -9), at(-1, -9), at(-1, -1), at(-9, -1),
                          at(-7, -7), at(-3, -7), at(-3, -3)};
    NavShape courtyard = nav_outline(rings, COUNT_OF(rings));
    courtyard.ring_sizes = (int[]){4, 3};
    courtyard.ring_count = 2;
    fixture_add(mesh, courtyard);
    ASSERT_NEAR(mesh_floor_area(mesh), 400 - 8 - 64 + 8, 1e-9);
    nav_mesh_destroy(mesh);
}

TEST(a_bad_shape_is_refused_by_name_and_changes_nothing) {
    NavMesh *mesh = fixture_floor(10, CHUNK);
    Handle crate = fixture_add(mesh, fixture_box(0, 0, 1, 1));
    uint64_t before = mesh_hash(mesh);
    const Vec3 in_line[] = {at(0, 0), at(1, 1), at(3, 3)};
    const Vec3 warped[] = {at(0, 0), at(4, 0), {4, 2, 4}, at(0, 4)};
    const struct {
        NavShape shape;
        NavError error;
    } cases[] = {
        {nav_outline(in_line, 3), NAV_ERROR_NO_AREA},
        {nav_outline(NULL, 0), NAV_ERROR_NO_AREA},
        {nav_circle(at(0, 0), 0), NAV_ERROR_NO_AREA},
        {nav_circle(at(1e9F, 0), 1), NAV_ERROR_OUT_OF_RANGE},
        {nav_circle(at(0, 0), NAN), NAV_ERROR_OUT_OF_RANGE},
        {nav_rectangle(at(0, 0), (Vec2){1, 1}, INFINITY), NAV_ERROR_OUT_OF_RANGE},
        {{NAV_SHEET, .form = NAV_RECTANGLE, .size = {30, 1}}, NAV_ERROR_OUT_OF_RANGE},
        {{NAV_SHEET, .points = warped, .point_count = 4}, NAV_ERROR_NOT_FLAT},
        {fixture_area(fixture_box(0, 0, 1, 1), NAV_AREA_COUNT), NAV_ERROR_BAD_VALUE},
        {{.points = warped, .point_count = 4, .ring_sizes = (int[]){5}, .ring_count = 1},
         NAV_ERROR_BAD_VALUE},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_int_eq(nav_mesh_add(mesh, &cases[i].shape, NULL), cases[i].error);
        ck_assert_int_eq(nav_mesh_replace(mesh, crate, &cases[i].shape), cases[i].error);
    }
    nav_mesh_update(mesh, NAV_NO_LIMIT);
    ck_assert_uint_eq(mesh_hash(mesh), before);
    ck_assert_int_eq(nav_mesh_remove(mesh, crate), NAV_OK);
    ck_assert_int_eq(nav_mesh_remove(mesh, crate), NAV_ERROR_STALE_HANDLE);
    nav_mesh_destroy(mesh);
}

TEST(settings_out_of_range_make_no_mesh) {
    NavSettings settings = nav_default_settings();
    settings.chunk_size = NAN;
    ck_assert_ptr_null(nav_mesh_create(&settings));
    settings.chunk_size = 1;
    settings.max = (Vec2){5000, 5000};
    ck_assert_ptr_null(nav_mesh_create(&settings));
}
