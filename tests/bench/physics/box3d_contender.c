// A workload in Box3D 0.1, with its defaults and four substeps.
#include "base/memory.h"
#include "bench/physics/workloads.h"

#ifdef WITH_BOX3D
#include <box3d/box3d.h>

enum { SUBSTEPS = 4 };

// Box3D refuses a hull with more edges, and one of triangles has 3 v - 6. So it is asked to
// simplify a finer hull, which leaves it the lighter work.
enum { MAX_PEER_CORNERS = (B3_MAX_HULL_EDGES + 6) / 3 };

typedef struct Box3dRun {
    b3WorldId world;
    b3HullData *hulls[MAX_WORKLOAD_SHAPES];
    b3MeshData *meshes[MAX_WORKLOAD_SHAPES];
    b3BodyId *bodies;
} Box3dRun;

static b3Vec3 to_peer(Vec3 v) {
    return (b3Vec3){v.x, v.y, v.z};
}

static b3Transform pose_to_peer(Transform pose) {
    Quat q = pose.rotation;
    return (b3Transform){to_peer(pose.position), {{q.x, q.y, q.z}, q.w}};
}

static Vec3 from_peer(b3Vec3 v) {
    return (Vec3){v.x, v.y, v.z};
}

static void make_shared_data(Box3dRun *run, const WorkloadShape *shape, int index) {
    b3Vec3 *points = NEW(b3Vec3, shape->point_count);
    for (int i = 0; i < shape->point_count; i++) {
        points[i] = to_peer(shape->points[i]);
    }
    if (shape->kind == COLLIDER_HULL) {
        run->hulls[index] =
            b3CreateHull(points, shape->point_count, min_int(shape->point_count, MAX_PEER_CORNERS));
    } else if (shape->kind == COLLIDER_MESH) {
        b3MeshDef def = {.vertices = points,
                         .indices = shape->indices,
                         .vertexCount = shape->point_count,
                         .triangleCount = shape->triangle_count,
                         .identifyEdges = true};
        run->meshes[index] = b3CreateMesh(&def, NULL, 0);
    }
    free(points);
}

static void attach_box(b3BodyId body, const b3ShapeDef *def, Vec3 size, Transform pose) {
    b3BoxHull box =
        b3MakeTransformedBoxHull(size.x / 2, size.y / 2, size.z / 2, pose_to_peer(pose));
    b3CreateHullShape(body, def, &box.base);
}

static void attach_shape(Box3dRun *run, b3BodyId body, const Workload *workload, int index) {
    const WorkloadShape *shape = &workload->shapes[index];
    b3ShapeDef def = b3DefaultShapeDef();
    def.baseMaterial.friction = WORKLOAD_FRICTION;
    def.filter.maskBits = workload->no_contacts ? 0 : def.filter.maskBits;
    float half = shape->length / 2;
    if (shape->kind == COLLIDER_SPHERE) {
        b3CreateSphereShape(body, &def, &(b3Sphere){.radius = shape->radius});
    } else if (shape->kind == COLLIDER_CAPSULE) {
        b3CreateCapsuleShape(body, &def, &(b3Capsule){{0, -half, 0}, {0, half, 0}, shape->radius});
    } else if (shape->kind == COLLIDER_BOX) {
        attach_box(body, &def, shape->size, TRANSFORM_IDENTITY);
    } else if (shape->kind == COLLIDER_HULL) {
        b3CreateHullShape(body, &def, run->hulls[index]);
    } else if (shape->kind == COLLIDER_MESH) {
        b3CreateMeshShape(body, &def, run->meshes[index], (b3Vec3){1, 1, 1});
    }
    for (int i = 0; i < shape->part_count; i++) {
        attach_box(body, &def, shape->size, shape->parts[i].pose);
    }
}

static void set_unit_mass(b3BodyId body) {
    b3MassData data = b3Body_GetMassData(body);
    data.inertia = b3MulSM(1 / data.mass, data.inertia);
    data.mass = 1;
    b3Body_SetMassData(body, data);
}

static b3BodyId add_body(Box3dRun *run, const Workload *workload, const WorkloadBody *body) {
    const b3BodyType types[] = {b3_dynamicBody, b3_staticBody, b3_kinematicBody};
    b3BodyDef def = b3DefaultBodyDef();
    def.type = types[body->motion];
    def.position = pose_to_peer(body->pose).p;
    def.rotation = pose_to_peer(body->pose).q;
    def.angularVelocity = to_peer(body->spin);
    b3BodyId id = b3CreateBody(run->world, &def);
    attach_shape(run, id, workload, body->shape);
    if (body->motion == WORKLOAD_DYNAMIC) {
        set_unit_mass(id);
    }
    return id;
}

