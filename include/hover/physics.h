// Rigid bodies that move by Newton's laws, touch, bounce, slide and sleep.
//
// Make a world, add bodies, then in each tick: apply forces, call physics_step, read the events.
// The same calls give the same bits on every compiler, vector width and thread count.
//
// A call that can be refused returns a status and changes nothing unless that is PHYSICS_OK.
// Vectors and points are in world coordinates unless their comment says otherwise.
#pragma once

#include "hover/base.h"

HOVER_API_BEGIN

typedef struct Collider Collider; // See hover/collide.h.
typedef struct PhysicsWorld PhysicsWorld;
typedef struct PhysicsSnapshot PhysicsSnapshot;
typedef HoverHandle PhysicsBody;
typedef HoverHandle PhysicsJoint;

typedef enum PhysicsStatus {
    PHYSICS_OK,
    PHYSICS_STALE_HANDLE,     // The body or joint was removed, or never existed.
    PHYSICS_NOT_FINITE,       // A number is NaN, infinite or absurdly large.
    PHYSICS_NO_COLLIDER,      // A body was given no shape.
    PHYSICS_BAD_MASS,         // A dynamic body's mass must be above zero.
    PHYSICS_BAD_MATERIAL,     // A coefficient is negative, or restitution is above 1.
    PHYSICS_BAD_ROTATION,     // A quaternion has no length.
    PHYSICS_MESH_NOT_DYNAMIC, // A triangle mesh has no volume, so cannot be dynamic.
    PHYSICS_BAD_JOINT,        // One body at both ends, no axis, or a figure out of its range.
    PHYSICS_BAD_SETTING,      // The time step, thread count, bounds or a type is out of range.
    PHYSICS_BAD_PART,         // The collider has no such part, or has 255 materials already.
    PHYSICS_BAD_INERTIA,      // An inertia tensor is not symmetric and positive definite.
    PHYSICS_NOT_KINEMATIC,    // Only a kinematic body can be sent to a target.
    PHYSICS_BAD_BYTES,        // They are damaged, or are no snapshot of this version.
    PHYSICS_WRONG_COLLIDERS,  // The list is not the one that the snapshot was written with.
} PhysicsStatus;

// The cause in a few words, such as "the mass must be above zero".
const char *physics_status_text(PhysicsStatus status);

// ---- The world

typedef enum PhysicsBroadphase { PHYSICS_HASH, PHYSICS_BRUTE_FORCE } PhysicsBroadphase;

typedef struct PhysicsWorldDef {
    HoverVec3 gravity; // m/s^2
    float time_step;   // s, from 1e-5 to 1
    HoverAabb bounds;  // A body whose centre of mass leaves them raises PHYSICS_LEFT_WORLD.
    bool sleep;        // Whether bodies at rest may sleep.
    // These three change the speed and never the result.
    PhysicsBroadphase broadphase;
    bool tuned;  // Vector instructions and threads; false selects the plain scalar reference.
    int threads; // 1 to 64
} PhysicsWorldDef;

// 9.81 m/s^2 down, 120 ticks a second, 100 km each way, sleep, the hash, tuned, one thread.
PhysicsWorldDef physics_world_defaults(void);

PhysicsStatus physics_world_create(const PhysicsWorldDef *def, PhysicsWorld **world);
void physics_world_destroy(PhysicsWorld *world);

// Any setting may change between steps. A change of gravity wakes every body.
PhysicsWorldDef physics_world_settings(const PhysicsWorld *world);
PhysicsStatus physics_world_configure(PhysicsWorld *world, const PhysicsWorldDef *def);

// Advances by one time step, then clears the forces that were applied for it.
void physics_step(PhysicsWorld *world);

// ---- Bodies

typedef enum PhysicsBodyType {
    PHYSICS_STATIC,    // Never moves.
    PHYSICS_KINEMATIC, // Moves at the velocity it is given, whatever it meets.
    PHYSICS_DYNAMIC,   // Moves by forces and contacts.
} PhysicsBodyType;

// A pair's friction is the geometric mean of the two; its restitution and rolling resistance are
// the larger of the two.
typedef struct PhysicsMaterial {
    float friction;           // While sliding, F = friction N.
    float static_friction;    // At rest, F <= static_friction N. Counts as at least `friction`.
    float restitution;        // Parting speed over approach speed, 0 to 1.
    float rolling_resistance; // m: a torque of up to this times N opposes rolling and spinning.
} PhysicsMaterial;

