#include "game/scene/gauges.h"

#include "game/scene/scene_navmesh.h"
#include "game/scene/scene_world.h"
#include "game/scene/walkers.h"

// U = k x^2 / 2, for each spring that holds the body; with NO_BODY, for every spring.
static double spring_energy(const SceneWorld *world, int body) {
    double energy = 0;
    for (int i = 0; i < world->joints.count; i++) {
        const SceneJoint *joint = &world->scene.joints.items[i];
        bool counts = body == NO_BODY || joint->a.index == body || joint->b.index == body;
        PhysicsJointState now;
        if (joint->type == SCENE_SPRING && counts &&
            physics_joint_state(world->engine->world, world->joints.items[i], &now) == PHYSICS_OK) {
            float stretch = vec3_distance(now.def.anchor_a, now.def.anchor_b) - now.def.length;
            energy += (double)(now.def.stiffness * square(stretch) / 2);
        }
    }
    return energy;
}

static Measures measure_alone(const SceneWorld *world, int body) {
    PhysicsBodyState state;
    if (physics_body_state(world->engine->world, scene_world_handle(world, body), &state) !=
        PHYSICS_OK) {
        return (Measures){0};
    }
    const SceneBody *description = &world->scene.bodies.items[body];
    BodyProperties properties = scene_body_live(world, body)->properties;
    // U = -m g . r
    float potential =
        -properties.gravity_scale * vec3_dot(world->state.settings.gravity, state.centre_of_mass);
    if (description->role == SCENE_PARTICLE) {
        state.mass = properties.mass;
        state.kinetic_energy = state.mass * vec3_length_squared(state.velocity) / 2;
        potential += scene_particle_potential(description->particle, state.centre_of_mass);
    }
    return (Measures){.mass = (double)state.mass,
                      .centre = state.centre_of_mass,
                      .velocity = state.velocity,
                      .spin = state.spin,
                      .own_spin = quat_unrotate(state.pose.rotation, state.spin),
                      .angular_momentum = state.angular_momentum,
                      .kinetic = (double)state.kinetic_energy,
                      .potential = (double)(state.mass * potential)};
}

// The centre and the velocity are means, weighted by mass. L = sum of (I w + r x m v).
static Measures measure_together(const SceneWorld *world) {
    Measures sum = {0};
    for (int i = 0; i < world->scene.bodies.count; i++) {
        Measures one = scene_world_moves(world, i) ? measure_alone(world, i) : (Measures){0};
        if (one.mass > 0) {
            sum.mass += one.mass;
            float fraction = (float)(one.mass / sum.mass);
            Vec3 orbital = vec3_cross(one.centre, vec3_scale(one.velocity, (float)one.mass));
            sum.centre = vec3_lerp(sum.centre, one.centre, fraction);
            sum.velocity = vec3_lerp(sum.velocity, one.velocity, fraction);
            sum.angular_momentum =
                vec3_add(sum.angular_momentum, vec3_add(one.angular_momentum, orbital));
            sum.kinetic += one.kinetic;
            sum.potential += one.potential;
        }
    }
    return sum;
}

Measures scene_measure(const SceneWorld *world, int body) {
    Measures measures = body == NO_BODY ? measure_together(world) : measure_alone(world, body);
    measures.potential += spring_energy(world, body);
    return measures;
}

// ---- Dynamics

enum { MAX_CONTACTS_SUMMED = 64 };

// F = J / dt
static void measure_contacts(Dynamics *dynamics, const SceneWorld *world, int body, int against) {
    PhysicsContact contacts[MAX_CONTACTS_SUMMED];
    int count = physics_body_contacts(world->engine->world, scene_world_handle(world, body),
                                      contacts, MAX_CONTACTS_SUMMED);
    Vec3 normal = VEC3_ZERO, friction = VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        if (against == NO_BODY || scene_body_of_handle(world, contacts[i].body_a) == against) {
            normal = vec3_add_scaled(normal, contacts[i].normal, contacts[i].normal_impulse);
            friction = vec3_add(friction, contacts[i].friction_impulse);
        }
    }
    dynamics->normal = vec3_length(normal) * world->state.settings.rate;
    dynamics->friction = vec3_length(friction) * world->state.settings.rate;
}

