// Chooses one agent's velocity among its neighbours and walls, by ORCA.
#include "nav/orca.h"

#include "base/memory.h"

// ---- The linear program
// Seidel, "Small-dimensional linear programming and convex hulls made easy", 1991: take the
// constraints one at a time. If the best answer so far breaks the next, the new best lies on its
// edge.

// Edges whose directions have a smaller sine than this count as parallel.
#define PARALLEL 1e-5F

// A target this many reaches away stands for "as far as possible that way".
#define FAR_AWAY 1e3F

// The points  origin + t along  for t from low to high.
typedef struct Interval {
    Vec2 origin, along;
    float low, high;
} Interval;

static float violation(HalfPlane plane, Vec2 velocity) {
    return plane.offset - vec2_dot(plane.normal, velocity);
}

void velocity_program_add(VelocityProgram *program, HalfPlane plane) {
    float slack = -violation(plane, program->reach.centre);
    if (slack < program->reach.radius * vec2_length(plane.normal)) {
        program->planes[program->count++] = plane;
    }
}

static Vec2 nearest_in_disc(VelocityDisc disc, Vec2 target) {
    float distance = vec2_distance(target, disc.centre);
    return distance > disc.radius ? vec2_lerp(disc.centre, target, disc.radius / distance) : target;
}

// Limiting the speed brings a velocity no further from any other within that limit, so the answer
// stays within reach.
static Vec2 nearest_in_discs(const VelocityProgram *program, Vec2 target) {
    return nearest_in_disc(program->speed, nearest_in_disc(program->reach, target));
}

static bool clip_to_disc(Interval *interval, VelocityDisc disc) {
    Vec2 to_centre = vec2_sub(disc.centre, interval->origin);
    float half_chord_squared = square(disc.radius) - square(vec2_cross(interval->along, to_centre));
    if (half_chord_squared < 0) {
        return false;
    }
    float middle = vec2_dot(interval->along, to_centre);
    interval->low = max_float(interval->low, middle - sqrtf(half_chord_squared));
    interval->high = min_float(interval->high, middle + sqrtf(half_chord_squared));
    return interval->low <= interval->high;
}

static bool clip_to_plane(Interval *interval, HalfPlane plane) {
    float gain = vec2_dot(plane.normal, interval->along);
    float needed = violation(plane, interval->origin);
    if (fabsf(gain) < PARALLEL) {
        return needed <= PARALLEL;
    }
    if (gain > 0) {
        interval->low = max_float(interval->low, needed / gain);
    } else {
        interval->high = min_float(interval->high, needed / gain);
    }
    return interval->low <= interval->high;
}

// The best point on the edge of one plane that the discs and all earlier planes allow.
static bool solve_on_edge(const VelocityProgram *program, int index, Vec2 target, Vec2 *best) {
    HalfPlane plane = program->planes[index];
    float scale = 1 / vec2_length(plane.normal);
    Vec2 normal = vec2_scale(plane.normal, scale);
    Interval interval = {vec2_scale(normal, plane.offset * scale), vec2_perpendicular(normal),
                         -INFINITY, INFINITY};
    bool open = clip_to_disc(&interval, program->reach) && clip_to_disc(&interval, program->speed);
    for (int i = 0; open && i < index; i++) {
        open = clip_to_plane(&interval, program->planes[i]);
    }
    if (open) {
        float nearest = clamp_float(vec2_dot(interval.along, target), interval.low, interval.high);
        *best = vec2_add_scaled(interval.origin, interval.along, nearest);
    }
    return open;
}

// Returns how many planes, from the first, `best` keeps.
static int keep_planes(const VelocityProgram *program, Vec2 target, Vec2 *best) {
    *best = nearest_in_discs(program, target);
    for (int i = 0; i < program->count; i++) {
        if (violation(program->planes[i], *best) > 0 && !solve_on_edge(program, i, target, best)) {
            return i;
        }
    }
    return program->count;
}

// Goes as far into one plane as it can, while no earlier one falls short by more than it does.
static void favour_plane(const VelocityProgram *program, int hard_count, int index, Vec2 *best) {
    HalfPlane worst = program->planes[index];
    VelocityProgram fair;
    fair.reach = program->reach;
    fair.speed = program->speed;
    fair.count = hard_count;
    COPY_ITEMS(fair.planes, program->planes, hard_count);
    for (int i = hard_count; i < index; i++) {
        HalfPlane other = program->planes[i];
        Vec2 normal = vec2_sub(other.normal, worst.normal);
        if (vec2_dot(normal, normal) > square(PARALLEL)) {
            fair.planes[fair.count++] = (HalfPlane){normal, other.offset - worst.offset};
        }
    }
    Vec2 far =
        vec2_add_scaled(fair.reach.centre, vec2_unit(worst.normal), FAR_AWAY * fair.reach.radius);
    Vec2 better;
    if (keep_planes(&fair, far, &better) == fair.count) {
        *best = better;
    }
}