// Gives a run of a compound's parts, or of a mesh's triangles, a material in place of the body's.
// They are counted from 0, as they were given. It completes the collider: call it before any body
// has that.
PhysicsStatus physics_collider_set_material(Collider *collider, int first_part, int part_count,
                                            PhysicsMaterial material);

// Ways in which a dynamic body may not move, along and about the world's axes.
typedef enum PhysicsLock {
    PHYSICS_LOCK_X = 1,
    PHYSICS_LOCK_Y = 2,
    PHYSICS_LOCK_Z = 4,
    PHYSICS_LOCK_SPIN_X = 8,
    PHYSICS_LOCK_SPIN_Y = 16,
    PHYSICS_LOCK_SPIN_Z = 32,
} PhysicsLock;

typedef struct PhysicsBodyDef {
    PhysicsBodyType type;
    // Not copied, and may be shared. It must outlive the body and any snapshot that holds the body.
    const Collider *collider;
    HoverTransform pose; // Of the collider's own origin, which need not be the centre of mass.
    HoverVec3 velocity;  // m/s, of the centre of mass
    HoverVec3 spin;      // rad/s
    float mass;          // kg, spread evenly through the collider
    PhysicsMaterial material;
    float drag;            // kg/m: F = -drag |v| v
    float linear_damping;  // 1/s: F = -linear_damping m v
    float angular_damping; // 1/s: the same for spin
    float gravity_scale;
    uint32_t layer; // Two bodies meet only if each one's layer has a bit in the other's mask.
    uint32_t mask;
    bool trigger;      // Reports the moving bodies that overlap it, and pushes nothing.
    bool never_sleep;  // Also keeps awake whatever it touches.
    bool start_asleep; // Read by physics_body_create only.
    int64_t user;      // Yours; it comes back in events and hits.

    // m/s, in the body's axes. Friction acts as if its surface ran so, like a conveyor's belt.
    HoverVec3 surface_velocity;
    int group; // Bodies that have the same group, other than 0, pass through each other.

    // kg/m^3. Above zero, it sets the mass; physics_body_describe gives that mass, and no density.
    float density;
    bool has_centre_of_mass;  // Whether the next field takes the place of the collider's own.
    HoverVec3 centre_of_mass; // m, in the collider's frame
    HoverVec3 inertia[3];     // kg m^2, as in PhysicsBodyState; zeros mean the collider's own
    uint32_t locks;           // PhysicsLock bits.
} PhysicsBodyDef;

// Dynamic, 1 kg, at rest at the origin, friction 0.5, no bounce or drag, layer 1, meeting all.
PhysicsBodyDef physics_body_defaults(void);

PhysicsStatus physics_body_create(PhysicsWorld *world, const PhysicsBodyDef *def,
                                  PhysicsBody *body);

// Removes its joints too, and wakes what it touched. Its contacts end in the next step's events.
PhysicsStatus physics_body_destroy(PhysicsWorld *world, PhysicsBody body);

bool physics_body_exists(const PhysicsWorld *world, PhysicsBody body);

// Walks the bodies in a fixed order: start from a handle of zeros; false when there are no more.
bool physics_body_next(const PhysicsWorld *world, PhysicsBody *body);

// To change a body's mass, material, type, layers, collider or anything else: describe it, edit
// the definition, and redefine it. It keeps its handle and its joints, and wakes.
PhysicsStatus physics_body_describe(const PhysicsWorld *world, PhysicsBody body,
                                    PhysicsBodyDef *def);
PhysicsStatus physics_body_redefine(PhysicsWorld *world, PhysicsBody body,
                                    const PhysicsBodyDef *def);

typedef struct PhysicsBodyState {
    HoverTransform pose;
    HoverVec3 centre_of_mass;   // m
    HoverVec3 velocity;         // m/s
    HoverVec3 spin;             // rad/s
    HoverVec3 angular_momentum; // kg m^2/s, about the centre of mass
    float mass;                 // kg; 0 unless dynamic
    HoverVec3 inertia[3];       // kg m^2: the tensor's rows, in body axes, about the centre of mass
    float kinetic_energy;       // J, of motion and spin
    bool awake;
    int island; // Bodies that touch or are joined share this number; -1 unless dynamic.
} PhysicsBodyState;

PhysicsStatus physics_body_state(const PhysicsWorld *world, PhysicsBody body,
                                 PhysicsBodyState *state);

