// Conservative advancement: measure the gap, bound how fast it can close, and skip the time in
// which it cannot have closed. Again and again, that reaches the time of impact and never passes
// it. Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996.
#include "collide/time_of_impact.h"

#include "collide/sat.h"
#include "collide/shapes.h"

enum { MAX_ADVANCES = 100 };

// How near its goal a gap must come: this far, or this fraction of the depth if that is more.
#define MIN_TOLERANCE 5e-5F // m
#define TOLERANCE_FRACTION 0.1F

// A sweep with its speeds worked out. Time is counted in steps.
typedef struct SweepMotion {
    Sweep sweep;
    Vec3 travel; // m, of the centre
    Vec3 spin;   // rad, at its fastest
    bool turns;
} SweepMotion;

typedef struct MovingPiece {
    const SweepMotion *motion;
    Piece piece;
} MovingPiece;

typedef struct ToiSearch {
    SweepMotion a, b;
    float depth;
    MovingPiece piece_a;
    SweepHit hit; // The earliest so far.
    bool found;
} ToiSearch;

static Vec3 centre_at(const Sweep *sweep, Transform pose) {
    return transform_to_world(pose, sweep->collider->centre);
}

Transform sweep_pose_at(const Sweep *sweep, float t) {
    Vec3 centre = vec3_lerp(centre_at(sweep, sweep->from), centre_at(sweep, sweep->to), t);
    Quat rotation = quat_lerp(sweep->from.rotation, sweep->to.rotation, t);
    return (Transform){vec3_sub(centre, quat_rotate(rotation, sweep->collider->centre)), rotation};
}

// A blend of quaternions that turns through an angle a is fastest halfway, at 4 tan(a / 4).
static SweepMotion motion_of(const Sweep *sweep, Vec3 origin) {
    SweepMotion motion = {*sweep};
    Transform *from = &motion.sweep.from, *to = &motion.sweep.to;
    from->position = vec3_sub(from->position, origin);
    to->position = vec3_sub(to->position, origin);
    Quat p = from->rotation, q = to->rotation;
    motion.turns = p.x != q.x || p.y != q.y || p.z != q.z || p.w != q.w;
    motion.travel = vec3_sub(to->position, from->position);
    if (motion.turns) {
        Quat turn = quat_mul(q, quat_inverse(p));
        motion.travel = vec3_sub(centre_at(sweep, *to), centre_at(sweep, *from));
        motion.spin = vec3_scale((Vec3){turn.x, turn.y, turn.z}, 4 / (1 + fabsf(turn.w)));
    }
    return motion;
}

static Placed place_at(const MovingPiece *mover, float t) {
    const SweepMotion *motion = mover->motion;
    Transform pose = motion->sweep.from;
    if (motion->turns && t > 0) {
        pose = sweep_pose_at(&motion->sweep, t);
    } else {
        pose.position = vec3_add_scaled(pose.position, motion->travel, t);
    }
    return (Placed){mover->piece.collider, transform_compose(pose, mover->piece.pose)};
}

// How far the piece's core lies from the centre that it turns about. A ball's own spin moves
// nothing.
static float swing_radius(const MovingPiece *mover) {
    const Collider *piece = mover->piece.collider;
    Vec3 centre = transform_to_world(mover->piece.pose, piece->centre);
    return vec3_distance(centre, mover->motion->sweep.collider->centre) + piece->outer_radius -
           piece->convex_radius;
}

// A cylinder's spin about its own axis moves none of its surface, so only its centre's orbit and
// the turning of that axis count. A wheel can then be swept at any speed.
static float cylinder_swing(const MovingPiece *mover) {
    const SweepMotion *motion = mover->motion;
    Quat rotation = quat_mul(motion->sweep.from.rotation, mover->piece.pose.rotation);
    float orbit = vec3_distance(mover->piece.pose.position, motion->sweep.collider->centre);
    float tumble = vec3_length(vec3_cross(motion->spin, quat_rotate(rotation, VEC3_UP)));
    return vec3_length(motion->spin) * orbit + tumble * mover->piece.collider->outer_radius;
}

// No point of the piece moves along n faster than v . n + |w x n| r.
static float fastest_along(const MovingPiece *mover, Vec3 direction) {
    float speed = vec3_dot(mover->motion->travel, direction);
    if (mover->motion->turns) {
        float swing = vec3_length(vec3_cross(mover->motion->spin, direction)) * swing_radius(mover);
        bool is_cylinder = mover->piece.collider->kind == COLLIDER_CYLINDER;
        speed += is_cylinder ? min_float(swing, cylinder_swing(mover)) : swing;
    }
    return speed;
}

// The time that must pass before the gap can have shrunk to `goal`.
static float time_to_close(const MovingPiece *a, const MovingPiece *b, Separation gap, float goal) {
    float closing = fastest_along(a, gap.normal) + fastest_along(b, vec3_negate(gap.normal));
    return closing > 0 ? max_float(gap.distance - goal, 0) / closing : INFINITY;
}

static Separation separation_at(const MovingPiece *a, const MovingPiece *b, float t) {
    Placed placed_a = place_at(a, t), placed_b = place_at(b, t);
    Separation gap = convex_separation(&placed_a, &placed_b);
    gap.offset = vec3_add(placed_a.pose.position, gap.offset);
    return gap;
}

