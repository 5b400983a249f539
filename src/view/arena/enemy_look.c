#include "view/arena/enemy_look.h"

#include "view/arena/colours.h"

static const unsigned ARMOUR_COLOURS[ENEMY_KINDS] = {
    [ENEMY_HEAVY] = 0xa8927c, [ENEMY_HUNTER] = 0x9a86b8, [ENEMY_DRONE] = 0xc4c8d4};

static const float FOLDED_WINGS = 0.55F; // A landed hunter's span, against its span in the air.
static const float BOB = 0.12F;          // m
static const float DETAIL_RANGE = 90;    // m within which an enemy has its shadow and wear
static const float SCORCHING = 0.7F;     // The wear that debris shows.
static const float SHRINKING = 0.9F;     // The share of its life after which debris shrinks away.

static int kind_of(const ObjectFrame *object) {
    return min_int(object->variant & MARK_KIND, ENEMY_KINDS - 1);
}

// Light gathers at the muzzle inside a closing ring: when the ring meets it, the shot comes.
static void draw_wind_up(Renderer *renderer, const ObjectFrame *enemy, float radius) {
    Vec3 muzzle = transform_to_world(enemy->pose, (Vec3){0, 0, -1.1F * radius});
    float size = sqrtf(radius);
    renderer_sprite(renderer, muzzle, size * (0.5F + 1.1F * enemy->pulse),
                    (Glow){colour_lerp(ALERT_ENEMY_COLOUR, WHITE, square(enemy->pulse))});
    renderer_sprite(renderer, muzzle, size * lerp(2.8F, 0.6F, enemy->pulse),
                    (Glow){colour_with_alpha(ALERT_ENEMY_COLOUR, 0.3F + 0.7F * enemy->pulse),
                           .hardness = 0.6F, .hollow = 0.85F});
}

// A pool of its own light. Under a diving hunter it is the warning that a player can see.
static void draw_ground_light(Renderer *renderer, const ObjectFrame *enemy, float radius,
                              Colour light) {
    Vec3 below = {enemy->pose.position.x, 0.06F, enemy->pose.position.z};
    bool diving = (enemy->variant & MARK_AIRBORNE) && (enemy->variant & MARK_ALERT);
    float reach = (diving ? 3 : 1.5F) * radius;
    renderer_patch(
        renderer, below, (Vec3){reach, 0, 0}, (Vec3){0, 0, reach},
        (Glow){colour_with_alpha(light, diving ? 0.9F : 0.35F), .hollow = diving ? 0.75F : 0});
}

static void draw_wake(Renderer *renderer, const ObjectFrame *enemy, float radius, Colour light) {
    const float wake_time = 0.3F; // s of its flight that the streak covers
    Vec3 tail = transform_to_world(enemy->pose, (Vec3){0, 0, radius});
    RibbonPoint streak[] = {
        {tail, 0.25F * radius, colour_with_alpha(light, 0.8F)},
        {vec3_add_scaled(tail, enemy->velocity, -wake_time), 0.05F, colour_with_alpha(light, 0)}};
    renderer_ribbon(renderer, streak, COUNT_OF(streak));
}

void enemy_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *enemy,
                     float time) {
    int kind = kind_of(enemy);
    float radius = enemy->size.x / 2;
    bool near = vec3_distance(enemy->pose.position, renderer_camera(renderer)->pose.position) <
                DETAIL_RANGE;
    Colour light = enemy->variant & MARK_ALERT ? ALERT_ENEMY_COLOUR : CALM_ENEMY_COLOUR;
    Instance body = {enemy->pose,
                     {radius, radius, radius},
                     colour_from_hex(ARMOUR_COLOURS[kind]),
                     light,
                     .glow = enemy->variant & MARK_STRUCK ? 1.3F : 0,
                     .wear = enemy->wear,
                     .surface = near && enemy->wear > 0 ? SURFACE_HULL : SURFACE_PLAIN};
    body.pose.position.y += BOB * sinf(3 * time + (float)enemy->id.index);
    if (kind == ENEMY_HUNTER && !(enemy->variant & MARK_AIRBORNE)) {
        body.scale.x *= FOLDED_WINGS;
    }
    renderer_draw(renderer, models->bodies[kind], &body);
    if (enemy->variant & MARK_LEADER) {
        renderer_draw(renderer, models->crest, &body);
    }
    if (near) {
        draw_ground_light(renderer, enemy, radius, light);
    }
    if (kind != ENEMY_HEAVY) {
        draw_wake(renderer, enemy, radius, light);
    }
    if (enemy->pulse > 0) {
        draw_wind_up(renderer, enemy, radius);
    }
}

// Its `wear` is the share of its life that has gone: its lights die, and at last it shrinks away.
void debris_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *piece) {
    float left = max_float(ramp(piece->wear, 1, SHRINKING), 0.01F);
    Instance instance = {piece->pose,
                         vec3_scale(piece->size, left),
                         colour_scale(colour_from_hex(ARMOUR_COLOURS[kind_of(piece)]), 0.8F),
                         colour_scale(CALM_ENEMY_COLOUR, square(1 - piece->wear)),
                         .wear = SCORCHING,
                         .surface = SURFACE_HULL};
    renderer_draw(renderer, piece->variant & MARK_WING ? models->wing : models->core, &instance);
}
