#include "render/mesh_builder.h"
#include "view/arena/arena_art.h"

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

static Mesh *build(void (*add)(MeshBuilder *builder)) {
    MeshBuilder builder = builder_start();
    add(&builder);
    return mesh_finish(&builder);
}

EnemyModels enemy_models_build(void) {
    return (EnemyModels){.bodies = {[ENEMY_HEAVY] = build(add_heavy),
                                    [ENEMY_HUNTER] = build(add_hunter),
                                    [ENEMY_DRONE] = build(add_drone)},
                         .crest = build(add_crest),
                         .core = build(add_core),
                         .wing = build(add_wing)};
}

void enemy_models_free(EnemyModels *models) {
    for (int kind = 0; kind < ENEMY_KINDS; kind++) {
        mesh_destroy(models->bodies[kind]);
    }
    mesh_destroy(models->crest);
    mesh_destroy(models->core);
    mesh_destroy(models->wing);
}