// Joined bodies start with one rotation, about z, so the joint's frames need none of their own.
static void add_joint(Box3dRun *run, const WorkloadJoint *joint) {
    b3RevoluteJointDef hinge = b3DefaultRevoluteJointDef();
    b3SphericalJointDef ball = b3DefaultSphericalJointDef();
    b3JointDef *def = joint->is_hinge ? &hinge.base : &ball.base;
    def->bodyIdA = run->bodies[joint->bodies[0]];
    def->bodyIdB = run->bodies[joint->bodies[1]];
    def->localFrameA.p = to_peer(joint->local_anchors[0]);
    def->localFrameB.p = to_peer(joint->local_anchors[1]);
    if (joint->is_hinge) {
        b3CreateRevoluteJoint(run->world, &hinge);
    } else {
        b3CreateSphericalJoint(run->world, &ball);
    }
}

static void *create(const Workload *workload) {
    Box3dRun *run = NEW(Box3dRun, 1);
    b3WorldDef def = b3DefaultWorldDef();
    def.gravity = (b3Vec3){0, -WORKLOAD_GRAVITY, 0};
    def.enableSleep = workload->sleep;
    run->world = b3CreateWorld(&def);
    for (int i = 0; i < workload->shape_count; i++) {
        make_shared_data(run, &workload->shapes[i], i);
    }
    run->bodies = NEW(b3BodyId, workload->body_count);
    for (int i = 0; i < workload->body_count; i++) {
        run->bodies[i] = add_body(run, workload, &workload->bodies[i]);
    }
    for (int i = 0; i < workload->joint_count; i++) {
        add_joint(run, &workload->joints[i]);
    }
    b3World_RebuildStaticTree(run->world);
    return run;
}

static void destroy(void *world) {
    Box3dRun *run = world;
    b3DestroyWorld(run->world);
    for (int i = 0; i < MAX_WORKLOAD_SHAPES; i++) {
        if (run->hulls[i] != NULL) {
            b3DestroyHull(run->hulls[i]);
        }
        if (run->meshes[i] != NULL) {
            b3DestroyMesh(run->meshes[i]);
        }
    }
    free(run->bodies);
    free(run);
}

static void step(void *world) {
    b3World_Step(((Box3dRun *)world)->world, WORKLOAD_TIME_STEP, SUBSTEPS);
}

static Transform pose(void *world, int body) {
    b3BodyId id = ((Box3dRun *)world)->bodies[body];
    b3Quat q = b3Body_GetRotation(id);
    return (Transform){from_peer(b3Body_GetPosition(id)), {q.v.x, q.v.y, q.v.z, q.s}};
}

static Vec3 velocity(void *world, int body) {
    return from_peer(b3Body_GetLinearVelocity(((Box3dRun *)world)->bodies[body]));
}

static bool is_awake(void *world, int body) {
    return b3Body_IsAwake(((Box3dRun *)world)->bodies[body]);
}

// Returning the fraction shortens the cast to it.
static float keep_nearest(b3ShapeId shape, b3Pos point, b3Vec3 normal, float fraction,
                          uint64_t material, int triangle, int child, void *nearest) {
    (void)shape, (void)point, (void)normal, (void)material, (void)triangle, (void)child;
    *(float *)nearest = fraction;
    return fraction;
}

static float cast(void *world, ColliderRay ray, float radius) {
    b3WorldId id = ((Box3dRun *)world)->world;
    b3Vec3 origin = to_peer(ray.origin), path = to_peer(vec3_scale(ray.direction, ray.length));
    float fraction = 1;
    if (radius > 0) {
        b3ShapeProxy ball = {&(b3Vec3){0, 0, 0}, 1, radius};
        b3World_CastShape(id, origin, &ball, path, b3DefaultQueryFilter(), keep_nearest, &fraction);
    } else {
        b3RayResult result = b3World_CastRayClosest(id, origin, path, b3DefaultQueryFilter());
        fraction = result.hit ? result.fraction : 1;
    }
    return fraction * ray.length;
}

const Contender BOX3D_CONTENDER = {"Box3D", create, destroy, step, pose, velocity, is_awake, cast};
#else
const Contender BOX3D_CONTENDER = {"Box3D"};
#endif