// Quick readings. A stale handle reads as a body at rest at the origin.
HoverTransform physics_body_pose(const PhysicsWorld *world, PhysicsBody body);
HoverVec3 physics_body_centre_of_mass(const PhysicsWorld *world, PhysicsBody body);
HoverVec3 physics_body_velocity(const PhysicsWorld *world, PhysicsBody body);
HoverVec3 physics_body_spin(const PhysicsWorld *world, PhysicsBody body);
HoverVec3 physics_body_velocity_at(const PhysicsWorld *world, PhysicsBody body, HoverVec3 point);

// Each of these wakes the body. Setting the pose is a jump: nothing on the way is hit.
PhysicsStatus physics_body_set_pose(PhysicsWorld *world, PhysicsBody body, HoverTransform pose);
PhysicsStatus physics_body_set_velocity(PhysicsWorld *world, PhysicsBody body, HoverVec3 velocity);
PhysicsStatus physics_body_set_spin(PhysicsWorld *world, PhysicsBody body, HoverVec3 spin);
PhysicsStatus physics_body_wake(PhysicsWorld *world, PhysicsBody body);

// Carries a kinematic body to a pose at a steady velocity and spin, pushing what it meets, and
// stops it there. That takes `seconds`, rounded to whole steps and at least one. Setting its pose,
// velocity or spin cancels the journey.
PhysicsStatus physics_body_move_to(PhysicsWorld *world, PhysicsBody body, HoverTransform pose,
                                   float seconds);

// Forces (N) and torques (N m) add up and act through the next step. Impulses (N s, N m s) act at
// once. Any that is not zero wakes the body; a body that is not dynamic ignores them.
PhysicsStatus physics_apply_force(PhysicsWorld *world, PhysicsBody body, HoverVec3 force);
PhysicsStatus physics_apply_force_at(PhysicsWorld *world, PhysicsBody body, HoverVec3 force,
                                     HoverVec3 point);
PhysicsStatus physics_apply_torque(PhysicsWorld *world, PhysicsBody body, HoverVec3 torque);
PhysicsStatus physics_apply_impulse(PhysicsWorld *world, PhysicsBody body, HoverVec3 impulse);
PhysicsStatus physics_apply_impulse_at(PhysicsWorld *world, PhysicsBody body, HoverVec3 impulse,
                                       HoverVec3 point);
PhysicsStatus physics_apply_angular_impulse(PhysicsWorld *world, PhysicsBody body,
                                            HoverVec3 impulse);

// ---- Choosing which pairs meet, where layers and groups are not enough

typedef struct PhysicsPair {
    PhysicsBody body_a, body_b; // body_a has the lower index.
    int64_t user_a, user_b;
} PhysicsPair;

// Whether two bodies meet. In each step it is asked, perhaps more than once, about the pairs that
// are near and not both asleep or static. Any of the world's threads may ask, so it may read the
// world but must change nothing.
typedef bool PhysicsPairFilter(void *context, PhysicsPair pair);

// NULL lets all meet. It wakes every body. A snapshot does not hold the filter.
void physics_world_set_pair_filter(PhysicsWorld *world, PhysicsPairFilter *filter, void *context);

// ---- Joints

typedef enum PhysicsJointType {
    PHYSICS_SPRING,   // Pulls the anchors together with F = stiffness (x - length) + damping dx/dt.
    PHYSICS_DISTANCE, // A rod with no mass: keeps the anchors `length` apart.
    PHYSICS_HINGE,    // Pins the bodies together at anchor_a, free to turn about `axis` only.
    PHYSICS_BALL,     // Pins them at anchor_a, free to turn any way.
    PHYSICS_CONE,     // A ball joint that keeps `axis_b` within `cone_angle` of `axis`.
    PHYSICS_SLIDER,   // Lets b move along `axis` only, and not turn.
    PHYSICS_WELD,     // Lets them neither move nor turn.
    PHYSICS_ROPE,     // Keeps the anchors at most `length` apart. It goes slack, and never pushes.
    PHYSICS_PULLEY,   // A rope: |anchor_a - wheel_a| + ratio |anchor_b - wheel_b| <= length.
} PhysicsJointType;