// The first that is present, and for choice one that has a length.
static int joint_that_holds(const SceneWorld *world, int body) {
    int found = NO_JOINT;
    for (int i = 0; i < world->joints.count; i++) {
        const SceneJoint *joint = &world->scene.joints.items[i];
        PhysicsJointState state;
        if ((joint->a.index == body || joint->b.index == body) &&
            scene_joint_state(world, i, &state)) {
            if (scene_joint_has_length(joint->type)) {
                return i;
            }
            found = found == NO_JOINT ? i : found;
        }
    }
    return found;
}

// At the end that holds the body, or else at the hook. A joint that has gone bears nothing.
static void measure_joint(Dynamics *dynamics, const SceneWorld *world, int body, int joint) {
    PhysicsJointState state;
    if (!scene_joint_state(world, joint, &state)) {
        return;
    }
    const SceneJoint *description = &world->scene.joints.items[joint];
    const PhysicsJointDef *def = &state.def;
    bool is_a = body != NO_BODY && description->a.index == body;
    Vec3 held = is_a ? def->anchor_a : def->anchor_b;
    Vec3 support = is_a ? def->anchor_b : def->anchor_a;
    if (description->type == SCENE_PULLEY) {
        support = is_a ? def->wheel_a : def->wheel_b;
    } else if (!scene_joint_has_length(description->type)) {
        held = physics_body_centre_of_mass(world->engine->world, is_a ? def->body_a : def->body_b);
    }
    Vec3 inward = vec3_unit_or(vec3_sub(support, held), VEC3_UP);
    float falls = description->type == SCENE_PULLEY && !is_a ? def->ratio : 1;
    dynamics->tension = vec3_dot(is_a ? state.reaction : state.force, inward) / falls;
    dynamics->swing = trig_atan2(-inward.x, inward.y);
}

// L = R I R^T w
static Vec3 angular_momentum_of(const Vec3 *inertia, Quat rotation, Vec3 spin) {
    Vec3 own = quat_unrotate(rotation, spin);
    return quat_rotate(rotation, (Vec3){vec3_dot(inertia[0], own), vec3_dot(inertia[1], own),
                                        vec3_dot(inertia[2], own)});
}

// a = dv/dt, and torque = dL/dt.
static void measure_rates(Dynamics *dynamics, const SceneWorld *world, int body) {
    PhysicsBodyState state;
    physics_body_state(world->engine->world, scene_world_handle(world, body), &state);
    const LiveBody *live = scene_body_live(world, body);
    float rate = world->state.settings.rate;
    Vec3 gained = vec3_sub(
        angular_momentum_of(state.inertia, state.pose.rotation, state.spin),
        angular_momentum_of(state.inertia, live->previous_pose.rotation, live->previous_spin));
    dynamics->acceleration = vec3_scale(vec3_sub(state.velocity, live->previous_velocity), rate);
    dynamics->torque = vec3_scale(gained, rate);
    Quat turn = state.pose.rotation;
    Vec3 up = quat_rotate(turn, VEC3_UP);
    dynamics->angle = remainderf(2 * trig_atan2(turn.z, turn.w), 2 * PI);
    dynamics->tilt = trig_atan2(vec3_length(vec3_on_plane(up, VEC3_UP)), up.y);
}

Dynamics scene_measure_dynamics(const SceneWorld *world, int body, int against, int joint) {
    const Vec3 unknown = {NAN, NAN, NAN};
    Dynamics dynamics = {unknown, unknown, NAN, NAN, NAN, NAN, NAN, 0};
    if (scene_world_moves(world, body)) {
        measure_rates(&dynamics, world, body);
    }
    if (scene_world_has(world, body)) {
        measure_contacts(&dynamics, world, body, against);
        joint = joint != NO_JOINT ? joint : joint_that_holds(world, body);
    }
    measure_joint(&dynamics, world, body, joint);
    if (world->engine->tick == 0) {
        dynamics.acceleration = dynamics.torque = unknown;
        dynamics.normal = dynamics.friction = dynamics.tension = NAN;
    }
    return dynamics;
}

