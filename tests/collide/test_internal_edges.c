// A contact can only push along its normal. So ground is smooth if every normal is the surface's.
#include "collide/internal_edges.h"
#include "collide/samples.h"

#define MARGIN 0.02F // m

enum { MAX_CONTACTS = 4 * PAIR_MAX_MANIFOLDS };

// Describes a manifold from collide_pair(body, ground).
static StaticContact ground_contact(const Placed *body, const Placed *ground,
                                    const Manifold *found) {
    ManifoldPoint deepest = found->points[deepest_point(found->points, found->point_count)];
    Vec3 normal = vec3_negate(found->normal);
    Vec3 on_surface = vec3_add_scaled(deepest.offset, normal, -deepest.separation / 2);
    Vec3 point = vec3_add(vec3_sub(body->pose.position, ground->pose.position), on_surface);
    return (StaticContact){*ground, found->part_b, found->point_count,
                           normal,  point,         deepest.separation};
}

// The contacts with the grounds that are not ghosts.
static int real_contacts(const Placed *body, const Placed *grounds, int count,
                         StaticContact *real) {
    int found = 0, kept = 0;
    for (int i = 0; i < count; i++) {
        Manifold manifolds[PAIR_MAX_MANIFOLDS];
        for (int left = collide_pair(body, &grounds[i], MARGIN, manifolds); left > 0; left--) {
            real[found++] = ground_contact(body, &grounds[i], &manifolds[left - 1]);
        }
    }
    mark_ghost_contacts(real, found);
    for (int i = 0; i < found; i++) {
        real[kept] = real[i];
        kept += !real[i].is_ghost;
    }
    return kept;
}

// A convex body, upright or tumbled, sunk up to 3 mm into the plane y = 0 of `frame`.
static Placed sunk_body(Random *random, Transform frame, float spread) {
    Placed body = {sample_convex(random)};
    body.pose = sample_pose(random, spread);
    if (random_chance(random, 0.5F)) {
        body.pose.rotation = quat_from_axis_angle(VEC3_UP, PI / 4 * random_below(random, 8));
    }
    body.pose.position.y +=
        reach_along(&body, (Vec3){0, -1, 0}) - random_between(random, 0, 0.003F);
    body.pose = transform_compose(frame, body.pose);
    return body;
}

static void assert_smooth(Random *random, Transform frame, const Placed *grounds, int count,
                          float worst_angle) {
    Vec3 up = quat_rotate(frame.rotation, VEC3_UP);
    for (int i = 0; i < 200; i++) {
        Placed body = sunk_body(random, frame, 1);
        StaticContact contacts[MAX_CONTACTS];
        int found = real_contacts(&body, grounds, count, contacts);
        ASSERT_THAT(found > 0, "%d: kind %d has no support", i, body.collider->kind);
        for (int k = 0; k < found; k++) {
            ASSERT_THAT(vec3_distance(contacts[k].normal, up) <= worst_angle,
                        "%d: kind %d meets a bump of %g at %g", i, body.collider->kind,
                        vec3_distance(contacts[k].normal, up), contacts[k].separation);
        }
    }
}

// At 95 m/s, a normal that is 1e-4 rad out gives a kick of 0.01 m/s.
PROPERTY(a_flat_mesh_is_smooth_at_any_slope, 10) {
    Random random = random_seeded(SEED);
    Transform frame = SEED == 0 ? TRANSFORM_IDENTITY : sample_pose(&random, 20);
    Placed ground = {sample_terrain(16, SEED % 2 == 0 ? 0.4F : 3, sample_flat), frame};
    assert_smooth(&random, frame, &ground, 1, 1e-4F);
}

PROPERTY(tiles_are_smooth_at_any_slope, 10) {
    Random random = random_seeded(SEED);
    Transform frame = SEED == 0 ? TRANSFORM_IDENTITY : sample_pose(&random, 20);
    ColliderPart parts[4];
    Placed tiles[4];
    for (int i = 0; i < 4; i++) {
        parts[i] =
            (ColliderPart){sample_box(4, 1, 4), pose_at(i & 1 ? 2 : -2, -0.5F, i & 2 ? 2 : -2)};
        tiles[i] = (Placed){parts[i].collider, transform_compose(frame, parts[i].pose)};
    }
    assert_smooth(&random, frame, tiles, 4, 1e-4F);
    Placed as_one = {sample_keep(collider_create_compound(parts, 4, NULL)), frame};
    assert_smooth(&random, frame, &as_one, 1, 1e-4F);
}

