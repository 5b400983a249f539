#include "game/craft_dynamics.h"
#include "game/engine.h"

enum { FRONT_LEFT, FRONT_RIGHT, BACK_LEFT, BACK_RIGHT, CORNERS };

// m, in the hull's frame
static const Vec3 MOUNTS[CORNERS] = {
    [FRONT_LEFT] = {-0.8F, 0, -1.4F},
    [FRONT_RIGHT] = {0.8F, 0, -1.4F},
    [BACK_LEFT] = {-0.8F, 0, 1.4F},
    [BACK_RIGHT] = {0.8F, 0, 1.4F},
};

#define LEAN_SLOPE 0.2F // The hull rolls into a turn by this tangent: 11 degrees at full lock.
#define MAX_TURN_PER_TICK 0.2F // rad of a spring's cycle; any stiffer, and it would be unstable.

typedef struct Probe {
    Vec3 mount; // m, in the world
    bool found;
    PhysicsHit ground;
} Probe;

// F = m (g + w^2 (h0 - h) - 2 z w dh/dt)
float hover_spring_force(HoverSpring spring, float height, float climb_rate) {
    float stiffness = square(spring.natural_rate);
    float damping = 2 * spring.damping_ratio * spring.natural_rate;
    float lift = spring.gravity + stiffness * (spring.rest_height - height) - damping * climb_rate;
    return spring.mass * max_float(lift, -HOVER_PULL);
}

static Probe probe_ground(const GameEngine *engine, const Craft *craft, int corner) {
    Probe probe = {.mount = transform_to_world(craft->motion.pose, MOUNTS[corner])};
    PhysicsRay down = {probe.mount, vec3_negate(craft->motion.up), HOVER_REACH};
    PhysicsFilter ground = {.mask = LAYER_GROUND};
    probe.found = physics_cast_ray(engine->world, down, ground, &probe.ground);
    return probe;
}

// The plane through all four feet rides over the facets of a mesh, whose own normals would jolt
// the dampers at each edge.
static Vec3 normal_across_feet(const Probe *probes) {
    Vec3 one_diagonal = vec3_sub(probes[FRONT_RIGHT].ground.point, probes[BACK_LEFT].ground.point);
    Vec3 other_diagonal =
        vec3_sub(probes[FRONT_LEFT].ground.point, probes[BACK_RIGHT].ground.point);
    return vec3_cross(one_diagonal, other_diagonal);
}

static Footing footing_from(const Probe *probes, const CraftMotion *motion) {
    Vec3 point_sum = VEC3_ZERO;
    Vec3 normal_sum = VEC3_ZERO;
    int found = 0;
    for (int i = 0; i < CORNERS; i++) {
        if (probes[i].found) {
            point_sum = vec3_add(point_sum, probes[i].ground.point);
            normal_sum = vec3_add(normal_sum, probes[i].ground.normal);
            found++;
        }
    }
    Vec3 normal = found == CORNERS ? normal_across_feet(probes) : normal_sum;
    return (Footing){.contact = (float)found / CORNERS,
                     .point = vec3_scale(point_sum, 1 / (float)max_int(found, 1)),
                     .normal = vec3_unit_or(normal, motion->up)};
}

// The springs on the inner side of a turn rest lower, which leans the hull into it.
static HoverSpring spring_at(const GameEngine *engine, const Craft *craft, int corner) {
    const CraftSpec *spec = &craft->spec;
    return (HoverSpring){
        .mass = spec->mass / CORNERS,
        .gravity = -vec3_dot(engine->gravity, craft->footing.normal),
        .rest_height = spec->ride_height - LEAN_SLOPE * craft->obeyed.steer * MOUNTS[corner].x,
        .natural_rate = min_float(spec->spring_rate, MAX_TURN_PER_TICK / engine->time_step),
        .damping_ratio = spec->spring_damping};
}

// The ground takes the opposite force, which matters when it is a loose body.
static void push_off_ground(GameEngine *engine, const Craft *craft, int corner,
                            const Probe *probe) {
    Vec3 normal = craft->footing.normal;
    Vec3 velocity = physics_body_velocity_at(engine->world, craft->body, probe->mount);
    float lift = hover_spring_force(spring_at(engine, craft, corner), probe->ground.distance,
                                    vec3_dot(velocity, normal));
    physics_apply_force_at(engine->world, craft->body, vec3_scale(normal, lift), probe->mount);
    physics_apply_force_at(engine->world, probe->ground.body, vec3_scale(normal, -lift),
                           probe->ground.point);
}

void hover_update(GameEngine *engine, Craft *craft) {
    Probe probes[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        probes[i] = probe_ground(engine, craft, i);
    }
    craft->footing = footing_from(probes, &craft->motion);
    for (int i = 0; i < CORNERS; i++) {
        if (probes[i].found) {
            push_off_ground(engine, craft, i, &probes[i]);
        }
    }
}
