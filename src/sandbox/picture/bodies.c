// The bodies themselves, with their shadows.
#include "game/scene/bodies.h"

#include "collide/collider.h"
#include "sandbox/picture/picture.h"
#include "view/things/craft_look.h"
#include "view/things/object_look.h"

enum { FEW_ENOUGH_FOR_SHADOWS = 150 };

#define SHADOW_REACH 25.0F // m
#define FLOOR_WIDTH 8.0F   // m each way, from which a static box is ruled in metres

static bool is_floor(const SceneBody *body) {
    return body->properties.is_static && body->shape.kind == SCENE_BOX &&
           min_float(body->shape.size.x, body->shape.size.z) >= FLOOR_WIDTH;
}

// Each island has a colour of its own while it is awake, and is dim when it sleeps.
static Colour island_colour(const SceneWorld *world, int body) {
    PhysicsBodyState state;
    physics_body_state(world->engine->world, scene_world_handle(world, body), &state);
    float hue = 2.4F * (float)state.island; // The golden angle keeps neighbours apart.
    Colour colour = {0.62F + 0.38F * cosf(hue), 0.62F + 0.38F * cosf(hue - 2.1F),
                     0.62F + 0.38F * cosf(hue + 2.1F), 1};
    return state.awake ? colour : colour_lerp(colour, colour_from_hex(0x5a6a9e), 0.8F);
}

static Instance dress(const Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    const SceneBody *description = &world->scene.bodies.items[body];
    Instance instance = instance_at(picture_pose(sandbox, body), picture_colour(world, body));
    if (is_floor(description)) {
        bool has_navmesh = world->navigation != NULL && picture_shows(sandbox, SIGHT_NAVMESH);
        instance.surface = has_navmesh ? SURFACE_PLAIN : SURFACE_GRID;
        instance.tint = description->colour.a > 0 ? instance.tint : colour_from_hex(0x27335c);
        instance.accent = colour_lerp(instance.tint, colour_from_hex(0x9db8ff), 0.5F);
    } else if (!scene_world_moves(world, body) && !description->properties.is_static) {
        instance.tint = colour_lerp(instance.tint, colour_from_hex(0xcfe8ff), 0.75F); // Frozen.
    } else if (scene_world_moves(world, body) && picture_shows(sandbox, SIGHT_ISLANDS)) {
        instance.tint = island_colour(world, body);
    }
    if (body == sandbox->session.selected) {
        instance.glow = is_floor(description) ? 0.04F : 0.22F;
    }
    return instance;
}

// Where there is no shadow map, a dark spot straight below shows how high a body is.
static void draw_shadow(const Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    PhysicsRay down = {picture_centre_of_mass(sandbox, body), vec3_negate(VEC3_UP), SHADOW_REACH};
    PhysicsFilter below = {.mask = LAYER_GROUND, .ignore = scene_world_handle(world, body)};
    PhysicsHit hit;
    if (!physics_cast_ray(world->engine->world, down, below, &hit) ||
        scene_world_moves(world, scene_body_of_handle(world, hit.body))) {
        return;
    }
    Vec3 size =
        aabb_size(collider_bounds(world->colliders.items[body], picture_pose(sandbox, body)));
    Vec3 along_x = vec3_unit(vec3_on_plane(VEC3_RIGHT, hit.normal));
    Glow shadow = {
        {0, 0, 0, 0.55F * ramp(hit.distance, SHADOW_REACH, 0)}, .opacity = 1, .hardness = 0.4F};
    renderer_patch(sandbox->renderer, vec3_add_scaled(hit.point, hit.normal, 0.01F),
                   vec3_scale(along_x, 0.8F * size.x),
                   vec3_scale(vec3_cross(hit.normal, along_x), 0.8F * size.z), shadow);
}

static void draw_solid(Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    Instance instance = dress(sandbox, body);
    const Mesh *mesh = figures_mesh(&sandbox->figures, world, body, &instance.scale);
    if (mesh == sandbox->figures.box && scene_world_moves(world, body)) {
        mesh = sandbox->figures.block;
    }
    renderer_draw(sandbox->renderer, mesh, &instance);
    if (renderer_quality(sandbox->renderer) == QUALITY_LOW && scene_world_moves(world, body) &&
        world->bodies.count <= FEW_ENOUGH_FOR_SHADOWS) {
        draw_shadow(sandbox, body);
    }
}

// Only its edges show.
static void draw_glass(Sandbox *sandbox, int body) {
    DebugLines *lines = &sandbox->figures.lines;
    Colour colour =
        body == sandbox->session.selected
            ? THEME_TEXT
            : colour_lerp(picture_colour(sandbox_world(sandbox), body), THEME_TEXT, 0.3F);
    lines->count = 0;
    collider_draw(sandbox_world(sandbox)->colliders.items[body], picture_pose(sandbox, body),
                  colour, lines);
    renderer_lines(sandbox->renderer, lines);
}

static void draw_craft(Sandbox *sandbox, int body, const Craft *craft) {
    CraftFrame frame = sandbox->figures.frame.craft.items[craft->id];
    Transform pose = picture_pose(sandbox, body);
    frame.ground_point =
        vec3_add(frame.ground_point,
                 vec3_on_plane(vec3_sub(pose.position, frame.ground_point), frame.ground_normal));
    frame.pose = pose;
    const SceneWorld *world = sandbox_world(sandbox);
    CraftLook look = craft_look(sandbox->art, craft->id, craft->variant, (float)world->state.time);
    look.livery.body = picture_colour(world, body);
    craft_look_draw(sandbox->renderer, &look, &frame);
}

void picture_bodies(Sandbox *sandbox) {
    const SceneWorld *world = sandbox_world(sandbox);
    GameFrame *frame = &sandbox->figures.frame;
    frame->craft.count = frame->objects.count = frame->events.count = 0;
    engine_capture(world->engine, frame);
    for (int i = 0; i < frame->objects.count; i++) {
        object_look_draw(sandbox->renderer, sandbox->art, &frame->objects.items[i],
                         (float)world->state.time);
    }
    for (int i = 0; i < world->bodies.count; i++) {
        const Craft *craft = scene_body_craft(world, i);
        if (craft != NULL) {
            draw_craft(sandbox, i, craft);
        } else if (scene_world_has(world, i)) {
            (world->scene.bodies.items[i].is_glass ? draw_glass : draw_solid)(sandbox, i);
        }
    }
}
