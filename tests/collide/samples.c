#include "collide/samples.h"

static ARRAY(Collider *) kept;

static void destroy_kept(void) {
    for (int i = 0; i < kept.count; i++) {
        collider_destroy(kept.items[i]);
    }
    ARRAY_FREE(&kept);
}

const Collider *sample_keep(Collider *collider) {
    ASSERT_THAT(collider != NULL, "the collider was refused");
    if (kept.count == 0) {
        atexit(destroy_kept);
    }
    ARRAY_PUSH(&kept, collider);
    return collider;
}

const Collider *sample_sphere(float radius) {
    return sample_keep(collider_create_sphere(radius, NULL));
}

const Collider *sample_box(float width, float height, float depth) {
    return sample_keep(collider_create_box((Vec3){width, height, depth}, NULL));
}

const Collider *sample_capsule(float radius, float length) {
    return sample_keep(collider_create_capsule(radius, length, NULL));
}

const Collider *sample_cylinder(float radius, float length) {
    return sample_keep(collider_create_cylinder(radius, length, NULL));
}

static const Collider *sample_hull(Random *random) {
    Vec3 points[24];
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i] = random_in_ball(random, 1);
    }
    return sample_keep(collider_create_hull(points, 10 + random_below(random, 15), NULL));
}

static const Collider *sample_compound(Random *random) {
    ColliderPart parts[3] = {0};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        parts[i].collider = sample_convex(random);
        parts[i].pose = sample_pose(random, 0.7F);
    }
    return sample_keep(collider_create_compound(parts, COUNT_OF(parts), NULL));
}

const Collider *sample_of_kind(Random *random, ColliderKind kind) {
    Vec3 size = vec3_add((Vec3){1, 1, 1}, random_in_ball(random, 0.7F));
    switch (kind) {
    case COLLIDER_SPHERE:
        return sample_sphere(size.x / 2);
    case COLLIDER_BOX:
        return sample_box(size.x, size.y, size.z);
    case COLLIDER_CAPSULE:
        return sample_capsule(size.x / 3, size.y);
    case COLLIDER_CYLINDER:
        return sample_cylinder(size.x / 2, size.y);
    case COLLIDER_HULL:
        return sample_hull(random);
    default:
        return sample_compound(random);
    }
}

const Collider *sample_convex(Random *random) {
    const ColliderKind kinds[] = {COLLIDER_SPHERE, COLLIDER_BOX, COLLIDER_CAPSULE, COLLIDER_HULL,
                                  COLLIDER_CYLINDER};
    return sample_of_kind(random, kinds[random_below(random, COUNT_OF(kinds))]);
}

const Collider *sample_solid(Random *random) {
    return random_chance(random, 0.2F) ? sample_compound(random) : sample_convex(random);
}

// No two squares share a vertex, so the mesh must weld them.
const Collider *sample_terrain(int squares_a_side, float square_size, SampleHeight *height) {
    static const int STEPS[][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    Vec3Array vertices = {0};
    IntArray indices = {0};
    int half = squares_a_side / 2;
    for (int square = 0; square < squares_a_side * squares_a_side; square++) {
        int column = square % squares_a_side - half, row = square / squares_a_side - half;
        for (int i = 0; i < COUNT_OF(STEPS); i++) {
            float x = (column + STEPS[i][0]) * square_size, z = (row + STEPS[i][1]) * square_size;
            ARRAY_PUSH(&indices, vertices.count);
            ARRAY_PUSH(&vertices, (Vec3){x, height(x, z), z});
        }
    }
    Collider *mesh = collider_create_mesh(vertices.items, vertices.count, indices.items,
                                          indices.count / 3, NULL);
    ARRAY_FREE(&vertices);
    ARRAY_FREE(&indices);
    return sample_keep(mesh);
}

float sample_flat(float x, float z) {
    (void)x;
    (void)z;
    return 0;
}

float sample_hills(float x, float z) {
    return 0.4F * trig_sin(1.3F * x) * trig_cos(0.9F * z);
}

Quat sample_rotation(Random *random) {
    Vec3 axis = vec3_unit(random_in_ball(random, 1));
    return quat_from_axis_angle(axis, random_between(random, -PI, PI));
}

Transform sample_pose(Random *random, float within) {
    Vec3 position = random_in_ball(random, within);
    return (Transform){position, sample_rotation(random)};
}

float reach_along(const Placed *placed, Vec3 direction) {
    Vec3 local =
        collider_support(placed->collider, quat_unrotate(placed->pose.rotation, direction));
    return vec3_dot(direction, transform_to_world(placed->pose, local));
}

float min_separation(const Manifold *manifolds, int count) {
    float minimum = INFINITY;
    for (int i = 0; i < count; i++) {
        for (int point = 0; point < manifolds[i].point_count; point++) {
            minimum = min_float(minimum, manifolds[i].points[point].separation);
        }
    }
    return minimum;
}