TEST(two_meshes_that_only_abut_are_smooth) {
    Random random = random_seeded(1);
    const Placed sheets[] = {{sample_terrain(2, 3, sample_flat), pose_at(-3, 0, 0)},
                             {sample_terrain(6, 1, sample_flat), pose_at(3, 0, 0.4F)}};
    assert_smooth(&random, TRANSFORM_IDENTITY, sheets, 2, 1e-4F);
}

static float ramp_from_zero(float x, float z) {
    (void)z;
    return max_float(x, 0) * 0.2F;
}

// The body's nose runs from short of the ramp's foot to past it, a millimetre sunk in the floor.
TEST(the_foot_of_a_ramp_offers_only_the_floor_and_the_slope) {
    Transform foot = {VEC3_ZERO, quat_from_axis_angle((Vec3){0, 0, 1}, atanf(0.2F))};
    Vec3 slope = quat_rotate(foot.rotation, VEC3_UP);
    const Placed grounds[] = {{sample_box(8, 1, 8), pose_at(-4, -0.5F, 0)},
                              {sample_box(8, 1, 8), transform_compose(foot, pose_at(4, -0.5F, 0))},
                              {sample_terrain(4, 2, ramp_from_zero), TRANSFORM_IDENTITY}};
    Placed craft = {sample_box(3.6F, 0.8F, 2)};
    for (int mm = -30; mm <= 30; mm++) {
        craft.pose = pose_at(mm / 1000.0F - 1.8F, 0.399F, 0.3F);
        StaticContact contacts[2 * MAX_CONTACTS];
        int count = real_contacts(&craft, grounds, 2, contacts);
        count += real_contacts(&craft, grounds + 2, 1, contacts + count);
        int on_slope = 0;
        for (int i = 0; i < count; i++) {
            on_slope += vec3_distance(contacts[i].normal, slope) < 1e-4F;
            ASSERT_THAT(contacts[i].normal.y > slope.y - 1e-4F, "a bump at %d mm", mm);
        }
        ASSERT_THAT(mm < 5 || on_slope == 2, "the slope is missed at %d mm", mm);
    }
}

TEST(a_real_step_is_no_ghost) {
    const Placed grounds[] = {{sample_box(4, 1, 4), pose_at(-2, -0.5F, 0)},
                              {sample_box(4, 1, 4), pose_at(2, -0.49F, 0)}};
    StaticContact contacts[MAX_CONTACTS];
    Placed box = {sample_box(1, 1, 1), pose_at(-0.5F, 0.499F, 0)};
    ck_assert_int_eq(real_contacts(&box, grounds, 2, contacts), 2);
    ASSERT_VEC3_NEAR(contacts[1].normal, (Vec3){-1, 0, 0}, 1e-6F);
}

TEST(the_rim_of_a_mesh_pushes_sideways) {
    Placed sheet = {sample_terrain(4, 1, sample_flat), TRANSFORM_IDENTITY};
    const Placed bodies[] = {{sample_box(1, 1, 1), pose_at(2.499F, 0.1F, 0.2F)},
                             {sample_sphere(0.5F), pose_at(2.499F, 0, 0.1F)}};
    for (int i = 0; i < COUNT_OF(bodies); i++) {
        StaticContact contacts[MAX_CONTACTS];
        ck_assert_int_eq(real_contacts(&bodies[i], &sheet, 1, contacts), 1);
        ASSERT_VEC3_NEAR(contacts[0].normal, VEC3_RIGHT, 1e-4F);
        ASSERT_NEAR(contacts[0].separation, -0.001, 1e-5);
    }
}

// Hiding inner edges must not hide the ridges and peaks that are really there.
PROPERTY(a_body_lowered_onto_hills_is_held_where_it_lands, 10) {
    Random random = random_seeded(SEED);
    Placed hills = {sample_terrain(16, SEED % 2 == 0 ? 0.5F : 1.5F, sample_hills),
                    TRANSFORM_IDENTITY};
    for (int i = 0; i < 40; i++) {
        Placed body = {sample_solid(&random)};
        body.pose = sample_pose(&random, 1.5F);
        body.pose.position.y = 3;
        ColliderGap gap = {.distance = 0.3F};
        while (gap.distance > 0.001F) {
            body.pose.position.y -= gap.distance;
            collider_distance(body.collider, body.pose, hills.collider, hills.pose, 0.3F, &gap);
        }
        body.pose.position.y -= 0.004F;
        Manifold manifolds[PAIR_MAX_MANIFOLDS];
        float separation =
            min_separation(manifolds, collide_pair(&body, &hills, MARGIN, manifolds));
        ASSERT_THAT(separation > -0.008F && separation < 0, "%d: kind %d, %g", i,
                    body.collider->kind, separation);
    }
}