// Anchors and the axis are given where they are in the world now, and then move with the bodies.
// A joint ignores the fields that are for other types.
typedef struct PhysicsJointDef {
    PhysicsJointType type;
    PhysicsBody body_a, body_b;   // Either may be a handle of zeros, which means the fixed world.
    HoverVec3 anchor_a, anchor_b; // m
    HoverVec3 axis;
    float length;        // m; negative means as long as it is now
    float stiffness;     // N/m
    float damping;       // N s/m
    bool bodies_collide; // Whether the two bodies still touch each other.

    // Of b from a: rad about `axis` for a hinge, rad of twist for a cone, and m for a slider.
    float position;     // What their present poses count as. Angles are from -2 pi to 2 pi.
    bool limited;       // Whether it is kept between the next two,
    float lower, upper; // which for an angle are at most a turn apart.

    // A hinge's or a slider's motor. With a speed of 0 it is friction.
    float motor_speed; // rad/s or m/s
    float motor_limit; // N m or N that it can give; 0 means no motor

    HoverVec3 axis_b; // A cone's, which moves with b; zeros mean `axis`.
    float cone_angle; // rad, above 0 and at most pi

    HoverVec3 wheel_a, wheel_b; // m, a pulley's, fixed in the world
    float ratio;                // How many falls of its rope hold b; 0 counts as 1.

    // Past either load, as the mean over a step, it raises PHYSICS_JOINT_BROKE and is destroyed.
    float break_force;  // N; 0 means never
    float break_torque; // N m; 0 means never
} PhysicsJointDef;

// A distance joint of the present length between bodies that do not collide; axis z, 100 N/m.
PhysicsJointDef physics_joint_defaults(void);

PhysicsStatus physics_joint_create(PhysicsWorld *world, const PhysicsJointDef *def,
                                   PhysicsJoint *joint);
PhysicsStatus physics_joint_destroy(PhysicsWorld *world, PhysicsJoint joint);

// Walks the joints as physics_body_next walks the bodies.
bool physics_joint_next(const PhysicsWorld *world, PhysicsJoint *joint);

typedef struct PhysicsJointState {
    PhysicsJointDef def; // With the anchors, the axes and the position as they are now.
    HoverVec3 force;     // N on body_b, the mean over the last step
    HoverVec3 torque;    // N m on body_b about its anchor, with that of a motor or a limit
    HoverVec3 reaction;  // N on body_a: the opposite of `force`, except in a pulley
} PhysicsJointState;

PhysicsStatus physics_joint_state(const PhysicsWorld *world, PhysicsJoint joint,
                                  PhysicsJointState *state);

// To change a joint: read its state, edit the definition there, and redefine it. It keeps its
// handle, and wakes its bodies.
PhysicsStatus physics_joint_redefine(PhysicsWorld *world, PhysicsJoint joint,
                                     const PhysicsJointDef *def);

// ---- Queries. They change nothing, so several threads may ask at once between steps.

typedef struct PhysicsFilter {
    uint32_t mask;      // Only bodies whose layer has a bit in this.
    PhysicsBody ignore; // Usually the one who asks; zeros for nobody.
    bool triggers;      // Whether triggers count.
} PhysicsFilter;

// Every body but triggers.
PhysicsFilter physics_filter_defaults(void);

typedef struct PhysicsRay {
    HoverVec3 origin;    // m
    HoverVec3 direction; // A unit vector.
    float length;        // m
} PhysicsRay;

typedef struct PhysicsHit {
    PhysicsBody body;
    int64_t user;
    HoverVec3 point;  // m, on the body's surface
    HoverVec3 normal; // Out of that surface.
    float distance;   // m along the ray
    int part;         // The triangle of a mesh or the part of a compound, as given; otherwise 0.
} PhysicsHit;

// The nearest hit; false if there is none, or if the ray is not finite.
bool physics_cast_ray(const PhysicsWorld *world, PhysicsRay ray, PhysicsFilter filter,
                      PhysicsHit *hit);

// The same for a sphere whose centre moves along the ray.
bool physics_cast_sphere(const PhysicsWorld *world, PhysicsRay ray, float radius,
                         PhysicsFilter filter, PhysicsHit *hit);

// The same for any convex shape, which keeps its rotation while its origin runs along the ray.
// One that starts in touch hits at 0. A mesh or a compound cannot be cast.
bool physics_cast_shape(const PhysicsWorld *world, PhysicsRay ray, const Collider *shape,
                        HoverQuat rotation, PhysicsFilter filter, PhysicsHit *hit);

// Every place where the ray enters a body or a compound's part, or crosses a mesh. Writes the
// nearest `capacity` of them in order, and returns how many it wrote.
int physics_cast_ray_all(const PhysicsWorld *world, PhysicsRay ray, PhysicsFilter filter,
                         PhysicsHit *hits, int capacity);

// Each writes at most `capacity` of the bodies that overlap the shape, lowest index first, and
// returns how many it wrote.
int physics_overlap(const PhysicsWorld *world, const Collider *collider, HoverTransform pose,
                    PhysicsFilter filter, PhysicsBody *bodies, int capacity);
