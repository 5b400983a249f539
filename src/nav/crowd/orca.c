// Chooses one agent's velocity among its neighbours and walls.
#include "nav/crowd/orca.h"

// An agent that is wholly blocked aims this far to its right: the tangent of the angle. Since all
// keep the same rule, a head-on pair passes and a knot of agents turns like a roundabout.
static const float KEEP_RIGHT = 1.1F;

// The gap at which a neighbour's limit is half as firm as at touching, in summed radii.
static const float HALF_FIRM_GAP = 0.1F;

// Agents plan as if this much larger, so that a crowd stays loose enough to flow.
static const float COMFORT = 1.1F;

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

static float share_of_swerve(const CrowdDisc *self, const CrowdDisc *other) {
    return 1 / (1 + self->priority / other->priority);
}

// With the escape u = depth n, each agent makes its share s of it:  n . v' >= n . v + s depth.
// Room to spare is always halved, so that an agent of high priority is not left without any.
HalfPlane orca_avoid_disc(const CrowdDisc *self, const CrowdDisc *other, float horizon,
                          float time_step) {
    Vec2 offset = vec2_sub(other->position, self->position);
    Vec2 velocity = vec2_sub(self->velocity, other->velocity);
    float radii = COMFORT * (self->radius + other->radius);
    Escape escape = vec2_dot(offset, offset) > square(radii)
                        ? escape_obstacle(offset, velocity, radii, horizon)
                        : escape_disc(offset, velocity, radii, time_step);
    float share = escape.depth > 0 ? share_of_swerve(self, other) : 0.5F;
    return (HalfPlane){escape.normal,
                       vec2_dot(escape.normal, self->velocity) + share * escape.depth};
}

Vec2 orca_nearest_on_wall(CrowdWall wall, Vec2 place) {
    Vec2 along = vec2_sub(wall.to, wall.from);
    float length_squared = max_float(vec2_dot(along, along), SHORTEST_DIRECTION);
    float share = vec2_dot(vec2_sub(place, wall.from), along) / length_squared;
    return vec2_add_scaled(wall.from, along, clamp_float(share, 0, 1));
}

// All of a wall lies beyond its nearest point, so it is enough not to close that gap in time:
//     n . v >= -gap / horizon,   with n pointing from that point to the agent.
HalfPlane orca_avoid_wall(const CrowdDisc *self, CrowdWall wall, float horizon) {
    Vec2 away = vec2_sub(self->position, orca_nearest_on_wall(wall, self->position));
    float distance = vec2_length(away);
    Vec2 normal = distance > SHORTEST_DIRECTION ? vec2_scale(away, 1 / distance) : (Vec2){1, 0};
    return (HalfPlane){normal, (self->radius - distance) / horizon};
}

// Losing the share dt / T of its speed on each step, an agent covers v (T - dt) from now on.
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

// A line runs between the two braking paths, and each agent keeps its next path on its own
// side. Braking along the present path always does so: this limit can never be out of reach.
HalfPlane orca_keep_braking_room(const CrowdDisc *self, const CrowdDisc *other, float time_step) {
    CrowdWall mine = braking_path(self, time_step);
    CrowdWall theirs = braking_path(other, time_step);
    Vec2 apart = shorter(way_to_ends(theirs, mine), vec2_scale(way_to_ends(mine, theirs), -1));
    Vec2 normal = vec2_unit(apart);
    float spare = max_float(vec2_length(apart) - self->radius - other->radius, 0);
    float used = min_float(vec2_dot(normal, vec2_sub(mine.to, mine.from)), 0);
    return (HalfPlane){normal,
                       (used - spare * (1 - share_of_swerve(self, other))) / self->stopping_time};
}

// When something must give, it is the neighbour that is still far off.
static HalfPlane firmer_when_near(HalfPlane plane, const CrowdDisc *self, const CrowdDisc *other) {
    float gap = vec2_distance(self->position, other->position) / (self->radius + other->radius) - 1;
    float firmness = HALF_FIRM_GAP / (HALF_FIRM_GAP + max_float(gap, 0));
    return (HalfPlane){vec2_scale(plane.normal, firmness), plane.least * firmness};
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
    for (int i = program->firm_count; i < program->count; i++) {
        HalfPlane plane = program->planes[i];
        float excess = plane.least - vec2_dot(plane.normal, preferred);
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
    program.firm_count = program.count;
    for (int i = 0; i < neighbour_count; i++) {
        const CrowdDisc *other = &choice->neighbours[i];
        HalfPlane plane = orca_avoid_disc(self, other, choice->horizon, choice->time_step);
        velocity_program_add(&program, firmer_when_near(plane, self, other));
    }
    Vec2 target = vec2_add_scaled(choice->preferred, vec2_perpendicular(choice->preferred),
                                  KEEP_RIGHT * blockage(&program, choice->preferred));
    return velocity_program_solve(&program, target);
}
