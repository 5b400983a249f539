#include "sandbox/picture/picture.h"

#include "hover/collide.h"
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
    light.toward_sun = vec3_unit((Vec3){0.3F, 0.85F, 0.42F});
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
    if (picture_shows(sandbox, SIGHT_COLLIDERS)) {
        physics_draw_colliders(physics, region, lines);
    }
    renderer_lines_on_top(sandbox->renderer, lines);
}

// How large a body looks, in canvas units.
static float apparent_radius(const Sandbox *sandbox, int body, Vec3 centre) {
    const SceneWorld *world = sandbox_world(sandbox);
    const Collider *collider = world->colliders.items[body];
    Vec3 size = collider != NULL ? aabb_size(collider_bounds(collider, TRANSFORM_IDENTITY))
                                 : (Vec3){CRAFT_WIDTH};
    const Lens *lens = &sandbox->lens;
    float distance = vec3_distance(centre, lens->camera.pose.position);
    return max_float(size.x, max_float(size.y, size.z)) / 2 *
           camera_pixels_per_metre(&lens->camera, distance) / lens->scale;
}

// Moves a tag up until it covers no other.
static Rect find_room(Figures *figures, Rect tag) {
    for (int i = 0; i < figures->tags.count; i++) {
        Rect shared = rect_intersection(tag, figures->tags.items[i]);
        if (shared.width > 0 && shared.height > 0) {
            tag.y = figures->tags.items[i].y - tag.height - 1;
            i = -1;
        }
    }
    ARRAY_PUSH(&figures->tags, tag);
    return tag;
}

// Above the body; or to one side, where arrows of force would run through it.
static void mark_name(Sandbox *sandbox, int body) {
    const SceneWorld *world = sandbox_world(sandbox);
    const char *name = world->scene.bodies.items[body].label.name;
    Canvas *canvas = sandbox->lens.canvas;
    Vec3 centre = picture_centre_of_mass(sandbox, body);
    Vec2 at;
    if (!picture_shows(sandbox, SIGHT_NAMES) || !lens_project(&sandbox->lens, centre, &at)) {
        return;
    }
    TextStyle style = {TEXT_SMALL, FONT_BOLD, ALIGN_CENTRE, picture_colour(world, body)};
    float width = canvas_text_width(canvas, style, name) + TEXT_SMALL;
    at.y -= apparent_radius(sandbox, body, centre) + TEXT_SMALL;
    at.x -= picture_shows(sandbox, SIGHT_FORCES) ? width / 2 + TEXT_SMALL : 0;
    if (rect_contains(rect_inset(sandbox->lens.view, -width), at)) {
        at.x = max_float(at.x, sandbox->lens.view.x + width / 2);
    }
    Rect tag = find_room(&sandbox->figures, rect_around(at, width, TEXT_LARGE));
    canvas_rect(canvas, tag, colour_with_alpha(THEME_INK, 0.7F));
    canvas_text_in(canvas, tag, style, name);
}

static void mark_arrows(Sandbox *sandbox, int body) {
    if (picture_shows(sandbox, SIGHT_FORCES)) {
        picture_forces(sandbox, body);
    }
    if (picture_shows(sandbox, SIGHT_VELOCITIES)) {
        picture_velocity(sandbox, body, body == sandbox->session.selected);
    }
}

static void mark_bodies(Sandbox *sandbox) {
    static void (*const layers[])(Sandbox *, int) = {picture_trail, mark_name, mark_arrows};
    const SceneWorld *world = sandbox_world(sandbox);
    int moving = 0;
    for (int i = 0; i < world->bodies.count; i++) {
        moving += scene_world_moves(world, i);
    }
    sandbox->figures.tags.count = 0;
    for (int layer = 0; layer < COUNT_OF(layers); layer++) {
        for (int i = 0; i < world->bodies.count; i++) {
            if (scene_world_moves(world, i) &&
                (moving <= FEW_ENOUGH_TO_MARK || i == sandbox->session.selected)) {
                layers[layer](sandbox, i);
            }
        }
    }
}

static void mark_hand(const Sandbox *sandbox) {
    const Hand *hand = &sandbox->hand;
    Vec2 held;
    Vec2 target;
    if (scene_world_has(sandbox_world(sandbox), hand->body) &&
        lens_project(&sandbox->lens,
                     transform_to_world(picture_pose(sandbox, hand->body), hand->point), &held) &&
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
