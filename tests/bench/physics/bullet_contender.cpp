// A workload in Bullet, with its defaults.
#include "bench/physics/workloads.h"

#include <btBulletDynamicsCommon.h>
#include <cmath>
#include <deque>
#include <memory>
#include <vector>

// Members are destroyed from the last up, so the world goes before the bodies that it holds.
struct BulletRun {
    const Workload *workload = nullptr;
    std::deque<btTriangleIndexVertexArray> meshes;
    std::deque<btBoxShape> parts;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::deque<btRigidBody> bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

static btVector3 to_peer(HoverVec3 v) {
    return {v.x, v.y, v.z};
}

static btTransform to_peer(HoverTransform pose) {
    HoverQuat q = pose.rotation;
    return btTransform({q.x, q.y, q.z, q.w}, to_peer(pose.position));
}

static HoverVec3 from_peer(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

static btCollisionShape *make_shape(BulletRun *run, const WorkloadShape &shape) {
    switch (shape.kind) {
    case COLLIDER_SPHERE:
        return new btSphereShape(shape.radius);
    case COLLIDER_BOX:
        return new btBoxShape(to_peer(shape.size) / 2);
    case COLLIDER_CAPSULE:
        return new btCapsuleShape(shape.radius, shape.length);
    case COLLIDER_HULL:
        return new btConvexHullShape(&shape.points->x, shape.point_count, sizeof(HoverVec3));
    case COLLIDER_MESH:
        run->meshes.emplace_back(shape.triangle_count, shape.indices, 3 * sizeof(int),
                                 shape.point_count, &shape.points->x, sizeof(HoverVec3));
        return new btBvhTriangleMeshShape(&run->meshes.back(), true);
    default:
        auto *compound = new btCompoundShape;
        run->parts.emplace_back(to_peer(shape.size) / 2);
        for (int i = 0; i < shape.part_count; i++) {
            compound->addChildShape(to_peer(shape.parts[i].pose), &run->parts.back());
        }
        return compound;
    }
}

// A body with no mass keeps the spin that it is given, and `step` turns it.
static void add_body(BulletRun *run, const WorkloadBody &def) {
    btCollisionShape *shape = run->shapes[def.shape].get();
    float mass = def.motion == WORKLOAD_DYNAMIC ? 1 : 0;
    btVector3 inertia(0, 0, 0);
    if (mass > 0) {
        shape->calculateLocalInertia(mass, inertia);
    }
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform = to_peer(def.pose);
    info.m_friction = std::sqrt(WORKLOAD_FRICTION); // Bullet multiplies the two bodies'.
    btRigidBody &body = run->bodies.emplace_back(info);
    if (def.motion == WORKLOAD_DRIVEN) {
        body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
    if (!run->workload->sleep && def.motion != WORKLOAD_STATIC) {
        body.setActivationState(DISABLE_DEACTIVATION);
    }
    if (run->workload->no_contacts) {
        run->world.addRigidBody(&body, btBroadphaseProxy::DefaultFilter, 0);
    } else {
        run->world.addRigidBody(&body);
    }
}

static void add_joint(BulletRun *run, const WorkloadJoint &def) {
    btRigidBody &a = run->bodies[def.bodies[0]], &b = run->bodies[def.bodies[1]];
    btVector3 on_a = to_peer(def.local_anchors[0]), on_b = to_peer(def.local_anchors[1]);
    if (def.is_hinge) {
        run->joints.emplace_back(new btHingeConstraint(a, b, on_a, on_b, {0, 0, 1}, {0, 0, 1}));
    } else {
        run->joints.emplace_back(new btPoint2PointConstraint(a, b, on_a, on_b));
    }
    run->world.addConstraint(run->joints.back().get(), true);
}

static void *create(const Workload *workload) {
    auto *run = new BulletRun;
    run->workload = workload;
    run->world.setGravity({0, -WORKLOAD_GRAVITY, 0});
    for (int i = 0; i < workload->shape_count; i++) {
        run->shapes.emplace_back(make_shape(run, workload->shapes[i]));
    }
    for (int i = 0; i < workload->body_count; i++) {
        add_body(run, workload->bodies[i]);
    }
    for (int i = 0; i < workload->joint_count; i++) {
        add_joint(run, workload->joints[i]);
    }
    return run;
}

static void destroy(void *world) {
    delete static_cast<BulletRun *>(world);
}

// Bullet works out a kinematic body's velocity from how far it has been moved.
static void step(void *world) {
    auto *run = static_cast<BulletRun *>(world);
    for (int i = 0; i < run->workload->body_count; i++) {
        const WorkloadBody &def = run->workload->bodies[i];
        if (def.motion == WORKLOAD_DRIVEN) {
            btTransform next;
            btTransformUtil::integrateTransform(run->bodies[i].getWorldTransform(), {0, 0, 0},
                                                to_peer(def.spin), WORKLOAD_TIME_STEP, next);
            run->bodies[i].setWorldTransform(next);
        }
    }
    run->world.stepSimulation(WORKLOAD_TIME_STEP, 0);
}

static const btRigidBody &body_of(void *world, int body) {
    return static_cast<BulletRun *>(world)->bodies[body];
}

static HoverTransform pose(void *world, int body) {
    btQuaternion q = body_of(world, body).getOrientation();
    return {from_peer(body_of(world, body).getCenterOfMassPosition()),
            {q.x(), q.y(), q.z(), q.w()}};
}

static HoverVec3 velocity(void *world, int body) {
    return from_peer(body_of(world, body).getLinearVelocity());
}

static bool is_awake(void *world, int body) {
    return body_of(world, body).isActive();
}

static float cast(void *world, ColliderRay ray, float radius) {
    const btCollisionWorld &scene = static_cast<BulletRun *>(world)->world;
    btVector3 from = to_peer(ray.origin), to = from + to_peer(ray.direction) * ray.length;
    if (radius > 0) {
        btSphereShape ball(radius);
        btCollisionWorld::ClosestConvexResultCallback nearest(from, to);
        scene.convexSweepTest(&ball, btTransform(btQuaternion::getIdentity(), from),
                              btTransform(btQuaternion::getIdentity(), to), nearest);
        return nearest.m_closestHitFraction * ray.length;
    }
    btCollisionWorld::ClosestRayResultCallback nearest(from, to);
    scene.rayTest(from, to, nearest);
    return nearest.m_closestHitFraction * ray.length;
}

const Contender BULLET_CONTENDER = {"Bullet", create,   destroy,  step,
                                    pose,     velocity, is_awake, cast};
