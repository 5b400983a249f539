#include "game/scene/forces.h"

#include "physics/integrators.h"

#define GRAB_RATE 14.0F         // rad/s: the natural frequency of the hand's spring
#define GRAB_STRENGTH 400.0F    // m/s^2 at most
#define GRAB_SPIN_DAMPING 4.0F  // 1/s
#define MOST_TURN_PER_TICK 0.3F // rad of the spring's cycle; any stiffer, and it would be unstable.
#define NEAREST_APPROACH 1e-3F  // m to a planet's centre

Push scene_force_push(const SceneWorld *world, const SceneForce *force) {
    PhysicsBodyState body;
    if (!scene_world_has_reached(world, force->from) ||
        scene_world_has_reached(world, force->until) ||
        physics_body_state(world->engine->world, scene_world_handle(world, force->body.index),
                           &body) != PHYSICS_OK) {
        return (Push){0};
    }
    Quat axes = force->axes == SCENE_BODY_AXES ? body.pose.rotation : QUAT_IDENTITY;
    return (Push){quat_rotate(axes, force->force),
                  vec3_add(body.centre_of_mass, quat_rotate(body.pose.rotation, force->offset)),
                  quat_rotate(axes, force->torque)};
}

// A critically damped spring that also carries the weight: F = m (w^2 x - 2 w v - g).
Push scene_grab_push(const SceneWorld *world) {
    const PhysicsWorld *physics = world->engine->world;
    Grab grab = world->state.grab;
    PhysicsBody handle = scene_world_handle(world, grab.body);
    PhysicsBodyState body;
    if (physics_body_state(physics, handle, &body) != PHYSICS_OK) {
        return (Push){0};
    }
    float tick_rate = world->state.settings.rate;
    float rate = min_float(GRAB_RATE, MOST_TURN_PER_TICK * tick_rate);
    Vec3 point = transform_to_world(body.pose, grab.point);
    Vec3 pull = vec3_scale(vec3_sub(grab.target, point), square(rate));
    pull = vec3_limit(vec3_add_scaled(pull, body.velocity, -2 * rate), GRAB_STRENGTH);
    // It acts at the centre of mass, so that a body can be set down just as it was picked up.
    return (Push){vec3_scale(vec3_sub(pull, world->state.settings.gravity), body.mass),
                  body.centre_of_mass,
                  vec3_scale(body.angular_momentum, -min_float(GRAB_SPIN_DAMPING, tick_rate))};
}

static void apply(SceneWorld *world, int body, Push push) {
    PhysicsBody handle = scene_world_handle(world, body);
    physics_apply_force_at(world->engine->world, handle, push.force, push.point);
    physics_apply_torque(world->engine->world, handle, push.torque);
}

void scene_forces_apply(SceneWorld *world) {
    for (int i = 0; i < world->scene.forces.count; i++) {
        const SceneForce *force = &world->scene.forces.items[i];
        apply(world, force->body.index, scene_force_push(world, force));
    }
    apply(world, world->state.grab.body, scene_grab_push(world));
}

typedef struct CentralField {
    SceneParticle particle;
    Vec3 gravity; // m/s^2
} CentralField;

// a = g - k r - G M r / |r|^3
static Vec3 central_acceleration(Particle particle, const void *context) {
    const CentralField *field = context;
    Vec3 outward = vec3_sub(particle.position, field->particle.centre);
    float distance = max_float(vec3_length(outward), NEAREST_APPROACH);
    float planet = field->particle.attraction / (distance * distance * distance);
    return vec3_add_scaled(field->gravity, outward, -(field->particle.stiffness + planet));
}

// U / m = k r^2 / 2 - G M / r
float scene_particle_potential(SceneParticle particle, Vec3 position) {
    float distance = max_float(vec3_distance(position, particle.centre), NEAREST_APPROACH);
    return particle.stiffness * square(distance) / 2 - particle.attraction / distance;
}

// The physics has only carried each particle along in a straight line; this takes the step again.
void scene_particles_advance(SceneWorld *world) {
    static Integrator *const integrators[] = {
        [SCENE_EXPLICIT_EULER] = integrate_explicit_euler,
        [SCENE_SEMI_IMPLICIT_EULER] = integrate_semi_implicit_euler,
        [SCENE_VERLET] = integrate_verlet,
        [SCENE_RUNGE_KUTTA] = integrate_runge_kutta,
    };
    for (int i = 0; i < world->bodies.count; i++) {
        const SceneBody *body = &world->scene.bodies.items[i];
        if (body->role != SCENE_PARTICLE || !scene_world_moves(world, i)) {
            continue;
        }
        const LiveBody *live = &world->bodies.items[i];
        CentralField field = {body->particle, world->state.settings.gravity};
        Particle next = integrators[body->particle.integrator](
            (Particle){live->previous_pose.position, live->previous_velocity},
            (AccelerationField){central_acceleration, &field}, world->engine->time_step);
        physics_body_set_pose(world->engine->world, live->handle,
                              (Transform){next.position, QUAT_IDENTITY});
        physics_body_set_velocity(world->engine->world, live->handle, next.velocity);
    }
}
