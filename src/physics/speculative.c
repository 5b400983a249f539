// Speculative contacts: where two bodies will meet in the coming step.
#include "collide/time_of_impact.h"
#include "physics/step.h"

// ---- Sides

static float depth_of(const Manifold *manifold) {
    float depth = 0;
    for (int i = 0; i < manifold->point_count; i++) {
        depth = max_float(depth, -manifold->points[i].separation);
    }
    return depth;
}

// A manifold shows the shortest way out, and for a body that has sunk deep into something thin
// that may be out through the far side. If this one would push A's centre through B, it is turned
// round. A must be convex.
static void sides_turn_back(const Placed *a, const Placed *b, Manifold *manifold) {
    float depth = depth_of(manifold);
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

// ---- Encounter
// Two balls that meet late in a step meet along another normal than the one that joins them at
// its start. So bodies that are about to touch are looked at where they will touch, and the patch
// is then traced back to the start of the step, with the gap that is yet to close.

// Of the thinner body's inner radius:
#define SAFE_TRAVEL_SHARE 0.5F    // Beyond this in a step, a pair is swept.
#define WORTH_ANOTHER_LOOK 0.002F // Moving less than this does not turn a normal noticeably.

// Patches whose normals agree this well, as a cosine, lie in one plane.
#define SAME_PLANE_COSINE 0.99999F

enum { MAX_FURTHER_LOOKS = 2 };

typedef struct Encounter {
    const Body *a, *b;
    bool tuned;
    float dt;     // s
    float speed;  // m/s: no point of one moves faster than this past the other
    float margin; // m
} Encounter;

// A body at some moment of the step.
typedef struct Glimpse {
    Placed placed;
    Vec3 centre_offset;
} Glimpse;

static float thinner_radius(const Body *a, const Body *b) {
    float radius_a = a->def.collider->inner_radius;
    float radius_b = b->def.collider->inner_radius;
    bool either_is_mesh = radius_a == 0 || radius_b == 0;
    return either_is_mesh ? radius_a + radius_b : min_float(radius_a, radius_b);
}

float encounter_safe_travel(const Body *a, const Body *b) {
    return SAFE_TRAVEL_SHARE * thinner_radius(a, b);
}

static Glimpse glimpse(const Body *body, float time) {
    if (time == 0 || !body->awake) {
        return (Glimpse){{body->def.collider, body->pose}, body->centre_offset};
    }
    Transform pose = body_pose_ahead(body, time);
    return (Glimpse){{body->def.collider, pose},
                     quat_rotate(pose.rotation, body->def.collider->centre)};
}

static float parting_speed(const Encounter *encounter, const PatchPoint *point, Vec3 normal) {
    Vec3 of_a = point_velocity(&encounter->a->forecast, point->arm_a);
    Vec3 of_b = point_velocity(&encounter->b->forecast, point->arm_b);
    return vec3_dot(vec3_sub(of_b, of_a), normal);
}

// The manifold was found from `first` toward `second`, which are a and b unless `swapped`.
static void make_patch(const Manifold *manifold, const Glimpse *first, const Glimpse *second,
                       bool swapped, Patch *patch) {
    Vec3 between = vec3_sub(first->placed.pose.position, second->placed.pose.position);
    memset(patch, 0, offsetof(Patch, points));
    patch->normal = swapped ? vec3_negate(manifold->normal) : manifold->normal;
    patch->point_count = manifold->point_count;
    patch->part_a = swapped ? manifold->part_b : manifold->part_a;
    patch->part_b = swapped ? manifold->part_a : manifold->part_b;
    for (int i = 0; i < manifold->point_count; i++) {
        const ManifoldPoint *point = &manifold->points[i];
        Vec3 arm_first = vec3_sub(point->offset, first->centre_offset);
        Vec3 arm_second = vec3_sub(vec3_add(between, point->offset), second->centre_offset);
        patch->points[i] = (PatchPoint){
            .arm_a = swapped ? arm_second : arm_first,
            .arm_b = swapped ? arm_first : arm_second,
            .separation = point->separation,
            .feature = point->feature,
        };
    }
    patch->seen_separation = patch_deepest_point(patch)->separation;
}

// s(0) = s(t) - v_n t
static void trace_back(const Encounter *encounter, float time, Patch *patch) {
    for (int i = 0; i < patch->point_count; i++) {
        PatchPoint *point = &patch->points[i];
        point->separation -= parting_speed(encounter, point, patch->normal) * time;
    }
}

// Finds the patches as they will be `time` seconds into the step. It writes no others.
static int look_at(const Encounter *encounter, float time, Patch *patches) {
    // The smaller goes first, since offsets from it keep the most digits.
    bool swapped =
        encounter->b->def.collider->outer_radius < encounter->a->def.collider->outer_radius;
    Glimpse first = glimpse(swapped ? encounter->b : encounter->a, time);
    Glimpse second = glimpse(swapped ? encounter->a : encounter->b, time);
    Manifold manifolds[PAIR_MAX_MANIFOLDS];
    int count = (encounter->tuned ? collide_pair : collide_pair_reference)(
        &first.placed, &second.placed, encounter->margin, manifolds);
    for (int i = 0; i < count; i++) {
        if (collider_is_convex(first.placed.collider)) {
            sides_turn_back(&first.placed, &second.placed, &manifolds[i]);
        }
        make_patch(&manifolds[i], &first, &second, swapped, &patches[i]);
        if (time > 0) {
            trace_back(encounter, time, &patches[i]);
        }
    }
    return count;
}

static float least_separation(const Patch *patches, int count) {
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        least = min_float(least, patch_deepest_point(&patches[i])->separation);
    }
    return least;
}

