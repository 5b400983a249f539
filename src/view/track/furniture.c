#include "view/track/furniture.h"

#include "render/mesh/shapes.h"
#include "view/decor/lettering.h"

static const Colour BOARD_COLOUR = {0.05F, 0.055F, 0.09F, 1};

// A bar of metal with a narrower bar of light sunk into its +z face and the face toward `inward`.
static void add_lit_beam(MeshBuilder *builder, Vec3 from, Vec3 to, float thickness, Vec3 inward,
                         const Colour colours[2]) {
    builder->paint = paint_matt(colours[0]);
    builder_beam(builder, from, to, thickness);
    Vec3 across = vec3_unit(vec3_on_plane(inward, vec3_unit(vec3_sub(to, from))));
    Vec3 shift = vec3_scale(vec3_add(across, (Vec3){0, 0, 1}), 0.38F * thickness);
    builder->paint = paint_light(colours[1]);
    builder_beam(builder, vec3_add(from, shift), vec3_add(to, shift), 0.36F * thickness);
}

void furniture_frame(MeshBuilder *builder, FrameShape shape, Colour metal, Colour light) {
    float foot = shape.half_width;
    float waist = foot + shape.bulge;
    float eaves = foot - shape.bulge / 2;
    const Vec3 corners[] = {
        {-foot, -1, 0},           {-waist, shape.waist, 0}, {-eaves, shape.height, 0},
        {eaves, shape.height, 0}, {waist, shape.waist, 0},  {foot, -1, 0}};
    for (int i = 0; i + 1 < COUNT_OF(corners); i++) {
        Vec3 inward = vec3_sub((Vec3){0, shape.waist, 0}, corners[i]);
        Vec3 overlap =
            vec3_scale(vec3_unit(vec3_sub(corners[i + 1], corners[i])), shape.thickness / 4);
        add_lit_beam(builder, vec3_sub(corners[i], overlap), vec3_add(corners[i + 1], overlap),
                     shape.thickness, inward, (Colour[]){metal, light});
    }
}

Vec3 furniture_mast(MeshBuilder *builder, float offset, Colour metal, Colour light) {
    float out = sign_of(offset);
    Vec3 foot = {offset, -0.5F, 0};
    Vec3 knee = {offset + 1.5F * out, 0.55F * MAST_HEIGHT, 0};
    Vec3 tip = {offset + 0.2F * out, MAST_HEIGHT, 0};
    builder->paint = paint_matt(metal);
    builder_beam(builder, foot, knee, 0.5F);
    add_lit_beam(builder, knee, tip, 0.45F, (Vec3){-out, 0, 0}, (Colour[]){metal, light});
    return tip;
}

void furniture_board(MeshBuilder *builder, Vec2 size, const char *word, Colour light) {
    const float depth = 0.5F;
    const float rim = 0.18F;
    builder->paint = paint_light(colour_add_scaled(BOARD_COLOUR, light, 0.1F));
    builder_box(builder, VEC3_ZERO, (Vec3){size.x, size.y, depth});
    builder->paint = paint_light(light);
    builder_box(builder, (Vec3){0, size.y / 2, 0}, (Vec3){size.x + rim, rim, depth + rim});
    builder_box(builder, (Vec3){0, -size.y / 2, 0}, (Vec3){size.x + rim, rim, depth + rim});

    Transform board = builder->pose;
    builder->pose.position = transform_to_world(board, (Vec3){0, 0, depth});
    builder->paint = paint_light(colour_lerp(light, WHITE, 0.55F));
    lettering_add(builder, word, (Vec2){0.88F * size.x, 0.56F * size.y});
    builder->pose = board;
}

void furniture_marking(MeshBuilder *builder, Vec2 centre, Vec2 size) {
    Vec2 low = vec2_add_scaled(centre, size, -0.5F);
    Vec2 high = vec2_add_scaled(centre, size, 0.5F);
    builder_quad(builder, (Vec3){low.x, MARKING_LIFT, high.y}, (Vec3){high.x, MARKING_LIFT, high.y},
                 (Vec3){high.x, MARKING_LIFT, low.y}, (Vec3){low.x, MARKING_LIFT, low.y});
}
