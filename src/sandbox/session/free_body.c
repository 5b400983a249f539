#include "sandbox/session/free_body.h"

#include "game/craft/forces.h"
#include "game/scene/bodies.h"
#include "game/scene/forces.h"

enum { MOST_CONTACTS = 32 };

const char *cause_name(Cause cause, SceneRole role) {
    static const char *const names[CAUSE_COUNT] = {"weight", "normal", "friction", "joints",
                                                   "push",   "drag",   "hand",     "hover"};
    if (role == SCENE_PARTICLE && cause == CAUSE_HOVER) {
        return "field";
    }
    return role == SCENE_CRAFT && cause == CAUSE_PUSH ? "thrust" : names[cause];
}

static void add(FreeBody *diagram, Cause cause, Vec3 force, float factor) {
    diagram->forces[cause] = vec3_add_scaled(diagram->forces[cause], force, factor);
}

// F = J / dt
static void add_contacts(FreeBody *diagram, const SceneWorld *world, int body) {
    PhysicsContact contacts[MOST_CONTACTS];
    int count = physics_body_contacts(world->engine->world, scene_world_handle(world, body),
                                      contacts, MOST_CONTACTS);
    float rate = world->state.settings.rate;
    for (int i = 0; i < count; i++) {
        add(diagram, CAUSE_NORMAL, contacts[i].normal, contacts[i].normal_impulse * rate);
        add(diagram, CAUSE_FRICTION, contacts[i].friction_impulse, rate);
    }
}

static void add_joints_and_pushes(FreeBody *diagram, const SceneWorld *world, int body) {
    for (int i = 0; i < world->joints.count; i++) {
        const SceneJoint *joint = &world->scene.joints.items[i];
        PhysicsJointState state;
        if ((joint->a.index == body || joint->b.index == body) &&
            physics_joint_state(world->engine->world, world->joints.items[i], &state) ==
                PHYSICS_OK) {
            add(diagram, CAUSE_JOINTS, state.force, joint->b.index == body ? 1 : -1);
        }
    }
    for (int i = 0; i < world->scene.forces.count; i++) {
        const SceneForce *force = &world->scene.forces.items[i];
        if (force->body.index == body) {
            add(diagram, CAUSE_PUSH, scene_force_push(world, force).force, 1);
        }
    }
    if (world->state.grab.body == body) {
        add(diagram, CAUSE_HAND, scene_grab_push(world).force, 1);
    }
}

static Vec3 unexplained_force(const FreeBody *diagram) {
    Vec3 rest = diagram->net;
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        rest = vec3_sub(rest, diagram->forces[cause]);
    }
    return rest;
}

// What thrust and drag leave unexplained is the springs' across the ground, and the skirt's and
// the keel's friction along it.
static void add_craft(FreeBody *diagram, const Craft *craft) {
    float thrust = craft->spec.thrust * craft->obeyed.thrust +
                   (craft->obeyed.boost ? craft->spec.boost_thrust : 0);
    add(diagram, CAUSE_PUSH, thrust_force(craft->motion.pose.rotation, thrust), 1);
    add(diagram, CAUSE_DRAG, craft->motion.velocity, -craft->spec.drag * craft->motion.speed);
    Vec3 rest = unexplained_force(diagram);
    Vec3 along_ground = vec3_on_plane(rest, craft->footing.normal);
    add(diagram, CAUSE_FRICTION, along_ground, 1);
    add(diagram, CAUSE_HOVER, vec3_sub(rest, along_ground), 1);
}

FreeBody free_body_of(const SceneWorld *world, int body) {
    PhysicsBodyState state;
    if (!scene_world_moves(world, body) ||
        physics_body_state(world->engine->world, scene_world_handle(world, body), &state) !=
            PHYSICS_OK) {
        return (FreeBody){0};
    }
    const LiveBody *live = &world->bodies.items[body];
    SceneRole role = world->scene.bodies.items[body].role;
    FreeBody diagram = {state.centre_of_mass,
                        role == SCENE_PARTICLE ? live->properties.mass : state.mass};
    diagram.net = vec3_scale(vec3_sub(state.velocity, live->previous_velocity),
                             diagram.mass * world->state.settings.rate);
    add(&diagram, CAUSE_WEIGHT, world->state.settings.gravity,
        diagram.mass * live->properties.gravity_scale);
    add_contacts(&diagram, world, body);
    add_joints_and_pushes(&diagram, world, body);
    if (role == SCENE_SOLID) {
        float drag = live->properties.drag + world->state.settings.drag;
        add(&diagram, CAUSE_DRAG, state.velocity,
            -(drag * vec3_length(state.velocity) + live->properties.damping * diagram.mass));
    } else if (world->state.tick > 0 && role == SCENE_CRAFT) {
        add_craft(&diagram, scene_body_craft(world, body));
    } else if (world->state.tick > 0) {
        add(&diagram, CAUSE_HOVER, unexplained_force(&diagram), 1);
    }
    if (world->state.tick == 0) { // No tick has been measured yet.
        diagram.net = vec3_sub(diagram.net, unexplained_force(&diagram));
    }
    return diagram;
}
