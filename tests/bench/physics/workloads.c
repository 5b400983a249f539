#include "bench/physics/workloads.h"

#include "base/memory.h"
#include "base/random.h"

#define VEC3_BACK ((Vec3){0, 0, 1})

enum { SEED = 1, STEPS_A_SECOND = 60, TERRAIN_CELLS = 128, WALL_HEIGHT = 20 };

// ---- Parts

static int add_shape(Workload *workload, WorkloadShape shape) {
    workload->shapes[workload->shape_count] = shape;
    return workload->shape_count++;
}

static int add_box(Workload *workload, Vec3 size) {
    return add_shape(workload, (WorkloadShape){COLLIDER_BOX, size});
}

static int add_sphere(Workload *workload, float radius) {
    return add_shape(workload, (WorkloadShape){COLLIDER_SPHERE, .radius = radius});
}

static int add_capsule(Workload *workload, float radius, float length) {
    return add_shape(workload,
                     (WorkloadShape){COLLIDER_CAPSULE, .radius = radius, .length = length});
}

static Vec3 random_direction(Random *random) {
    return vec3_unit_or(random_in_ball(random, 1), VEC3_UP);
}

static Quat random_rotation(Random *random) {
    Vec3 axis = random_direction(random);
    return quat_from_axis_angle(axis, random_between(random, -PI, PI));
}

static Vec3 random_within(Random *random, Vec3 half_size) {
    float x = random_between(random, -half_size.x, half_size.x);
    float y = random_between(random, -half_size.y, half_size.y);
    return (Vec3){x, y, random_between(random, -half_size.z, half_size.z)};
}

// Random points on a sphere of 0.5 m radius.
static int add_hull(Workload *workload, Random *random, int count) {
    Vec3 *points = NEW(Vec3, count);
    for (int i = 0; i < count; i++) {
        points[i] = vec3_scale(random_direction(random), 0.5F);
    }
    return add_shape(workload,
                     (WorkloadShape){COLLIDER_HULL, .points = points, .point_count = count});
}

// Shapes 0 to 3.
static void add_each_solid(Workload *workload, Random *random) {
    add_sphere(workload, 0.5F);
    add_box(workload, (Vec3){1, 1, 1});
    add_capsule(workload, 0.25F, 0.6F);
    add_hull(workload, random, 16);
}

// The room doubles whenever the count reaches a power of two.
static void *with_room(void *items, int count, size_t size) {
    return (count & (count - 1)) == 0 ? memory_resize(items, max_int(2 * count, 1), size) : items;
}

static WorkloadBody *add_body(Workload *workload, int shape, WorkloadMotion motion, Vec3 at) {
    workload->bodies = with_room(workload->bodies, workload->body_count, sizeof(WorkloadBody));
    WorkloadBody *body = &workload->bodies[workload->body_count++];
    *body = (WorkloadBody){shape, motion, {at, QUAT_IDENTITY}};
    return body;
}

static void add_joint(Workload *workload, bool is_hinge, int a, int b, Vec3 anchor) {
    workload->joints = with_room(workload->joints, workload->joint_count, sizeof(WorkloadJoint));
    workload->joints[workload->joint_count++] =
        (WorkloadJoint){is_hinge,
                        {a, b},
                        anchor,
                        {transform_to_local(workload->bodies[a].pose, anchor),
                         transform_to_local(workload->bodies[b].pose, anchor)}};
}

static void add_floor(Workload *workload, float width) {
    int floor = add_box(workload, (Vec3){width, 1, width});
    add_body(workload, floor, WORKLOAD_STATIC, (Vec3){0, -0.5F, 0});
}

static void add_pit(Workload *workload, float width) {
    add_floor(workload, width + 2);
    int across_x = add_box(workload, (Vec3){1, WALL_HEIGHT, width + 2});
    int across_z = add_box(workload, (Vec3){width + 2, WALL_HEIGHT, 1});
    for (int side = -1; side <= 1; side += 2) {
        float out = side * (width + 1) / 2;
        add_body(workload, across_x, WORKLOAD_STATIC, (Vec3){out, WALL_HEIGHT / 2.0F, 0});
        add_body(workload, across_z, WORKLOAD_STATIC, (Vec3){0, WALL_HEIGHT / 2.0F, out});
    }
}

// The place of one item in a row whose middle is at 0.
static float centred(int index, int count, float pitch) {
    return (index - (count - 1) / 2.0F) * pitch;
}

// Two shapes alternate through a lattice, each a little off its place.
static void add_lattice(Workload *workload, const int shapes[2], int width, int height,
                        float pitch) {
    const float jitter = 0.4F * (pitch - 1);
    Random random = random_seeded(SEED);
    for (int i = 0; i < width * width * height; i++) {
        int x = i / (width * height), y = i / width % height, z = i % width;
        Vec3 at = {centred(x, width, pitch), 1 + y * pitch, centred(z, width, pitch)};
        at.x += random_between(&random, -jitter, jitter);
        at.z += random_between(&random, -jitter, jitter);
        add_body(workload, shapes[(x + y + z) % 2], WORKLOAD_DYNAMIC, at);
    }
}

