// Incremental linear programming in the plane (Seidel, 1991): take the limits one at a time. If the
// best answer so far breaks the next one, the new best lies on that limit's edge.
#include "nav/crowd/velocity_program.h"

#include "base/memory.h"

// Edges whose directions have a smaller sine than this count as parallel.
static const float PARALLEL = 1e-5F;

// A target this many reaches away stands for "as far as possible that way".
static const float FAR_AWAY = 1e3F;

// The points  origin + t along  for t from low to high.
typedef struct Span {
    Vec2 origin, along;
    float low, high;
} Span;

static float shortfall(HalfPlane plane, Vec2 velocity) {
    return plane.least - vec2_dot(plane.normal, velocity);
}

void velocity_program_add(VelocityProgram *program, HalfPlane plane) {
    float slack = -shortfall(plane, program->reach.centre);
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

static bool clip_to_disc(Span *span, VelocityDisc disc) {
    Vec2 to_centre = vec2_sub(disc.centre, span->origin);
    float half_chord_squared = square(disc.radius) - square(vec2_cross(span->along, to_centre));
    if (half_chord_squared < 0) {
        return false;
    }
    float middle = vec2_dot(span->along, to_centre);
    span->low = max_float(span->low, middle - sqrtf(half_chord_squared));
    span->high = min_float(span->high, middle + sqrtf(half_chord_squared));
    return span->low <= span->high;
}

static bool clip_to_plane(Span *span, HalfPlane plane) {
    float gain = vec2_dot(plane.normal, span->along);
    float needed = shortfall(plane, span->origin);
    if (fabsf(gain) < PARALLEL) {
        return needed <= PARALLEL;
    }
    if (gain > 0) {
        span->low = max_float(span->low, needed / gain);
    } else {
        span->high = min_float(span->high, needed / gain);
    }
    return span->low <= span->high;
}

// The best point on the edge of one plane that the discs and all earlier planes allow.
static bool solve_on_edge(const VelocityProgram *program, int index, Vec2 target, Vec2 *best) {
    HalfPlane plane = program->planes[index];
    float scale = 1 / vec2_length(plane.normal);
    Vec2 normal = vec2_scale(plane.normal, scale);
    Span span = {vec2_scale(normal, plane.least * scale), vec2_perpendicular(normal), -INFINITY,
                 INFINITY};
    bool open = clip_to_disc(&span, program->reach) && clip_to_disc(&span, program->speed);
    for (int i = 0; open && i < index; i++) {
        open = clip_to_plane(&span, program->planes[i]);
    }
    if (open) {
        float nearest = clamp_float(vec2_dot(span.along, target), span.low, span.high);
        *best = vec2_add_scaled(span.origin, span.along, nearest);
    }
    return open;
}

// Returns how many planes, from the first, `best` keeps.
static int keep_planes(const VelocityProgram *program, Vec2 target, Vec2 *best) {
    *best = nearest_in_discs(program, target);
    for (int i = 0; i < program->count; i++) {
        if (shortfall(program->planes[i], *best) > 0 && !solve_on_edge(program, i, target, best)) {
            return i;
        }
    }
    return program->count;
}

// Goes as far into one plane as it can, while no earlier one falls short by more than it does.
static void favour_plane(const VelocityProgram *program, int firm_count, int index, Vec2 *best) {
    HalfPlane worst = program->planes[index];
    VelocityProgram fair;
    fair.reach = program->reach;
    fair.speed = program->speed;
    fair.count = firm_count;
    COPY_ITEMS(fair.planes, program->planes, firm_count);
    for (int i = firm_count; i < index; i++) {
        HalfPlane other = program->planes[i];
        Vec2 normal = vec2_sub(other.normal, worst.normal);
        if (vec2_dot(normal, normal) > square(PARALLEL)) {
            fair.planes[fair.count++] = (HalfPlane){normal, other.least - worst.least};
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
    // If even the firm planes cannot all be kept, they share the shortfall and the rest are
    // ignored.
    bool firm_kept = kept >= program->firm_count;
    int end = firm_kept ? program->count : program->firm_count;
    float worst = 0;
    for (int i = kept; i < end; i++) {
        if (shortfall(program->planes[i], best) > worst) {
            favour_plane(program, firm_kept ? program->firm_count : 0, i, &best);
            worst = shortfall(program->planes[i], best);
        }
    }
    return best;
}
