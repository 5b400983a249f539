// The suite's scenes as plain numbers, and the table of functions through which an engine runs one.
#pragma once

#include "hover/collide.h"

HOVER_API_BEGIN

#define WORKLOAD_TIME_STEP (1.0F / 60) // s
#define WORKLOAD_FRICTION 0.5F         // Of every pair.
#define WORKLOAD_GRAVITY 9.81F         // m/s^2

enum { MAX_WORKLOAD_SHAPES = 8 };

typedef struct WorkloadShape {
    ColliderKind kind;
    HoverVec3 size;       // m, a box's edges
    float radius, length; // m, of a sphere or a capsule, which lies along y
    HoverVec3 *points;    // Of a hull or a mesh.
    int *indices;
    int point_count, triangle_count;
    ColliderPart *parts; // Of a compound: each is a box of `size`, and only its pose is given.
    int part_count;
} WorkloadShape;

typedef enum WorkloadMotion { WORKLOAD_DYNAMIC, WORKLOAD_STATIC, WORKLOAD_DRIVEN } WorkloadMotion;

// A dynamic body has 1 kg.
typedef struct WorkloadBody {
    int shape;
    WorkloadMotion motion;
    HoverTransform pose;
    HoverVec3 spin; // rad/s, of a driven (kinematic) body
} WorkloadBody;

// A ball joint, or a hinge about z.
typedef struct WorkloadJoint {
    bool is_hinge;
    int bodies[2];
    HoverVec3 anchor;           // m, in the world at the start
    HoverVec3 local_anchors[2]; // m, in each body's frame
} WorkloadJoint;

// A workload with rays casts an equal number of them in place of each step.
typedef struct Workload {
    WorkloadShape shapes[MAX_WORKLOAD_SHAPES];
    WorkloadBody *bodies;
    WorkloadJoint *joints;
    ColliderRay *rays;
    int shape_count, body_count, joint_count, ray_count;
    float cast_radius; // m; 0 for a ray
    int steps;
    bool sleep, no_contacts;
    int threads; // Only Hover takes more than one.
} Workload;

// Each says what its size means.
typedef void WorkloadBuilder(Workload *workload, int size);
WorkloadBuilder workload_pile;          // Pieces along a side.
WorkloadBuilder workload_small_pile;    // The same.
WorkloadBuilder workload_pyramids;      // Cubes in a base.
WorkloadBuilder workload_great_pyramid; // The same.
WorkloadBuilder workload_hulls;         // Corners of the hull.
WorkloadBuilder workload_net;           // Balls along a side.
WorkloadBuilder workload_chains;        // Links in a chain.
WorkloadBuilder workload_rain;          // Bodies along a side.
WorkloadBuilder workload_washer;        // Layers of 144 cubes.
WorkloadBuilder workload_rays;          // Metres of length.
WorkloadBuilder workload_sphere_casts;  // The same.
WorkloadBuilder workload_dropped_cubes; // Layers of 25 cubes.

void workload_free(Workload *workload);

typedef struct Contender {
    const char *name;
    void *(*create)(const Workload *workload); // The workload outlives what this returns.
    void (*destroy)(void *world);
    void (*step)(void *world);
    HoverTransform (*pose)(void *world, int body);
    HoverVec3 (*velocity)(void *world, int body);
    bool (*is_awake)(void *world, int body);
    // The distance to the nearest hit, or else the ray's length.
    float (*cast)(void *world, ColliderRay ray, float radius);
} Contender;

extern const Contender HOVER_CONTENDER, BULLET_CONTENDER;

// It has no functions unless the program was made with `make bench BOX3D=FOLDER`.
extern const Contender BOX3D_CONTENDER;

HOVER_API_END
