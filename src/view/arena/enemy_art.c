// The enemies' meshes, and the drawing of enemies and their debris.
#include "view/arena/arena_art.h"

// ---- Meshes

#define ARMOUR ((Paint){.colour = WHITE, .tinted = 1, .gloss = 0.6F})
#define FRAME ((Paint){.colour = {0.3F, 0.3F, 0.34F, 1}, .tinted = 1, .gloss = 0.3F})
#define LIGHT PAINT_ACCENT_LIGHT

// Turns an outline of (radius, distance forward) about the nose's axis.
static void add_pod(MeshBuilder *builder, Paint paint, Vec3 centre, const Vec2 *outline,
                    int count) {
    const int sides = 6;
    builder->paint = paint;
    builder->pose = (Transform){centre, quat_from_axis_angle(VEC3_RIGHT, -PI / 2)};
    builder_lathe(builder, outline, count, sides);
    builder->pose = TRANSFORM_IDENTITY;
}

// A blade with four corners and both faces, and a light along its first edge.
static void add_blade(MeshBuilder *builder, const Vec3 corners[4], float light) {
    builder->paint = ARMOUR;
    builder_quad(builder, corners[0], corners[1], corners[2], corners[3]);
    builder_quad(builder, corners[3], corners[2], corners[1], corners[0]);
    builder->paint = LIGHT;
    builder_beam(builder, corners[0], corners[1], light);
}

// The same on the right and, mirrored, on the left.
static void add_blades(MeshBuilder *builder, const Vec3 right[4], float light) {
    Vec3 left[4];
    for (int i = 0; i < COUNT_OF(left); i++) {
        left[i] = (Vec3){-right[i].x, right[i].y, right[i].z};
    }
    add_blade(builder, right, light);
    add_blade(builder, left, light);
}

#define ADD_POD(builder, paint, centre, ...)                                                       \
    add_pod(builder, paint, centre, (const Vec2[]){__VA_ARGS__},                                   \
            COUNT_OF(((const Vec2[]){__VA_ARGS__})))

// One staring eye in an armoured shell, between two pairs of blades like an X.
static void add_drone(MeshBuilder *builder) {
    ADD_POD(builder, ARMOUR, VEC3_ZERO, {0.22F, -0.85F}, {0.58F, -0.15F}, {0.58F, 0.25F},
            {0.4F, 0.6F});
    ADD_POD(builder, FRAME, VEC3_ZERO, {0.4F, 0.6F}, {0.26F, 0.55F});
    ADD_POD(builder, LIGHT, VEC3_ZERO, {0.26F, 0.55F}, {0, 0.72F});
    ADD_POD(builder, LIGHT, VEC3_ZERO, {0, -0.95F}, {0.22F, -0.85F});
    add_blades(builder,
               (const Vec3[]){{0.45F, 0.2F, -0.3F},
                              {1.15F, 0.62F, -0.75F},
                              {1.1F, 0.55F, 0.15F},
                              {0.35F, 0.1F, 0.55F}},
               0.08F);
    add_blades(builder,
               (const Vec3[]){{0.45F, -0.2F, -0.3F},
                              {0.95F, -0.55F, -0.95F},
                              {0.95F, -0.5F, -0.1F},
                              {0.35F, -0.1F, 0.5F}},
               0.08F);
}

// A hawk: a slim body, wings bent at the wrist, and a forked tail.
static void add_hunter(MeshBuilder *builder) {
    ADD_POD(builder, ARMOUR, VEC3_ZERO, {0.08F, -1.1F}, {0.3F, -0.1F}, {0.32F, 0.35F},
            {0.17F, 0.85F});
    ADD_POD(builder, LIGHT, VEC3_ZERO, {0.17F, 0.85F}, {0.2F, 1}, {0, 1.45F});
    add_blades(
        builder,
        (const Vec3[]){
            {0.2F, 0.1F, -0.45F}, {1.2F, 0.5F, -0.8F}, {1.15F, 0.42F, 0.1F}, {0.15F, 0, 0.55F}},
        0.09F);
    add_blades(
        builder,
        (const Vec3[]){
            {1.2F, 0.5F, -0.8F}, {2.5F, 0.1F, 0.55F}, {1.7F, 0.27F, 0.3F}, {1.15F, 0.42F, 0.1F}},
        0.09F);
    add_blades(
        builder,
        (const Vec3[]){{0.1F, 0, 0.7F}, {0.6F, 0.25F, 1.9F}, {0.2F, 0.08F, 1.4F}, {0, 0, 1.1F}},
        0.06F);
    add_blades(
        builder,
        (const Vec3[]){
            {0.2F, -0.2F, 0}, {0.32F, -0.6F, -0.5F}, {0.3F, -0.45F, 0}, {0.15F, -0.1F, 0.4F}},
        0.05F);
}

static void add_ring(MeshBuilder *builder, Paint paint, Vec2 from, Vec2 to) {
    const int sides = 8;
    builder->paint = paint;
    builder_lathe(builder, (const Vec2[]){from, to}, 2, sides);
}