// ---- Curves

static void note_dynamics(double *now, Dynamics dynamics) {
    quantities_note_vector(&now[QUANTITY_AX], dynamics.acceleration);
    now[QUANTITY_ACCELERATION] = (double)vec3_length(dynamics.acceleration);
    now[QUANTITY_ANGLE] = (double)dynamics.angle;
    now[QUANTITY_SWING] = (double)dynamics.swing;
    now[QUANTITY_TILT] = (double)dynamics.tilt;
    now[QUANTITY_TORQUE] = (double)vec3_length(dynamics.torque);
    now[QUANTITY_NORMAL] = (double)dynamics.normal;
    now[QUANTITY_FRICTION_FORCE] = (double)dynamics.friction;
    now[QUANTITY_TENSION] = (double)dynamics.tension;
}

static void note_motion(double *now, Measures measures) {
    quantities_note_vector(&now[QUANTITY_X], measures.centre);
    quantities_note_vector(&now[QUANTITY_VX], measures.velocity);
    quantities_note_vector(&now[QUANTITY_WX], measures.spin);
    quantities_note_vector(&now[QUANTITY_OWN_WX], measures.own_spin);
    now[QUANTITY_MASS] = measures.mass;
    now[QUANTITY_SPEED] = (double)vec3_length(measures.velocity);
    now[QUANTITY_KINETIC] = measures.kinetic;
    now[QUANTITY_POTENTIAL] = measures.potential;
    now[QUANTITY_ENERGY] = measures.kinetic + measures.potential;
    now[QUANTITY_MOMENTUM] = measures.mass * now[QUANTITY_SPEED];
    now[QUANTITY_ANGULAR_MOMENTUM] = (double)vec3_length(measures.angular_momentum);
}

static float static_friction_of(BodyProperties properties) {
    return max_float(properties.friction, properties.static_friction);
}

// A pair's friction is the geometric mean of the two, and its restitution the larger.
static void note_solid(double *now, const SceneWorld *world, const SceneCurve *curve) {
    BodyProperties own = scene_body_live(world, curve->body.index)->properties;
    bool has_other = scene_world_has(world, curve->against.index);
    BodyProperties other =
        has_other ? scene_body_live(world, curve->against.index)->properties : own;
    now[QUANTITY_OTHER_MASS] = (double)other.mass;
    now[QUANTITY_FRICTION] = sqrt((double)(own.friction * other.friction));
    now[QUANTITY_STATIC_FRICTION] =
        sqrt((double)(static_friction_of(own) * static_friction_of(other)));
    now[QUANTITY_RESTITUTION] = (double)max_float(own.restitution, other.restitution);
    now[QUANTITY_DRAG] = (double)(own.drag + world->state.settings.drag);
    Vec3 push = VEC3_ZERO;
    for (int i = 0; i < world->scene.forces.count; i++) {
        const SceneForce *force = &world->scene.forces.items[i];
        if (force->body.index == curve->body.index) {
            push = vec3_add(push, scene_applied_force(world, force).force);
        }
    }
    now[QUANTITY_PUSH] = (double)vec3_length(push);
}

static void note_craft(double *now, const Craft *craft) {
    now[QUANTITY_FRICTION] = now[QUANTITY_STATIC_FRICTION] = (double)craft->spec.skirt_friction;
    now[QUANTITY_DRAG] = (double)craft->spec.drag;
    now[QUANTITY_PUSH] = (double)(craft->spec.thrust * craft->command.thrust);
    now[QUANTITY_SPRING_RATE] = (double)craft->spec.spring_rate;
    now[QUANTITY_SPRING_DAMPING] = (double)craft->spec.spring_damping;
}