static void add_pyramids(Workload *workload, int count, int base) {
    const float spacing = 3; // m
    int cube = add_box(workload, (Vec3){1, 1, 1});
    for (int i = 0; i < count; i++) {
        for (int row = 0; row < base; row++) {
            for (int k = 0; k < base - row; k++) {
                Vec3 at = {centred(k, base - row, 1), row + 0.5F, centred(i, count, spacing)};
                add_body(workload, cube, WORKLOAD_DYNAMIC, at);
            }
        }
    }
    add_floor(workload, 2 * (base + count * spacing));
}

static void add_terrain(Workload *workload) {
    enum { ROW = TERRAIN_CELLS + 1, CELLS = TERRAIN_CELLS * TERRAIN_CELLS };
    const int corners[] = {0, ROW, 1, 1, ROW, ROW + 1};
    WorkloadShape mesh = {COLLIDER_MESH, .points = NEW(Vec3, ROW * ROW),
                          .indices = NEW(int, 6 * CELLS), .point_count = ROW * ROW,
                          .triangle_count = 2 * CELLS};
    for (int i = 0; i < mesh.point_count; i++) {
        float x = centred(i % ROW, ROW, 1), z = centred(i / ROW, ROW, 1);
        mesh.points[i] = (Vec3){x, 1.5F * trig_sin(0.3F * x) * trig_cos(0.25F * z), z};
    }
    for (int i = 0; i < 6 * CELLS; i++) {
        int cell = i / 6;
        mesh.indices[i] = cell / TERRAIN_CELLS * ROW + cell % TERRAIN_CELLS + corners[i % 6];
    }
    add_body(workload, add_shape(workload, mesh), WORKLOAD_STATIC, VEC3_ZERO);
}

// ---- Contacts

static void add_pile(Workload *workload, int width, int height, float clearance) {
    const float pitch = 1.2F; // m
    int cube = add_box(workload, (Vec3){1, 1, 1});
    add_lattice(workload, (int[]){cube, add_sphere(workload, 0.5F)}, width, height, pitch);
    add_pit(workload, width * pitch + clearance);
    workload->steps = 5 * STEPS_A_SECOND;
}

void workload_pile(Workload *workload, int size) {
    add_pile(workload, size, 10, 1);
}

void workload_small_pile(Workload *workload, int size) {
    add_pile(workload, size, 8, 1.2F);
}

void workload_pyramids(Workload *workload, int size) {
    add_pyramids(workload, 16, size);
    workload->steps = STEPS_A_SECOND;
}

void workload_great_pyramid(Workload *workload, int size) {
    add_pyramids(workload, 1, size);
    workload->steps = 4 * STEPS_A_SECOND;
}

void workload_hulls(Workload *workload, int size) {
    Random random = random_seeded(SEED);
    int hull = add_hull(workload, &random, max_int(size, 4));
    add_lattice(workload, (int[]){hull, hull}, 5, 8, 1.1F);
    add_pit(workload, 6.5F);
    workload->steps = 3 * STEPS_A_SECOND;
}

void workload_rain(Workload *workload, int size) {
    const float pitch = min_float(3, 100.0F / size); // m
    Random random = random_seeded(SEED);
    add_each_solid(workload, &random);
    for (int i = 0; i < size * size; i++) {
        Vec3 at = {centred(i % size, size, pitch), random_between(&random, 5, 25),
                   centred(i / size, size, pitch)};
        add_body(workload, i % 4, WORKLOAD_DYNAMIC, at)->pose.rotation = random_rotation(&random);
    }
    add_terrain(workload);
    workload->sleep = true;
    workload->steps = 5 * STEPS_A_SECOND;
}