static float closing_time(const Encounter *encounter, const Patch *patch) {
    float soonest = INFINITY;
    for (int i = 0; i < patch->point_count; i++) {
        const PatchPoint *point = &patch->points[i];
        float speed = parting_speed(encounter, point, patch->normal);
        soonest = min_float(soonest, time_to_impact(point->separation, speed));
    }
    return soonest;
}

// Newton's method on the gap: look again at the moment when the last look says that it closes.
static int home_in(const Encounter *encounter, float time, Patch *patches) {
    float least_move = WORTH_ANOTHER_LOOK * thinner_radius(encounter->a, encounter->b);
    int count = 1;
    for (int i = 0; i < MAX_FURTHER_LOOKS && count == 1; i++) {
        float closing = closing_time(encounter, &patches[0]);
        if (closing > encounter->dt || fabsf(closing - time) * encounter->speed < least_move) {
            break;
        }
        time = closing;
        count = max_int(look_at(encounter, time, patches), 1); // Finding none keeps the last.
    }
    return count;
}

static bool sweep_ahead(const Encounter *encounter, float depth, float *time) {
    const Body *a = encounter->a;
    const Body *b = encounter->b;
    Sweep sweep_a = {a->def.collider, a->pose, body_pose_ahead(a, encounter->dt)};
    Sweep sweep_b = {b->def.collider, b->pose, body_pose_ahead(b, encounter->dt)};
    bool swapped = b->def.collider->outer_radius < a->def.collider->outer_radius;
    SweepHit hit;
    if (!collide_time_of_impact(swapped ? &sweep_b : &sweep_a, swapped ? &sweep_a : &sweep_b, depth,
                                &hit)) {
        return false;
    }
    *time = hit.fraction * encounter->dt;
    return true;
}

static bool has_plane_of(const Patch *patches, int count, const Patch *patch) {
    for (int i = 0; i < count; i++) {
        if (vec3_dot(patches[i].normal, patch->normal) > SAME_PLANE_COSINE) {
            return true;
        }
    }
    return false;
}

// A body that slides along a mesh or a compound may run into another part of it as well.
static int add_patches_ahead(const Encounter *encounter, Patch *patches, int count) {
    float depth = CONTACT_SLOP + max_float(-least_separation(patches, count), 0);
    float time = 0;
    if (!sweep_ahead(encounter, depth, &time)) {
        return count;
    }
    Patch ahead[PAIR_MAX_MANIFOLDS];
    int ahead_count = look_at(encounter, time, ahead);
    for (int i = 0; i < ahead_count && count < PAIR_MAX_MANIFOLDS; i++) {
        if (!has_plane_of(patches, count, &ahead[i])) {
            patches[count++] = ahead[i];
        }
    }
    return count;
}

static int find_fast_patches(const Encounter *encounter, Patch *patches) {
    int count = look_at(encounter, 0, patches);
    float gap = least_separation(patches, count);
    bool convex = collider_is_convex(encounter->a->def.collider) &&
                  collider_is_convex(encounter->b->def.collider);
    if (convex && gap <= CLOSED_GAP) {
        return count;
    }
    if (!convex && gap <= CONTACT_SLOP) {
        return add_patches_ahead(encounter, patches, count);
    }
    float time = 0;
    if (!sweep_ahead(encounter, 0, &time)) {
        // They miss. A patch that says otherwise would turn a near miss into a blow.
        bool misleads = count > 0 && closing_time(encounter, &patches[0]) <= encounter->dt;
        return misleads ? 0 : count;
    }
    count = look_at(encounter, time, patches);
    return count == 1 ? home_in(encounter, time, patches) : count;
}

bool encounter_overlaps(const PhysicsWorldDef *settings, const Body *a, const Body *b) {
    Patch patches[PAIR_MAX_MANIFOLDS];
    return look_at(&(Encounter){a, b, settings->tuned, .margin = 0}, 0, patches) > 0;
}

static float swing_speed(const Body *body) {
    return vec3_length(body->forecast.angular) * body_swing_radius(body);
}

int encounter_find_patches(const PhysicsWorldDef *settings, const Body *a, const Body *b,
                           Patch *patches) {
    float dt = settings->time_step;
    float swing = swing_speed(a) + swing_speed(b);
    float speed = vec3_distance(a->forecast.linear, b->forecast.linear) + swing;
    float safe_travel = encounter_safe_travel(a, b);
    Encounter encounter = {a, b, settings->tuned, dt, speed, CONTACT_MARGIN + speed * dt};
    if (speed * dt > safe_travel) {
        encounter.margin = CONTACT_MARGIN + min_float(swing * dt, safe_travel);
        return find_fast_patches(&encounter, patches);
    }
    int count = look_at(&encounter, 0, patches);
    bool apart = count == 1 && least_separation(patches, count) > CLOSED_GAP;
    return apart ? home_in(&encounter, 0, patches) : count;
}