// A fortress on a skirt, with its reactor showing between its plates. It floats so low that most
// of it is above its centre.
static void add_heavy(MeshBuilder *builder) {
    const Vec2 shell[] = {{0.6F, -0.2F},  {1, -0.08F},    {1, -0.03F},    {0.97F, 0.14F},
                          {0.72F, 0.42F}, {0.6F, 0.43F},  {0.58F, 0.53F}, {0.62F, 0.55F},
                          {0.4F, 0.82F},  {0.16F, 0.88F}, {0, 1}};
    const Paint paints[] = {FRAME, LIGHT, FRAME, ARMOUR, FRAME, LIGHT, FRAME, ARMOUR, FRAME, LIGHT};
    builder->pose.rotation = quat_from_axis_angle(VEC3_UP, PI / 8);
    for (int i = 0; i < COUNT_OF(paints); i++) {
        add_ring(builder, paints[i], shell[i], shell[i + 1]);
    }
    for (int side = -1; side <= 1; side += 2) {
        Vec3 shoulder = {0.72F * (float)side, 0.45F, 0};
        ADD_POD(builder, ARMOUR, shoulder, {0, -0.55F}, {0.2F, -0.4F}, {0.22F, 0.35F},
                {0.1F, 0.5F});
        ADD_POD(builder, FRAME, shoulder, {0.1F, 0.5F}, {0.09F, 0.95F}, {0.13F, 1});
        ADD_POD(builder, LIGHT, shoulder, {0.13F, 1}, {0, 1.02F});
    }
    ADD_POD(builder, FRAME, ((Vec3){0, 0.08F, 0}), {0.26F, 0.7F}, {0.2F, 1.08F}, {0.13F, 1.08F});
    ADD_POD(builder, LIGHT, ((Vec3){0, 0.08F, 0}), {0.13F, 1.08F}, {0, 1.12F});
}

static void add_crest(MeshBuilder *builder) {
    add_blade(
        builder,
        (const Vec3[]){{0, 0.45F, -0.4F}, {0, 1.45F, 0.3F}, {0, 0.9F, 0.45F}, {0, 0.3F, 0.6F}},
        0.12F);
    add_blades(
        builder,
        (const Vec3[]){
            {0.2F, 0.4F, -0.3F}, {0.5F, 1.1F, 0.3F}, {0.35F, 0.7F, 0.4F}, {0.15F, 0.3F, 0.5F}},
        0.09F);
}

static void add_core(MeshBuilder *builder) {
    ADD_POD(builder, ARMOUR, VEC3_ZERO, {0, -0.5F}, {0.4F, -0.45F}, {0.55F, 0.1F}, {0.38F, 0.5F});
    ADD_POD(builder, LIGHT, VEC3_ZERO, {0.38F, 0.5F}, {0, 0.4F});
}

static void add_wing(MeshBuilder *builder) {
    builder->paint = ARMOUR;
    builder_box(builder, VEC3_ZERO, (Vec3){1, 0.7F, 0.9F});
    builder->paint = LIGHT;
    builder_box(builder, (Vec3){0, 0, -0.45F}, (Vec3){1, 1, 0.1F});
}

EnemyModels enemy_models_build(void) {
    return (EnemyModels){.bodies = {[ENEMY_HEAVY] = mesh_build(add_heavy),
                                    [ENEMY_HUNTER] = mesh_build(add_hunter),
                                    [ENEMY_DRONE] = mesh_build(add_drone)},
                         .crest = mesh_build(add_crest),
                         .core = mesh_build(add_core),
                         .wing = mesh_build(add_wing)};
}

void enemy_models_free(EnemyModels *models) {
    for (int kind = 0; kind < ENEMY_KINDS; kind++) {
        mesh_destroy(models->bodies[kind]);
    }
    mesh_destroy(models->crest);
    mesh_destroy(models->core);
    mesh_destroy(models->wing);
}

// ---- Drawing

static const unsigned ARMOUR_COLOURS[ENEMY_KINDS] = {
    [ENEMY_HEAVY] = 0xa8927c, [ENEMY_HUNTER] = 0x9a86b8, [ENEMY_DRONE] = 0xc4c8d4};

#define CALM_ENEMY_COLOUR colour_from_hex(0xffa030)

#define FOLDED_WINGS 0.55F // A landed hunter's span, against its span in the air.
#define BOB 0.12F          // m
#define DETAIL_RANGE 90.0F // m within which an enemy has its shadow and wear
#define SCORCHING 0.7F     // The wear that debris shows.
#define SHRINKING 0.9F     // The fraction of its life after which debris shrinks away.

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
    float pool_radius = (diving ? 3 : 1.5F) * radius;
    renderer_disc(
        renderer, below, pool_radius,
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

// Its `wear` is the fraction of its life that has gone: its lights die, and then it shrinks.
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