// The drum turns about z, between two walls that stand still.
void workload_washer(Workload *workload, int size) {
    enum { STAVES = 30, ROW = 12 };
    const float radius = 5.2F, pitch = 0.5F, depth = size * pitch + pitch; // m
    int cube = add_box(workload, (Vec3){0.4F, 0.4F, 0.4F});
    for (int i = 0; i < ROW * ROW * size; i++) {
        Vec3 at = {centred(i % ROW, ROW, pitch), centred(i / ROW % ROW, ROW, pitch),
                   centred(i / (ROW * ROW), size, pitch)};
        add_body(workload, cube, WORKLOAD_DYNAMIC, at);
    }
    WorkloadShape drum = {COLLIDER_COMPOUND,
                          {1.2F, 0.4F, depth},
                          .parts = NEW(ColliderPart, STAVES),
                          .part_count = STAVES};
    for (int i = 0; i < STAVES; i++) {
        Quat turn = quat_from_axis_angle(VEC3_BACK, 2 * PI * i / STAVES);
        drum.parts[i].pose = (Transform){quat_rotate(turn, (Vec3){0, radius, 0}), turn};
    }
    add_body(workload, add_shape(workload, drum), WORKLOAD_DRIVEN, VEC3_ZERO)->spin.z = 0.5F;
    int wall = add_box(workload, (Vec3){12, 12, 1});
    add_body(workload, wall, WORKLOAD_STATIC, (Vec3){0, 0, -(depth + 1) / 2});
    add_body(workload, wall, WORKLOAD_STATIC, (Vec3){0, 0, (depth + 1) / 2});
    workload->steps = 4 * STEPS_A_SECOND;
}

void workload_dropped_cubes(Workload *workload, int size) {
    int cube = add_box(workload, (Vec3){1, 1, 1});
    add_lattice(workload, (int[]){cube, cube}, 5, size, 1.5F);
    add_floor(workload, 100);
    workload->sleep = true;
    workload->steps = 20 * STEPS_A_SECOND;
}

// ---- Joints

// It starts level, so that it swings.
void workload_net(Workload *workload, int size) {
    int ball = add_sphere(workload, 0.4F);
    for (int i = 0; i < size * size; i++) {
        int column = i % size, row = i / size;
        Vec3 at = {centred(column, size, 1), 0, row};
        add_body(workload, ball, row == 0 ? WORKLOAD_STATIC : WORKLOAD_DYNAMIC, at);
        if (row > 0) {
            add_joint(workload, false, i - size, i, vec3_add(at, (Vec3){0, 0, -0.5F}));
        }
        if (row > 0 && column > 0) {
            add_joint(workload, false, i - 1, i, vec3_add(at, (Vec3){-0.5F, 0, 0}));
        }
    }
    workload->no_contacts = true;
    workload->steps = 2 * STEPS_A_SECOND;
}

void workload_chains(Workload *workload, int size) {
    enum { CHAINS = 20 };
    const float pitch = 0.5F, radius = 0.1F; // m
    int link = add_capsule(workload, radius, pitch - 2 * radius);
    for (int i = 0; i < CHAINS * (size + 1); i++) {
        int place = i % (size + 1);
        Vec3 at = {(place - 0.5F) * pitch, 0, centred(i / (size + 1), CHAINS, 1)};
        add_body(workload, link, place == 0 ? WORKLOAD_STATIC : WORKLOAD_DYNAMIC, at)
            ->pose.rotation = quat_from_axis_angle(VEC3_BACK, PI / 2);
        if (place > 0) {
            add_joint(workload, true, i - 1, i, vec3_add(at, (Vec3){-pitch / 2, 0, 0}));
        }
    }
    workload->steps = 3 * STEPS_A_SECOND;
}

// ---- Casts

static void make_room_for_rays(Workload *workload, int rays_a_step) {
    workload->steps = STEPS_A_SECOND;
    workload->ray_count = rays_a_step * workload->steps;
    workload->rays = NEW(ColliderRay, workload->ray_count);
}

void workload_rays(Workload *workload, int size) {
    enum { BODIES = 10000 };
    const Vec3 half_room = {50, 50, 50}; // m
    Random random = random_seeded(SEED);
    add_each_solid(workload, &random);
    for (int i = 0; i < BODIES; i++) {
        WorkloadBody *body =
            add_body(workload, i % 4, WORKLOAD_STATIC, random_within(&random, half_room));
        body->pose.rotation = random_rotation(&random);
    }
    make_room_for_rays(workload, 400);
    for (int i = 0; i < workload->ray_count; i++) {
        Vec3 origin = random_within(&random, half_room);
        workload->rays[i] = (ColliderRay){origin, random_direction(&random), size};
    }
}

void workload_sphere_casts(Workload *workload, int size) {
    Random random = random_seeded(SEED);
    add_terrain(workload);
    make_room_for_rays(workload, 100);
    workload->cast_radius = 0.25F;
    for (int i = 0; i < workload->ray_count; i++) {
        Vec3 origin = vec3_add(random_within(&random, (Vec3){50, 0, 50}), (Vec3){0, 10, 0});
        Vec3 direction = random_direction(&random);
        direction.y = -fabsf(direction.y);
        workload->rays[i] = (ColliderRay){origin, direction, size};
    }
}

void workload_free(Workload *workload) {
    for (int i = 0; i < workload->shape_count; i++) {
        free(workload->shapes[i].points);
        free(workload->shapes[i].indices);
        free(workload->shapes[i].parts);
    }
    free(workload->bodies);
    free(workload->joints);
    free(workload->rays);
}
