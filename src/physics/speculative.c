// Speculative contacts: a pair that will touch in the coming step gets its manifold now, with the
// gap that is yet to close. Catto, "Continuous Collision", 2013.
//
// Two balls that meet late in a step meet along another normal than the one that joins them at its
// start. So the manifold is found at the time of impact, and then traced back to the start.
#include "collide/layers.h"
#include "collide/time_of_impact.h"
#include "physics/step.h"

// ---- Deep penetration

// A manifold shows the shortest way out, and for a body that has sunk deep into something thin
// that may be out through the far side. If this one would push A's centre through B, it is turned
// round. A must be convex.
static void keep_on_own_side(const Placed *a, const Placed *b, Manifold *manifold) {
    int deepest = deepest_point(manifold->points, manifold->point_count);
    float depth = -manifold->points[deepest].separation;
    if (depth < a->collider->inner_radius / 2) {
        return;
    }
    Quat rotation = a->pose.rotation;
    Vec3 centre = quat_rotate(rotation, a->collider->centre);
    Vec3 pushed = vec3_negate(manifold->normal);
    RayHit hit;
    Ray way_out = {vec3_add(a->pose.position, centre), pushed, depth};
    if (!collider_cast_ray(b->collider, b->pose, way_out, &hit)) {
        return;
    }
    Vec3 tip =
        quat_rotate(rotation, collider_support(a->collider, quat_unrotate(rotation, pushed)));
    float separation = hit.distance - vec3_dot(vec3_sub(tip, centre), pushed);
    manifold->normal = pushed;
    manifold->point_count = 1;
    manifold->points[0] = (ManifoldPoint){vec3_add_scaled(tip, pushed, separation / 2), separation};
}

// ---- The manifolds at one moment of the step

// Of the thinner body's inner radius:
#define MOTION_THRESHOLD_FRACTION 0.5F // Beyond this in a step, a pair is swept.
#define MIN_REFINEMENT_FRACTION 0.002F // Moving less than this does not turn a normal noticeably.

// Manifolds whose normals agree this well, as a cosine, lie in one plane.
#define SAME_PLANE_COSINE 0.99999F

enum { MAX_REFINEMENTS = 2 };

typedef struct MovingPair {
    const Body *a, *b;
    bool tuned;
    float dt;         // s
    float speed;      // m/s: no point of one moves faster than this past the other
    float margin;     // m
    Vec3 *clear_axis; // Where to leave a separating axis, or NULL.
} MovingPair;

// A body at some moment of the step.
typedef struct PredictedPose {
    Placed placed;
    Vec3 centre_offset;
} PredictedPose;

float bodies_thinner_radius(const Body *a, const Body *b) {
    float radius_a = a->def.collider->inner_radius;
    float radius_b = b->def.collider->inner_radius;
    bool either_is_mesh = radius_a == 0 || radius_b == 0;
    return either_is_mesh ? radius_a + radius_b : min_float(radius_a, radius_b);
}

float ccd_motion_threshold(const Body *a, const Body *b) {
    return MOTION_THRESHOLD_FRACTION * bodies_thinner_radius(a, b);
}

static PredictedPose predict_pose(const Body *body, float time) {
    if (time == 0 || !body->awake) {
        return (PredictedPose){{body->def.collider, body->pose}, body->centre_offset};
    }
    Transform pose = body_pose_ahead(body, time);
    return (PredictedPose){{body->def.collider, pose},
                           quat_rotate(pose.rotation, body->own_centre)};
}

static float parting_speed(const MovingPair *pair, const ContactPoint *point, Vec3 normal) {
    const Motion *a = &pair->a->predicted, *b = &pair->b->predicted;
    return vec3_dot(contact_relative_motion(point, a, b), normal);
}

// The Manifold was found from `first` toward `second`, which are a and b unless `swapped`.
static void make_manifold(const Manifold *source, const PredictedPose *first,
                          const PredictedPose *second, bool swapped, ContactManifold *manifold) {
    Vec3 between = vec3_sub(first->placed.pose.position, second->placed.pose.position);
    memset(manifold, 0, offsetof(ContactManifold, points));
    manifold->normal = swapped ? vec3_negate(source->normal) : source->normal;
    manifold->point_count = source->point_count;
    manifold->part_a = swapped ? source->part_b : source->part_a;
    manifold->part_b = swapped ? source->part_a : source->part_b;
    manifold->layer = source->layer;
    for (int i = 0; i < source->point_count; i++) {
        const ManifoldPoint *point = &source->points[i];
        Vec3 arm_first = vec3_sub(point->offset, first->centre_offset);
        Vec3 arm_second = vec3_sub(vec3_add(between, point->offset), second->centre_offset);
        manifold->points[i] = (ContactPoint){
            .arm_a = swapped ? arm_second : arm_first,
            .arm_b = swapped ? arm_first : arm_second,
            .separation = point->separation,
            .feature = point->feature,
        };
    }
    manifold->seen_separation = manifold_deepest_point(manifold)->separation;
}