int physics_overlap_sphere(const PhysicsWorld *world, HoverVec3 centre, float radius,
                           PhysicsFilter filter, PhysicsBody *bodies, int capacity);

// ---- What happened in the last step

typedef enum PhysicsEventType {
    PHYSICS_CONTACT_BEGIN,
    PHYSICS_CONTACT_END,
    PHYSICS_TRIGGER_BEGIN, // body_a is the trigger. A fast body may begin and end in one step.
    PHYSICS_TRIGGER_END,
    PHYSICS_LEFT_WORLD,  // body_a only, once each time that it leaves.
    PHYSICS_JOINT_BROKE, // The bodies are the joint's, with zeros for the fixed world.
} PhysicsEventType;

typedef struct PhysicsEvent {
    PhysicsEventType type;
    PhysicsBody body_a, body_b; // Stale in an end event that a removal caused.
    int64_t user_a, user_b;
    // For PHYSICS_CONTACT_BEGIN:
    HoverVec3 point;      // m
    HoverVec3 normal;     // From a toward b.
    float approach_speed; // m/s along the normal, just before they met
    float impulse;        // N s along the normal, in this step
    // For PHYSICS_JOINT_BROKE, which also has anchor_b as its point:
    PhysicsJoint joint; // Stale by now.
} PhysicsEvent;

// Ordered by the bodies' indices, and for one pair by time. The list lasts until the next step or
// restore, so bodies may be added and removed while it is read.
const PhysicsEvent *physics_events(const PhysicsWorld *world, int *count);

// One contact manifold between two bodies. A body against a mesh or a compound may have several.
typedef struct PhysicsContact {
    PhysicsBody body_a, body_b;
    int64_t user_a, user_b;
    HoverVec3 point;            // m, the centre of pressure
    HoverVec3 normal;           // From a toward b.
    float separation;           // m; negative where they overlap
    float normal_impulse;       // N s on b in the last step; over the time step, it is a force
    HoverVec3 friction_impulse; // N s on b in the last step
    HoverVec3 slip_velocity;    // m/s of b's surface over a's
} PhysicsContact;

// Each writes at most `capacity` contacts, sleeping ones too, and returns how many it wrote. In a
// body's own list that body is always body_b, so the impulses are those that act on it.
int physics_contacts(const PhysicsWorld *world, PhysicsContact *contacts, int capacity);
int physics_body_contacts(const PhysicsWorld *world, PhysicsBody body, PhysicsContact *contacts,
                          int capacity);

typedef struct PhysicsCounts {
    int bodies, awake_bodies, joints;
    int64_t pair_tests; // Boxes that the broadphase compared in the last step.
    int pairs;          // Pairs of bodies whose boxes overlap.
    int contacts;       // Manifolds that the solver worked on in the last step.
    int islands;        // Groups of awake bodies that touch or are joined.
} PhysicsCounts;

PhysicsCounts physics_counts(const PhysicsWorld *world);

// ---- Saving and comparing

// A fingerprint of every body's pose, velocity, spin and wakefulness, and of the joints' settings.
uint64_t physics_state_hash(const PhysicsWorld *world);

// A snapshot starts empty. Saving into it again reuses its memory.
PhysicsSnapshot *physics_snapshot_create(void);
void physics_snapshot_destroy(PhysicsSnapshot *snapshot);
size_t physics_snapshot_bytes(const PhysicsSnapshot *snapshot);

void physics_save(const PhysicsWorld *world, PhysicsSnapshot *snapshot);

// Any world then goes on, bit for bit and with the same handles, as the saved one did. It keeps
// its own broadphase, path and threads, and has no events. The snapshot must have been saved into.
void physics_restore(PhysicsWorld *world, const PhysicsSnapshot *snapshot);

// A snapshot as bytes, for a file or another machine. They name each collider by its place in a
// list of yours, and the reader must be given the same shapes in the same order.
typedef struct PhysicsColliders {
    const Collider *const *items;
    int count;
} PhysicsColliders;

// Returns how many bytes it takes, and writes them only if `capacity` is at least that. Returns 0
// if a body's collider is not in the list.
size_t physics_snapshot_write(const PhysicsSnapshot *snapshot, PhysicsColliders colliders,
                              void *bytes, size_t capacity);

// Checks every byte, so they may come from anywhere. If it fails, the snapshot is as it was.
PhysicsStatus physics_snapshot_read(PhysicsSnapshot *snapshot, PhysicsColliders colliders,
                                    const void *bytes, size_t size);

HOVER_API_END