// One that has gone bears nothing, and is nowhere.
static void note_joint(double *now, const SceneWorld *world, int joint) {
    PhysicsJointState state = {.def.position = NAN};
    if (scene_joint_state(world, joint, &state) &&
        scene_joint_has_length(world->scene.joints.items[joint].type)) {
        state.def.position = state.def.type == PHYSICS_PULLEY
                                 ? vec3_distance(state.def.anchor_b, state.def.wheel_b)
                                 : vec3_distance(state.def.anchor_b, state.def.anchor_a);
    }
    // No step has measured a load at the start.
    double unknown = world->engine->tick == 0 && joint != NO_JOINT ? (double)NAN : 0;
    now[QUANTITY_JOINT_FORCE] = unknown + (double)vec3_length(state.force);
    now[QUANTITY_JOINT_TORQUE] = unknown + (double)vec3_length(state.torque);
    now[QUANTITY_JOINT_POSITION] = (double)state.def.position;
}

static void note_world(double *now, const SceneWorld *world) {
    PhysicsCounts counts = physics_counts(world->engine->world);
    now[QUANTITY_TIME] = world->state.time;
    now[QUANTITY_TIME_STEP] = 1 / (double)world->state.settings.rate;
    now[QUANTITY_GRAVITY] = (double)vec3_length(world->state.settings.gravity);
    now[QUANTITY_BODIES] = counts.bodies;
    now[QUANTITY_AWAKE] = counts.awake_bodies;
    now[QUANTITY_PAIR_TESTS] = world->engine->tick > 0 ? (double)counts.pair_tests : (double)NAN;
    now[QUANTITY_CONTACTS] = counts.contacts;
    if (world->navigation != NULL) {
        now[QUANTITY_PATH_LENGTH] = (double)world->navigation->route_length;
        now[QUANTITY_ARRIVED] = swarm_count(world->swarm, WALKER_ARRIVED);
        now[QUANTITY_CHASING] = swarm_count(world->swarm, WALKER_CHASING);
    }
}

CurveReading gauges_read(Gauges *gauges, const SceneWorld *world, int curve) {
    const SceneCurve *description = &world->scene.curves.items[curve];
    Gauge *gauge = &gauges->items[curve];
    double *now = gauge->quantities.now;
    int body = description->body.index;
    if (body != NO_BODY && !scene_world_has(world, body)) {
        return (CurveReading){NAN, NAN, NAN};
    }
    note_world(now, world);
    note_joint(now, world, description->joint.index);
    note_motion(now, scene_measure(world, body));
    note_dynamics(now, scene_measure_dynamics(world, body, description->against.index,
                                              description->joint.index));
    for (int i = 0; i < world->scene.sliders.count; i++) {
        gauge->quantities.sliders[i] = (double)world->state.sliders[i];
    }
    if (scene_body_craft(world, body) != NULL) {
        note_craft(now, scene_body_craft(world, body));
    } else if (body != NO_BODY) {
        note_solid(now, world, description);
    }
    if (world->engine->tick == 0) {
        COPY_ITEMS(gauge->quantities.start, now, QUANTITY_COUNT);
    }
    CurveReading reading = {
        (float)formula_value(gauge->measure), (float)formula_value(gauge->theory),
        (float)(gauge->across != NULL ? formula_value(gauge->across) : world->state.time)};
    gauge->worst_error = fmaxf(gauge->worst_error, fabsf(reading.measured - reading.theory));
    return reading;
}

Gauges gauges_create(const Scene *scene) {
    Gauges gauges = {NEW(Gauge, scene->curves.count), scene->curves.count};
    for (int i = 0; i < gauges.count; i++) {
        const SceneCurve *curve = &scene->curves.items[i];
        Gauge *gauge = &gauges.items[i];
        FormulaFault ignored; // The reader has checked them.
        FormulaScope scope = {FORMULA_OF_CURVE, scene, &gauge->quantities, curve->where};
        gauge->measure = formula_create(curve->measure, scope, &ignored);
        gauge->theory = formula_create(curve->theory, scope, &ignored);
        gauge->across = formula_create(curve->across, scope, &ignored);
        gauge->worst_error = NAN;
    }
    return gauges;
}

void gauges_free(Gauges *gauges) {
    for (int i = 0; i < gauges->count; i++) {
        formula_destroy(gauges->items[i].measure);
        formula_destroy(gauges->items[i].theory);
        formula_destroy(gauges->items[i].across);
    }
    free(gauges->items);
    *gauges = (Gauges){0};
}