// s(0) = s(t) - v_n t
static void trace_back(const MovingPair *pair, float time, ContactManifold *manifold) {
    for (int i = 0; i < manifold->point_count; i++) {
        ContactPoint *point = &manifold->points[i];
        point->separation -= parting_speed(pair, point, manifold->normal) * time;
    }
}

// Finds the manifolds as they will be `time` seconds into the step. It writes no others.
static int collide_at(const MovingPair *pair, float time, ContactManifold *manifolds) {
    // The smaller goes first, since offsets from it keep the most digits.
    bool swapped = pair->b->def.collider->outer_radius < pair->a->def.collider->outer_radius;
    PredictedPose first = predict_pose(swapped ? pair->b : pair->a, time);
    PredictedPose second = predict_pose(swapped ? pair->a : pair->b, time);
    Manifold sources[PAIR_MAX_MANIFOLDS];
    sources[0].normal = VEC3_ZERO;
    int count = (pair->tuned ? collide_pair : collide_pair_reference)(&first.placed, &second.placed,
                                                                      pair->margin, sources);
    count = layers_add(&first.placed, &second.placed, pair->margin, sources, count);
    if (count == 0 && pair->clear_axis != NULL) {
        *pair->clear_axis = sources[0].normal;
    }
    for (int i = 0; i < count; i++) {
        if (collider_is_convex(first.placed.collider)) {
            keep_on_own_side(&first.placed, &second.placed, &sources[i]);
        }
        make_manifold(&sources[i], &first, &second, swapped, &manifolds[i]);
        if (time > 0) {
            trace_back(pair, time, &manifolds[i]);
        }
    }
    return count;
}

// ---- Choosing the moment

static float min_separation(const ContactManifold *manifolds, int count) {
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        least = min_float(least, manifold_deepest_point(&manifolds[i])->separation);
    }
    return least;
}

static float closing_time(const MovingPair *pair, const ContactManifold *manifold) {
    float soonest = INFINITY;
    for (int i = 0; i < manifold->point_count; i++) {
        const ContactPoint *point = &manifold->points[i];
        float speed = parting_speed(pair, point, manifold->normal);
        soonest = min_float(soonest, time_to_impact(point->separation, speed));
    }
    return soonest;
}

static bool is_worth_refining(const MovingPair *pair, float time, float closing) {
    float min_move = MIN_REFINEMENT_FRACTION * bodies_thinner_radius(pair->a, pair->b);
    return closing <= pair->dt && fabsf(closing - time) * pair->speed >= min_move;
}

// Newton's method on the gap: collide again at the moment when the last manifold says it closes.
static int refine_time_of_impact(const MovingPair *pair, float time, ContactManifold *manifolds) {
    int count = 1;
    for (int i = 0; i < MAX_REFINEMENTS && count == 1; i++) {
        float closing = closing_time(pair, &manifolds[0]);
        if (!is_worth_refining(pair, time, closing)) {
            break;
        }
        time = closing;
        count = max_int(collide_at(pair, time, manifolds), 1); // Finding none keeps the last.
    }
    return count;
}

static bool sweep_ahead(const MovingPair *pair, float depth, float *time) {
    const Body *a = pair->a;
    const Body *b = pair->b;
    Sweep sweep_a = {a->def.collider, a->pose, body_pose_ahead(a, pair->dt)};
    Sweep sweep_b = {b->def.collider, b->pose, body_pose_ahead(b, pair->dt)};
    bool swapped = b->def.collider->outer_radius < a->def.collider->outer_radius;
    SweepHit hit;
    if (!collide_time_of_impact(swapped ? &sweep_b : &sweep_a, swapped ? &sweep_a : &sweep_b, depth,
                                &hit)) {
        return false;
    }
    *time = hit.fraction * pair->dt;
    return true;
}

static bool has_plane_of(const ContactManifold *manifolds, int count,
                         const ContactManifold *manifold) {
    for (int i = 0; i < count; i++) {
        if (vec3_dot(manifolds[i].normal, manifold->normal) > SAME_PLANE_COSINE) {
            return true;
        }
    }
    return false;
}

