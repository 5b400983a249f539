#include "sandbox/picture/picture.h"

#include "physics/debug.h"

static const unsigned PALETTE[] = {0xff9433, 0x38d9f0, 0xff6fae, 0x7be070,
                                   0xffd640, 0xa58bff, 0xff6b5e, 0x5aa0ff};

Transform picture_pose(const Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    Transform now = physics_body_pose(world->engine->world, scene_world_handle(world, body));
    return transform_lerp(world->bodies.items[body].previous_pose, now, picture_blend(sandbox));
}

Vec3 picture_centre_of_mass(const Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    PhysicsBody handle = scene_world_handle(world, body);
    Vec3 local = transform_to_local(physics_body_pose(world->engine->world, handle),
                                    physics_body_centre_of_mass(world->engine->world, handle));
    return transform_to_world(picture_pose(sandbox, body), local);
}

Colour picture_colour(const SceneWorld *world, int body) {
    const SceneBody *description = &world->scene.bodies.items[body];
    if (description->colour.a > 0) {
        return description->colour;
    }
    return colour_from_hex(description->properties.is_static ? 0x5a6a8e
                                                             : PALETTE[body % COUNT_OF(PALETTE)]);
}

static Environment lecture_light(const Sandbox *sandbox) {
    Environment light = environment_default();
    light.toward_sun = vec3_unit((Vec3){-0.35F, 0.8F, 0.5F});
    light.light_from_above = (Colour){0.56F, 0.58F, 0.66F, 1};
    light.light_from_below = (Colour){0.36F, 0.36F, 0.44F, 1};
    light.background = light.fog = colour_from_hex(0x111936);
    light.fog_distance = 7 * sandbox->viewpoint.distance;
    light.shadow_reach = 2.5F * sandbox->viewpoint.distance;
    light.time = (float)sandbox_world(sandbox)->state.time;
    return light;
}

static void queue_physics_lines(Sandbox *sandbox) {
    const PhysicsWorld *physics = sandbox_world(sandbox)->engine->world;
    DebugLines *lines = &sandbox->figures.lines;
    Vec3 target = sandbox->viewpoint.target;
    Aabb region = aabb_grow((Aabb){target, target}, 2 * sandbox->viewpoint.distance);
    lines->count = 0;
    if (picture_shows(sandbox, SIGHT_CELLS)) {
        physics_draw_hash_cells(physics, region, lines);
    }
    renderer_lines(sandbox->renderer, lines);
    lines->count = 0;
    if (picture_shows(sandbox, SIGHT_COLLIDERS)) {
        physics_draw_colliders(physics, region, lines);
    }
    renderer_lines_on_top(sandbox->renderer, lines);
}

// How large a body looks, in canvas units.
static float apparent_radius(const Sandbox *sandbox, int body, Vec3 centre) {
    const SceneShape *shape = &sandbox_world(sandbox)->scene.bodies.items[body].shape;
    float radius = max_float(shape->radius + shape->length / 2, shape->size.y / 2);
    const Lens *lens = &sandbox->lens;
    float distance = vec3_distance(centre, lens->camera.pose.position);
    return (radius > 0 ? radius : 1) * camera_pixels_per_metre(&lens->camera, distance) / lens->scale;
}

static void mark_body(Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    bool is_selected = body == sandbox->session.selected;
    if (picture_shows(sandbox, SIGHT_NAMES)) {
        Vec3 centre = picture_centre_of_mass(sandbox, body);
        lens_label(&sandbox->lens, centre, apparent_radius(sandbox, body, centre) + TEXT_BODY,
                   THEME_TEXT, world->scene.bodies.items[body].label.name);
    }
    if (picture_shows(sandbox, SIGHT_FORCES)) {
        picture_forces(sandbox, body);
    }
    if (picture_shows(sandbox, SIGHT_VELOCITIES)) {
        picture_velocity(sandbox, body, is_selected);
    }
}

static void mark_bodies(Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    int moving = 0;
    for (int i = 0; i < world->bodies.count; i++) {
        moving += scene_world_moves(world, i);
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < world->bodies.count; i++) {
            bool is_marked = scene_world_moves(world, i) &&
                             (moving <= FEW_ENOUGH_TO_MARK || i == sandbox->session.selected);
            if (is_marked) {
                (pass == 0 ? picture_trail : mark_body)(sandbox, i);
            }
        }
    }
}

static void mark_hand(const Sandbox *sandbox) {
    const Hand *hand = &sandbox->hand;
    Vec2 held;
    Vec2 target;
    if (scene_world_has(sandbox_world(sandbox), hand->body) &&
        lens_project(&sandbox->lens, transform_to_world(picture_pose(sandbox, hand->body), hand->point), &held) &&
        lens_project(&sandbox->lens, hand->target, &target)) {
        canvas_line(sandbox->lens.canvas, held, target, 2, THEME_TEXT);
        canvas_ring(sandbox->lens.canvas, target, 7, 2, THEME_TEXT);
    }
}

static void draw_marks(Sandbox *sandbox) {
    Rect outer = canvas_clip(sandbox->lens.canvas, sandbox->lens.view);
    picture_navigation_marks(sandbox);
    mark_bodies(sandbox);
    if (picture_shows(sandbox, SIGHT_CONTACTS)) {
        picture_contacts(sandbox);
    }
    if (picture_shows(sandbox, SIGHT_IMPULSES)) {
        picture_impacts(sandbox);
    }
    if (picture_shows(sandbox, SIGHT_FORCES)) {
        picture_free_body(sandbox, sandbox->session.selected);
    }
    mark_hand(sandbox);
    canvas_clip(sandbox->lens.canvas, outer);
}

void picture_draw(Sandbox *sandbox) {
    Environment light = lecture_light(sandbox);
    figures_prepare(&sandbox->figures);
    renderer_begin(sandbox->renderer, &sandbox->lens.camera, &light);
    picture_bodies(sandbox);
    picture_links(sandbox);
    picture_navigation(sandbox);
    queue_physics_lines(sandbox);
    renderer_end(sandbox->renderer);
    draw_marks(sandbox);
}