Vec2 velocity_program_solve(const VelocityProgram *program, Vec2 target) {
    Vec2 best;
    int kept = keep_planes(program, target, &best);
    // If even the hard planes cannot all be kept, they are violated equally and the rest ignored.
    bool hard_kept = kept >= program->hard_count;
    int end = hard_kept ? program->count : program->hard_count;
    float worst = 0;
    for (int i = kept; i < end; i++) {
        if (violation(program->planes[i], best) > worst) {
            favour_plane(program, hard_kept ? program->hard_count : 0, i, &best);
            worst = violation(program->planes[i], best);
        }
    }
    return best;
}

// ---- The ORCA half-planes

// An agent that is wholly blocked aims this far to its right: the tangent of the angle. Since all
// keep the same rule, a head-on pair passes and a knot of agents turns like a roundabout.
#define KEEP_RIGHT 1.1F

// The gap at which a neighbour's limit is half as stiff as at touching, in summed radii.
#define HALF_STIFFNESS_GAP 0.1F

// Agents plan as if this much larger, so that a crowd stays loose enough to flow.
#define RADIUS_MARGIN 1.1F

// The shortest change that takes a relative velocity to the edge of a velocity obstacle.
typedef struct Escape {
    Vec2 normal; // Out of the obstacle.
    float depth; // m/s; negative for a velocity that is already outside.
} Escape;

// The velocities that put the pair in touch after exactly t seconds fill a disc: centre p / t and
// radius R / t, for the offset p and the summed radii R.
static Escape escape_disc(Vec2 offset, Vec2 velocity, float radii, float time) {
    Vec2 from_centre = vec2_add_scaled(velocity, offset, -1 / time);
    float distance = vec2_length(from_centre);
    Vec2 normal =
        distance > SHORTEST_DIRECTION ? vec2_scale(from_centre, 1 / distance) : (Vec2){1, 0};
    return (Escape){normal, radii / time - distance};
}

// Those discs fill a cone, whose sides are p turned either way by the angle with sine R / |p|.
static Escape escape_cone(Vec2 offset, Vec2 velocity, float radii) {
    float distance_squared = vec2_dot(offset, offset);
    float side = sign_of(vec2_cross(offset, velocity));
    Vec2 across =
        vec2_scale(vec2_perpendicular(offset), side * sqrtf(distance_squared - square(radii)));
    Vec2 normal = vec2_scale(vec2_add_scaled(across, offset, -radii), 1 / distance_squared);
    return (Escape){normal, -vec2_dot(normal, velocity)};
}

// The obstacle is that cone, with its tip cut off by the disc of the horizon.
static Escape escape_obstacle(Vec2 offset, Vec2 velocity, float radii, float horizon) {
    Vec2 from_tip = vec2_add_scaled(velocity, offset, -1 / horizon);
    float along = vec2_dot(from_tip, offset);
    bool nearest_tip = along < 0 && square(along) > square(radii) * vec2_dot(from_tip, from_tip);
    return nearest_tip ? escape_disc(offset, velocity, radii, horizon)
                       : escape_cone(offset, velocity, radii);
}

static float responsibility(const CrowdDisc *self, const CrowdDisc *other) {
    return 1 / (1 + self->priority / other->priority);
}

// With the escape u = depth n, each agent makes a fraction s of it:  n . v' >= n . v + s depth.
// Room to spare is always halved, so that an agent of high priority is not left without any.
HalfPlane orca_avoid_disc(const CrowdDisc *self, const CrowdDisc *other, float horizon,
                          float time_step) {
    Vec2 offset = vec2_sub(other->position, self->position);
    Vec2 velocity = vec2_sub(self->velocity, other->velocity);
    float radii = RADIUS_MARGIN * (self->radius + other->radius);
    Escape escape = vec2_dot(offset, offset) > square(radii)
                        ? escape_obstacle(offset, velocity, radii, horizon)
                        : escape_disc(offset, velocity, radii, time_step);
    float fraction = escape.depth > 0 ? responsibility(self, other) : 0.5F;
    return (HalfPlane){escape.normal,
                       vec2_dot(escape.normal, self->velocity) + fraction * escape.depth};
}

Vec2 orca_nearest_on_wall(CrowdWall wall, Vec2 place) {
    Vec2 along = vec2_sub(wall.to, wall.from);
    float length_squared = max_float(vec2_dot(along, along), SHORTEST_DIRECTION);
    float t = vec2_dot(vec2_sub(place, wall.from), along) / length_squared;
    return vec2_add_scaled(wall.from, along, clamp_float(t, 0, 1));
}

// All of a wall lies beyond its nearest point, so it is enough not to close that gap in time:
//     n . v >= -gap / horizon,   with n pointing from that point to the agent.
HalfPlane orca_avoid_wall(const CrowdDisc *self, CrowdWall wall, float horizon) {
    Vec2 away = vec2_sub(self->position, orca_nearest_on_wall(wall, self->position));
    float distance = vec2_length(away);
    Vec2 normal = distance > SHORTEST_DIRECTION ? vec2_scale(away, 1 / distance) : (Vec2){1, 0};
    return (HalfPlane){normal, (self->radius - distance) / horizon};
}

