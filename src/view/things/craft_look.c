#include "view/things/craft_look.h"

#define IDLE_BURN 0.3F
#define FLAME_LENGTH 1.25F  // m for each unit of burn
#define FLAME_RANGE 160.0F  // m; farther off, a flame is only its glow.
#define GROUND_LIFT 0.1F    // m; keeps a shadow clear of the road that it lies on.
#define SHADOW_HEIGHT 9.0F  // m above the ground at which a shadow has faded away
#define SHIELD_WARNING 1.2F // s before its end at which a shield starts to flicker

static const Vec3 SHIELD_RADII = {1.75F, 1.1F, 2.7F}; // m
static const Colour SHIELD_COLOUR = {0.35F, 0.85F, 1, 0.9F};
static const Colour BOOST_COLOUR = {1, 0.72F, 0.35F, 1};

CraftLook craft_look(const Art *art, int craft, int variant, float time) {
    return (CraftLook){.art = art_for_craft(art, craft, variant),
                       .ball = art->ball,
                       .livery = livery_of(craft),
                       .time = time};
}

float craft_burn(const CraftFrame *craft) {
    return craft->hull > 0 ? lerp(IDLE_BURN, 1, craft->command.thrust) + craft->surge : 0;
}

static void draw_hull(Renderer *renderer, const CraftLook *look, const CraftFrame *craft) {
    Instance hull = instance_at(craft->pose, look->livery.body);
    hull.accent = look->livery.stripe;
    hull.surface = SURFACE_HULL;
    hull.wear = 1 - craft->hull;
    hull.glow = look->flash;
    renderer_draw(renderer, look->art->mesh, &hull);
}

// A coloured tongue with a white heart.
static void draw_tongue(Renderer *renderer, Vec3 mouth, Vec3 reach, float radius, Colour colour) {
    for (int layer = 0; layer < 2; layer++) {
        float size = layer == 0 ? 1 : 0.55F;
        Colour light = layer == 0 ? colour : WHITE;
        RibbonPoint points[] = {{mouth, 1.7F * radius * size, light},
                                {vec3_add_scaled(mouth, reach, 0.3F * size), 1.9F * radius * size,
                                 colour_with_alpha(light, 0.8F)},
                                {vec3_add_scaled(mouth, reach, size), 0.4F * radius * size,
                                 colour_with_alpha(light, 0)}};
        renderer_ribbon(renderer, points, COUNT_OF(points));
    }
}

static void draw_flames(Renderer *renderer, const CraftLook *look, const CraftFrame *craft) {
    Vec3 back = quat_rotate(craft->pose.rotation, (Vec3){0, 0, 1});
    float distance = vec3_distance(craft->pose.position, renderer_camera(renderer)->pose.position);
    Colour colour = colour_lerp(look->livery.flame, BOOST_COLOUR, 0.7F * craft->surge);
    for (int i = 0; i < look->art->nozzle_count; i++) {
        Nozzle nozzle = look->art->nozzles[i];
        float burn = craft_burn(craft) * (1 + 0.08F * sinf(67 * look->time + 2 * (float)i));
        Vec3 mouth = transform_to_world(craft->pose, nozzle.position);
        float halo = nozzle.radius * (2.2F + 1.4F * burn) + 0.004F * distance;
        renderer_sprite(renderer, vec3_add_scaled(mouth, back, 0.3F), halo,
                        (Glow){colour_with_alpha(colour, min_float(burn, 1))});
        if (distance < FLAME_RANGE) {
            draw_tongue(renderer, mouth, vec3_scale(back, FLAME_LENGTH * burn), nozzle.radius,
                        colour);
        }
    }
}

static void draw_brake_lights(Renderer *renderer, const CraftFrame *craft) {
    const Colour red = {1, 0.12F, 0.08F, 1};
    const bool air_brakes[] = {craft->command.left_air_brake, craft->command.right_air_brake};
    for (int side = 0; side < 2; side++) {
        Vec3 lamp = transform_to_world(craft->pose, (Vec3){side == 0 ? -1 : 1, 0, 1.8F});
        float strength = air_brakes[side] ? 1 : craft->command.brake;
        renderer_sprite(renderer, lamp, 0.45F,
                        (Glow){colour_with_alpha(red, strength), .hardness = 0.3F});
    }
}

// A soft dark oval on the ground, and within it the light of the hover field.
static void draw_shadow(Renderer *renderer, const CraftLook *look, const CraftFrame *craft) {
    Vec3 up = craft->ground_normal;
    Vec3 nose = vec3_unit(vec3_on_plane(quat_rotate(craft->pose.rotation, VEC3_FORWARD), up));
    Vec3 side = vec3_cross(nose, up);
    Vec3 centre = vec3_add_scaled(craft->ground_point, up, GROUND_LIFT);
    float strength = ramp(vec3_distance(craft->pose.position, centre), SHADOW_HEIGHT, 0);

    // The high quality casts a true shadow too, but not in a tunnel or under a bridge.
    float darkness = renderer_quality(renderer) == QUALITY_HIGH ? 0.5F : 0.8F;
    Glow shadow = {{0, 0, 0, darkness * strength}, .opacity = 1, .hardness = 0.5F};
    renderer_patch(renderer, centre, vec3_scale(side, 1.75F), vec3_scale(nose, 2.7F), shadow);
    Glow field = {colour_with_alpha(look->livery.flame, 0.3F * strength * craft_burn(craft))};
    renderer_patch(renderer, vec3_add_scaled(centre, nose, -2), vec3_scale(side, 1.3F),
                   vec3_scale(nose, 1.7F), field);
}

static void draw_shield(Renderer *renderer, const CraftLook *look, const CraftFrame *craft) {
    Instance shield = instance_at(craft->pose, SHIELD_COLOUR);
    shield.tint.a *= craft->shield < SHIELD_WARNING ? 0.6F + 0.4F * sinf(18 * look->time) : 1;
    shield.scale = SHIELD_RADII;
    shield.surface = SURFACE_HOLOGRAM;
    renderer_draw(renderer, look->ball, &shield);
}

void craft_look_draw(Renderer *renderer, const CraftLook *look, const CraftFrame *craft) {
    draw_hull(renderer, look, craft);
    if (craft->grounded) {
        draw_shadow(renderer, look, craft);
    }
    if (craft->hull > 0) {
        draw_flames(renderer, look, craft);
        draw_brake_lights(renderer, craft);
    }
    if (craft->shield > 0) {
        draw_shield(renderer, look, craft);
    }
}

void craft_look_draw_ghost(Renderer *renderer, const CraftArt *art, Transform pose) {
    float distance = vec3_distance(pose.position, renderer_camera(renderer)->pose.position);
    Instance ghost = instance_at(pose, (Colour){0.7F, 0.9F, 1, 0.9F * ramp(distance, 2, 12)});
    ghost.surface = SURFACE_HOLOGRAM;
    renderer_draw(renderer, art->mesh, &ghost);
}