static float tolerance_for(float goal) {
    return max_float(MIN_TOLERANCE, -TOLERANCE_FRACTION * goal);
}

// If the advances run out it reports a hit where it stands, for stopping early is the safe mistake.
static void advance(ToiSearch *search, const MovingPiece *a, const MovingPiece *b, Separation gap,
                    float goal) {
    float t = 0;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        t += time_to_close(a, b, gap, goal);
        if (!(t <= search->hit.fraction)) {
            return;
        }
        gap = separation_at(a, b, t);
        if (gap.distance <= goal + tolerance_for(goal)) {
            break;
        }
    }
    search->hit = (SweepHit){t, gap.normal, gap.offset, a->piece.index, b->piece.index};
    search->found = true;
}

// Sweeps a small ball at the centre of a piece that has sunk too far already.
static void advance_centre(ToiSearch *search, const MovingPiece *b) {
    MovingPiece centre = search->piece_a;
    const Collider *piece = centre.piece.collider;
    SphereCollider ball = sphere_make(0);
    centre.piece.pose.position = transform_to_world(centre.piece.pose, piece->centre);
    centre.piece.collider = &ball.base;
    Separation gap = separation_at(&centre, b, 0);
    if (gap.distance > 0) {
        advance(search, &centre, b, gap, min_float(piece->inner_radius / 4, gap.distance / 2));
    }
}

// Most triangles near a body are the floor that it glides over, and their planes show as much. For
// most other neighbours, the line between the centres does.
static bool plainly_stays_clear(const MovingPiece *a, const MovingPiece *b, float goal,
                                float until) {
    Placed placed_a = place_at(a, 0), placed_b = place_at(b, 0);
    Separation gap = placed_b.collider->kind == COLLIDER_MESH
                         ? plane_separation(&placed_a, &placed_b)
                         : centre_line_separation(&placed_a, &placed_b);
    return gap.distance > goal && time_to_close(a, b, gap, goal) > until;
}

static void sweep_pieces(void *context, const Piece *piece) {
    ToiSearch *search = context;
    const MovingPiece *a = &search->piece_a;
    MovingPiece b = {&search->b, *piece};
    float goal = -min_float(search->depth, a->piece.collider->inner_radius / 2);
    if (plainly_stays_clear(a, &b, goal, search->hit.fraction)) {
        return;
    }
    // A body that the last step's sweep stopped at the goal must not be stopped there again.
    float too_deep = goal < 0 ? goal + 2 * tolerance_for(goal) : 0;
    Separation gap = separation_at(a, &b, 0);
    if (gap.distance >= too_deep) {
        advance(search, a, &b, gap, goal);
    } else {
        advance_centre(search, &b);
    }
}

static Aabb bounds_seen_from(Transform frame, Transform pose, const Piece *piece) {
    return collider_bounds(piece->collider,
                           transform_compose(transform_relative(frame, pose), piece->pose));
}

// All that A's piece passes through, in B's frame. A turning point strays from the straight line
// between its ends by less than r w^2 / 4, and a turning frame bends that line too.
static Aabb swept_region(const ToiSearch *search) {
    const SweepMotion *a = &search->a, *b = &search->b;
    const Piece *piece = &search->piece_a.piece;
    Aabb ends = aabb_union(bounds_seen_from(b->sweep.from, a->sweep.from, piece),
                           bounds_seen_from(b->sweep.to, a->sweep.to, piece));
    float spin_b = vec3_length(b->spin);
    float stray = swing_radius(&search->piece_a) * square(vec3_length(a->spin) + spin_b) / 4;
    if (b->turns) {
        float travel = vec3_distance(a->travel, b->travel);
        float apart =
            vec3_distance(centre_at(&a->sweep, a->sweep.from), centre_at(&b->sweep, b->sweep.from));
        stray += (apart + travel) * square(spin_b) / 4 + travel * spin_b / 2;
    }
    return aabb_grow(ends, stray);
}

static void sweep_piece_of_a(void *context, const Piece *piece) {
    ToiSearch *search = context;
    const Collider *b = search->b.sweep.collider;
    search->piece_a = (MovingPiece){&search->a, *piece};
    Aabb region = collider_is_convex(b) ? AABB_EMPTY : swept_region(search);
    collider_visit_pieces(b, region, sweep_pieces, search);
}

bool collide_time_of_impact(const Sweep *a, const Sweep *b, float depth, SweepHit *hit) {
    // A mesh has no thickness to sink by, so the other collider is the one that sinks.
    bool swapped = a->collider->kind == COLLIDER_MESH;
    const Sweep *first = swapped ? b : a, *second = swapped ? a : b;
    Vec3 origin = first->from.position;
    ToiSearch search = {motion_of(first, origin), motion_of(second, origin), depth,
                        .hit.fraction = 1};
    collider_visit_pieces(first->collider, aabb_grow((Aabb){0}, INFINITY), sweep_piece_of_a,
                          &search);
    if (search.found) {
        SweepHit own = search.hit;
        own.point = vec3_add(origin, own.point);
        SweepHit reversed = {own.fraction, vec3_negate(own.normal), own.point, own.part_b,
                             own.part_a};
        *hit = swapped ? reversed : own;
    }
    return search.found;
}