// Losing the fraction dt / T of its speed on each step, an agent covers v (T - dt) from now on.
static CrowdWall braking_path(const CrowdDisc *disc, float time_step) {
    float time = max_float(disc->stopping_time - time_step, 0);
    return (CrowdWall){disc->position, vec2_add_scaled(disc->position, disc->velocity, time)};
}

static Vec2 shorter(Vec2 a, Vec2 b) {
    return vec2_dot(a, a) <= vec2_dot(b, b) ? a : b;
}

// The shortest way from a segment to either end of another.
static Vec2 way_to_ends(CrowdWall segment, CrowdWall ends) {
    return shorter(vec2_sub(ends.from, orca_nearest_on_wall(segment, ends.from)),
                   vec2_sub(ends.to, orca_nearest_on_wall(segment, ends.to)));
}

// Agents that go the same way halve the room between them, since a follower cannot keep up without
// it. Any other pair divides it by priority.
static float fraction_of_room(const CrowdDisc *self, const CrowdDisc *other) {
    bool is_following = vec2_dot(self->velocity, other->velocity) > 0 && !isinf(other->priority);
    return is_following ? 0.5F : 1 - responsibility(self, other);
}

// The velocities from which `self` can brake to a stop without touching `other`, whatever the other
// does within the same rule.
// A line runs between the two braking paths, and each agent keeps its next path on its own
// side. Braking along the present path always does so: this limit can never be out of reach.
static HalfPlane orca_keep_braking_room(const CrowdDisc *self, const CrowdDisc *other,
                                        float time_step) {
    CrowdWall mine = braking_path(self, time_step);
    CrowdWall theirs = braking_path(other, time_step);
    Vec2 apart = shorter(way_to_ends(theirs, mine), vec2_scale(way_to_ends(mine, theirs), -1));
    Vec2 normal = vec2_unit(apart);
    float spare = max_float(vec2_length(apart) - self->radius - other->radius, 0);
    float used = min_float(vec2_dot(normal, vec2_sub(mine.to, mine.from)), 0);
    return (HalfPlane){normal,
                       (used - spare * fraction_of_room(self, other)) / self->stopping_time};
}

// When something must give, it is the neighbour that is still far off.
static HalfPlane stiffer_when_near(HalfPlane plane, const CrowdDisc *self, const CrowdDisc *other) {
    float gap = vec2_distance(self->position, other->position) / (self->radius + other->radius) - 1;
    float stiffness = HALF_STIFFNESS_GAP / (HALF_STIFFNESS_GAP + max_float(gap, 0));
    return (HalfPlane){vec2_scale(plane.normal, stiffness), plane.offset * stiffness};
}

// Reach and top speed always leave some velocity: an agent that is going too fast may slow down
// as gently as it must.
static void limit_speeds(VelocityProgram *program, const CrowdChoice *choice) {
    float speed = vec2_length(choice->reach_centre);
    float top_speed = max_float(choice->top_speed, speed - choice->reach);
    program->speed = (VelocityDisc){{0, 0}, top_speed};
    program->reach =
        (VelocityDisc){choice->reach_centre, min_float(choice->reach, speed + top_speed)};
}

// How much of the preferred velocity the neighbours forbid, from 0 to 1.
static float blockage(const VelocityProgram *program, Vec2 preferred) {
    float worst = 0;
    for (int i = program->hard_count; i < program->count; i++) {
        HalfPlane plane = program->planes[i];
        float excess = plane.offset - vec2_dot(plane.normal, preferred);
        worst = excess > 0 ? max_float(worst, excess / vec2_length(plane.normal)) : worst;
    }
    return min_float(worst / max_float(vec2_length(preferred), SHORTEST_DIRECTION), 1);
}

Vec2 crowd_choose_velocity(const CrowdChoice *choice) {
    const CrowdDisc *self = &choice->self;
    VelocityProgram program;
    program.count = 0;
    limit_speeds(&program, choice);
    for (int i = 0; i < min_int(choice->wall_count, CROWD_MOST_WALLS); i++) {
        velocity_program_add(&program,
                             orca_avoid_wall(self, choice->walls[i], choice->wall_horizon));
    }
    int neighbour_count = min_int(choice->neighbour_count, CROWD_MOST_NEIGHBOURS);
    for (int i = 0; i < neighbour_count && self->stopping_time > 0; i++) {
        velocity_program_add(
            &program, orca_keep_braking_room(self, &choice->neighbours[i], choice->time_step));
    }
    program.hard_count = program.count;
    for (int i = 0; i < neighbour_count; i++) {
        const CrowdDisc *other = &choice->neighbours[i];
        HalfPlane plane = orca_avoid_disc(self, other, choice->horizon, choice->time_step);
        velocity_program_add(&program, stiffer_when_near(plane, self, other));
    }
    Vec2 target = vec2_add_scaled(choice->preferred, vec2_perpendicular(choice->preferred),
                                  KEEP_RIGHT * blockage(&program, choice->preferred));
    return velocity_program_solve(&program, target);
}
