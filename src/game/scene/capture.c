// Turns a running world back into a scene.
#include "game/scene/bodies.h"
#include "game/scene/edit.h"
#include "game/scene/walkers/swarm.h"

typedef struct Capture {
    const SceneWorld *world;
    Scene scene;
    int *new_index; // Of each body, or NO_BODY.
} Capture;

// False if the body has gone, in which case the link is emptied.
static bool relink(const Capture *capture, BodyLink *link) {
    if (link->index == NO_BODY) {
        return true;
    }
    link->index = capture->new_index[link->index];
    if (link->index == NO_BODY) {
        link->name[0] = '\0';
    }
    return link->index != NO_BODY;
}

static void capture_joint(Capture *capture, int index) {
    SceneJoint joint = capture->world->scene.joints.items[index];
    PhysicsJointState now;
    if (relink(capture, &joint.a) && relink(capture, &joint.b) &&
        physics_joint_state(capture->world->engine->world, capture->world->joints.items[index],
                            &now) == PHYSICS_OK) {
        joint.anchor_a = now.def.anchor_a;
        joint.anchor_b = now.def.anchor_b;
        joint.axis = joint.type == SCENE_HINGE ? now.def.axis : joint.axis;
        joint.length = joint.type == SCENE_HINGE ? joint.length : now.def.length;
        ARRAY_PUSH(&capture->scene.joints, joint);
    }
}

static void capture_force(Capture *capture, SceneForce force) {
    float now = (float)capture->world->state.time;
    if (relink(capture, &force.body) && force.until > now) {
        force.from = max_float(force.from - now, 0);
        force.until -= now;
        ARRAY_PUSH(&capture->scene.forces, force);
    }
}

static void capture_links(Capture *capture) {
    const Scene *old = &capture->world->scene;
    relink(capture, &capture->scene.lesson.selected);
    for (int i = 0; i < old->joints.count; i++) {
        capture_joint(capture, i);
    }
    for (int i = 0; i < old->forces.count; i++) {
        capture_force(capture, old->forces.items[i]);
    }
    for (int i = 0; i < old->curves.count; i++) {
        SceneCurve curve = old->curves.items[i];
        relink(capture, &curve.against);
        if (relink(capture, &curve.body)) {
            ARRAY_PUSH(&capture->scene.curves, curve);
        }
    }
    for (int i = 0; i < old->crowds.count; i++) {
        SceneCrowd crowd = old->crowds.items[i];
        relink(capture, &crowd.quarry);
        if (swarm_has_crowd(capture->world->swarm, i)) {
            ARRAY_PUSH(&capture->scene.crowds, crowd);
        }
    }
}

Scene scene_world_capture(const SceneWorld *world) {
    Capture capture = {world, scene_copy(&world->scene), NEW(int, world->bodies.count)};
    Scene *scene = &capture.scene;
    scene->settings = world->state.settings;
    scene->route = world->state.route;
    scene->bodies.count = scene->tweaks.count = scene->joints.count = 0;
    scene->forces.count = scene->curves.count = scene->crowds.count = 0;
    for (int i = 0; i < world->bodies.count; i++) {
        PhysicsBody handle = scene_world_handle(world, i);
        Vec3 reach = vec3_abs(physics_body_pose(world->engine->world, handle).position);
        bool is_kept = scene_world_has(world, i) &&
                       max_float(reach.x, max_float(reach.y, reach.z)) <= SCENE_REACH;
        capture.new_index[i] = is_kept ? scene->bodies.count : NO_BODY;
        if (is_kept) {
            ARRAY_PUSH(&scene->bodies, scene_body_capture(world, i, scene));
        }
    }
    capture_links(&capture);
    free(capture.new_index);
    return capture.scene;
}
