// Rods, springs and hinges, and whatever pulls on a particle.
#include "sandbox/picture/picture.h"

enum { COILS = 9, PIECES_PER_COIL = 8, FEW_ENOUGH_FOR_COILS = 40 };

#define STEEL colour_from_hex(0xc9d4ea)

static void draw_bar(Sandbox *sandbox, Vec3 from, Vec3 to, float thickness) {
    Vec3 along = vec3_unit_or(vec3_sub(to, from), VEC3_FORWARD);
    Transform pose = {vec3_lerp(from, to, 0.5F), quat_facing(along, vec3_perpendicular(along))};
    Instance bar = instance_at(pose, STEEL);
    bar.scale = (Vec3){thickness, thickness, vec3_distance(from, to) + thickness / 2};
    renderer_draw(sandbox->renderer, sandbox->figures.box, &bar);
}

static void draw_knob(Sandbox *sandbox, Vec3 centre, float radius, Colour colour) {
    Instance knob = instance_at((Transform){centre, QUAT_IDENTITY}, colour);
    knob.scale = (Vec3){radius, radius, radius};
    knob.glow = 0.3F;
    renderer_draw(sandbox->renderer, sandbox->figures.ball, &knob);
}

static void draw_coil(Sandbox *sandbox, Vec3 from, Vec3 to, float thickness) {
    const int pieces = COILS * PIECES_PER_COIL;
    Vec3 axis = vec3_unit_or(vec3_sub(to, from), VEC3_UP);
    Vec3 out = vec3_scale(vec3_perpendicular(axis), 5 * thickness);
    Vec3 last = from;
    for (int i = 0; i <= pieces; i++) {
        Quat turn = quat_from_axis_angle(axis, 2 * PI * (float)i / PIECES_PER_COIL);
        Vec3 on_axis = vec3_lerp(from, to, lerp(0.08F, 0.85F, (float)i / (float)pieces));
        Vec3 next = vec3_add(on_axis, quat_rotate(turn, out));
        draw_bar(sandbox, last, next, thickness);
        last = next;
    }
    draw_bar(sandbox, last, to, thickness);
}

// A point that rides on a body, moved to where that body is drawn.
static Vec3 as_drawn(const Sandbox *sandbox, int body, Vec3 point) {
    const SceneWorld *world = sandbox_world(sandbox);
    if (body == NO_BODY) {
        return point;
    }
    Transform now = physics_body_pose(world->engine->world, scene_world_handle(world, body));
    return transform_to_world(picture_pose(sandbox, body), transform_to_local(now, point));
}

static void draw_joint(Sandbox *sandbox, int index, float thickness) {
    const SceneWorld *world = sandbox_world(sandbox);
    const SceneJoint *joint = &world->scene.joints.items[index];
    PhysicsJointState now;
    if (physics_joint_state(world->engine->world, world->joints.items[index], &now) != PHYSICS_OK) {
        return;
    }
    Vec3 anchor = as_drawn(sandbox, joint->a.index, now.def.anchor_a);
    Vec3 hook = joint->type == SCENE_HINGE ? picture_centre_of_mass(sandbox, joint->b.index)
                                           : as_drawn(sandbox, joint->b.index, now.def.anchor_b);
    bool is_coil = joint->type == SCENE_SPRING && world->joints.count <= FEW_ENOUGH_FOR_COILS;
    (is_coil ? draw_coil : draw_bar)(sandbox, anchor, hook, thickness);
    draw_knob(sandbox, anchor, 2.2F * thickness, STEEL);
}

static void draw_field(Sandbox *sandbox, int body, float thickness) {
    SceneParticle particle = sandbox_world(sandbox)->scene.bodies.items[body].particle;
    if (particle.attraction > 0) {
        draw_knob(sandbox, particle.centre, 12 * thickness, THEME_GOLD);
        renderer_sprite(sandbox->renderer, particle.centre, 36 * thickness,
                        (Glow){colour_with_alpha(THEME_GOLD, 0.15F)});
    } else if (particle.stiffness > 0) {
        // The centre is where the spring is slack, so its fixed end is drawn well beyond that.
        const float slack_length = 3; // Times the first stretch.
        Vec3 start = sandbox_world(sandbox)->scene.bodies.items[body].place.position;
        Vec3 anchor =
            vec3_add_scaled(particle.centre, vec3_sub(particle.centre, start), slack_length);
        draw_coil(sandbox, anchor, picture_pose(sandbox, body).position, thickness);
        draw_knob(sandbox, anchor, 2.2F * thickness, STEEL);
    }
}

void picture_links(Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    float thickness = 0.0032F * sandbox->viewpoint.distance; // About two pixels.
    for (int i = 0; i < world->joints.count; i++) {
        draw_joint(sandbox, i, thickness);
    }
    for (int i = 0; i < world->bodies.count; i++) {
        if (scene_world_has(world, i) && world->scene.bodies.items[i].role == SCENE_PARTICLE) {
            draw_field(sandbox, i, thickness);
        }
    }
}
