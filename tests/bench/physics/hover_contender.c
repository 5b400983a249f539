// A workload in Hover, through the public headers.
#include "base/memory.h"
#include "bench/physics/workloads.h"
#include "hover/physics.h"

typedef struct HoverRun {
    PhysicsWorld *world;
    Collider *shapes[MAX_WORKLOAD_SHAPES];
    PhysicsBody *bodies;
} HoverRun;

static Collider *make_compound(const WorkloadShape *shape) {
    Collider *box = collider_create_box(shape->size, NULL);
    ColliderPart *parts = NEW(ColliderPart, shape->part_count);
    for (int i = 0; i < shape->part_count; i++) {
        parts[i] = (ColliderPart){box, shape->parts[i].pose};
    }
    Collider *compound = collider_create_compound(parts, shape->part_count, NULL);
    free(parts);
    collider_destroy(box);
    return compound;
}

static Collider *make_shape(const WorkloadShape *shape) {
    switch (shape->kind) {
    case COLLIDER_SPHERE:
        return collider_create_sphere(shape->radius, NULL);
    case COLLIDER_BOX:
        return collider_create_box(shape->size, NULL);
    case COLLIDER_CAPSULE:
        return collider_create_capsule(shape->radius, shape->length, NULL);
    case COLLIDER_HULL:
        return collider_create_hull(shape->points, shape->point_count, NULL);
    case COLLIDER_MESH:
        return collider_create_mesh(shape->points, shape->point_count, shape->indices,
                                    shape->triangle_count, NULL);
    default:
        return make_compound(shape);
    }
}

static void add_body(HoverRun *run, const Workload *workload, int index) {
    const PhysicsBodyType types[] = {PHYSICS_DYNAMIC, PHYSICS_STATIC, PHYSICS_KINEMATIC};
    const WorkloadBody *body = &workload->bodies[index];
    PhysicsBodyDef def = physics_body_defaults();
    def.type = types[body->motion];
    def.collider = run->shapes[body->shape];
    def.pose = body->pose;
    def.spin = body->spin;
    def.material.friction = WORKLOAD_FRICTION;
    def.mask = workload->no_contacts ? 0 : def.mask;
    physics_body_create(run->world, &def, &run->bodies[index]);
}

static void add_joint(HoverRun *run, const WorkloadJoint *joint) {
    PhysicsJointDef def = physics_joint_defaults();
    def.type = joint->is_hinge ? PHYSICS_HINGE : PHYSICS_BALL;
    def.body_a = run->bodies[joint->bodies[0]];
    def.body_b = run->bodies[joint->bodies[1]];
    def.anchor_a = def.anchor_b = joint->anchor;
    PhysicsJoint handle;
    physics_joint_create(run->world, &def, &handle);
}

static void *create(const Workload *workload) {
    HoverRun *run = NEW(HoverRun, 1);
    PhysicsWorldDef def = physics_world_defaults();
    def.time_step = WORKLOAD_TIME_STEP;
    def.sleep = workload->sleep;
    def.threads = max_int(workload->threads, 1);
    physics_world_create(&def, &run->world);
    for (int i = 0; i < workload->shape_count; i++) {
        run->shapes[i] = make_shape(&workload->shapes[i]);
    }
    run->bodies = NEW(PhysicsBody, workload->body_count);
    for (int i = 0; i < workload->body_count; i++) {
        add_body(run, workload, i);
    }
    for (int i = 0; i < workload->joint_count; i++) {
        add_joint(run, &workload->joints[i]);
    }
    return run;
}

static void destroy(void *world) {
    HoverRun *run = world;
    physics_world_destroy(run->world);
    for (int i = 0; i < MAX_WORKLOAD_SHAPES; i++) {
        collider_destroy(run->shapes[i]);
    }
    free(run->bodies);
    free(run);
}

static void step(void *world) {
    physics_step(((HoverRun *)world)->world);
}

static Transform pose(void *world, int body) {
    const HoverRun *run = world;
    return physics_body_pose(run->world, run->bodies[body]);
}

static Vec3 velocity(void *world, int body) {
    const HoverRun *run = world;
    return physics_body_velocity(run->world, run->bodies[body]);
}

static bool is_awake(void *world, int body) {
    const HoverRun *run = world;
    PhysicsBodyState state;
    return physics_body_state(run->world, run->bodies[body], &state) == PHYSICS_OK && state.awake;
}

static float cast(void *world, ColliderRay ray, float radius) {
    const HoverRun *run = world;
    PhysicsRay path = {ray.origin, ray.direction, ray.length};
    PhysicsFilter all = physics_filter_defaults();
    PhysicsHit hit;
    bool found = radius > 0 ? physics_cast_sphere(run->world, path, radius, all, &hit)
                            : physics_cast_ray(run->world, path, all, &hit);
    return found ? hit.distance : ray.length;
}

const Contender HOVER_CONTENDER = {"ours", create, destroy, step, pose, velocity, is_awake, cast};