// A body that slides along a mesh or a compound may run into another part of it as well.
static int add_manifolds_ahead(const MovingPair *pair, ContactManifold *manifolds, int count) {
    float depth = CONTACT_SLOP + max_float(-min_separation(manifolds, count), 0);
    float time = 0;
    if (!sweep_ahead(pair, depth, &time)) {
        return count;
    }
    ContactManifold ahead[PAIR_MAX_MANIFOLDS];
    int ahead_count = collide_at(pair, time, ahead);
    for (int i = 0; i < ahead_count && count < PAIR_MAX_MANIFOLDS; i++) {
        if (!has_plane_of(manifolds, count, &ahead[i])) {
            manifolds[count++] = ahead[i];
        }
    }
    return count;
}

static int find_fast_manifolds(const MovingPair *pair, ContactManifold *manifolds) {
    int count = collide_at(pair, 0, manifolds);
    float gap = min_separation(manifolds, count);
    bool convex = bodies_are_convex(pair->a, pair->b);
    if (convex && gap <= CLOSED_GAP) {
        return count;
    }
    if (!convex && gap <= CONTACT_SLOP) {
        return add_manifolds_ahead(pair, manifolds, count);
    }
    float time = 0;
    if (!sweep_ahead(pair, 0, &time)) {
        // They miss. A manifold that says otherwise would turn a near miss into an impact.
        bool misleads = count > 0 && closing_time(pair, &manifolds[0]) <= pair->dt;
        return misleads ? 0 : count;
    }
    count = collide_at(pair, time, manifolds);
    return count == 1 ? refine_time_of_impact(pair, time, manifolds) : count;
}

bool bodies_overlap(const PhysicsWorldDef *settings, const Body *a, const Body *b) {
    ContactManifold manifolds[PAIR_MAX_MANIFOLDS];
    return collide_at(&(MovingPair){a, b, settings->tuned, .margin = 0}, 0, manifolds) > 0;
}

#define SLOW_TURN                                                                                  \
    0.1F // rad in a step, within which a straight path stays straight in a turning frame

// Two bodies that turn as one, like a drum and its load, do not move past each other at all. That
// shows in the larger one's frame.
float speculative_speed(const Body *a, const Body *b, float dt) {
    bool a_is_larger = a->def.collider->outer_radius > b->def.collider->outer_radius;
    const Body *large = a_is_larger ? a : b, *small = a_is_larger ? b : a;
    float in_world = vec3_distance(a->predicted.linear, b->predicted.linear) + body_swing_speed(a) +
                     body_swing_speed(b);
    Vec3 under_small = point_velocity(&large->predicted, vec3_sub(small->centre, large->centre));
    float in_frame =
        vec3_distance(small->predicted.linear, under_small) +
        vec3_distance(a->predicted.angular, b->predicted.angular) * body_swing_radius(small);
    bool turns_slowly = vec3_length_squared(large->predicted.angular) < square(SLOW_TURN / dt);
    return turns_slowly ? min_float(in_world, in_frame) : in_world;
}

// Between flat faces, a manifold with a wide margin and Newton's method do as well as a sweep,
// however thin the bodies, until one moves by a good part of its breadth.
static float sweep_threshold(const Body *a, const Body *b) {
    if (!a->is_faceted || !b->is_faceted || !bodies_are_convex(a, b)) {
        return ccd_motion_threshold(a, b);
    }
    float radius = min_float(a->def.collider->outer_radius, b->def.collider->outer_radius);
    return max_float(ccd_motion_threshold(a, b), MOTION_THRESHOLD_FRACTION * radius);
}

int speculative_contacts(const PhysicsWorldDef *settings, const Body *a, const Body *b, float speed,
                         ContactManifold *manifolds, Sighting *sighting) {
    float dt = settings->time_step;
    float threshold = ccd_motion_threshold(a, b);
    MovingPair pair = {
        a, b, settings->tuned, dt, speed, CONTACT_MARGIN + speed * dt, &sighting->clear_axis};
    *sighting = (Sighting){0};
    if (speed * dt > sweep_threshold(a, b)) {
        if (!(body_rattles(a) || body_rattles(b)) || !bodies_are_convex(a, b)) {
            float swing = (body_swing_speed(a) + body_swing_speed(b)) * dt;
            pair.margin = CONTACT_MARGIN + min_float(swing, threshold);
        }
        return find_fast_manifolds(&pair, manifolds);
    }
    int count = collide_at(&pair, 0, manifolds);
    bool apart = count == 1 && min_separation(manifolds, count) > CLOSED_GAP;
    sighting->is_present =
        !apart || !is_worth_refining(&pair, 0, closing_time(&pair, &manifolds[0]));
    return sighting->is_present ? count : refine_time_of_impact(&pair, 0, manifolds);
}
