#include "view/track/road/furniture.h"

#include "render/mesh/shapes.h"
#include "view/decor/lettering.h"

enum { FRAME_CORNERS = 6 };

static const Colour BOARD_COLOUR = {0.05F, 0.055F, 0.09F, 1};

// Seen from the front, from the left foot over the top to the right; `inset` moves it inward.
static void frame_outline(FrameShape shape, float inset, float z, Vec3 corners[FRAME_CORNERS]) {
    const Vec2 half[] = {{shape.half_width - inset, -1},
                         {shape.half_width + shape.bulge - 1.1F * inset, shape.waist},
                         {shape.half_width - shape.bulge / 2 - 0.6F * inset, shape.height - inset}};
    for (int i = 0; i < COUNT_OF(half); i++) {
        corners[i] = (Vec3){-half[i].x, half[i].y, z};
        corners[FRAME_CORNERS - 1 - i] = (Vec3){half[i].x, half[i].y, z};
    }
}

void furniture_frame(MeshBuilder *builder, FrameShape shape, Colour metal, Colour light) {
    // Round a cut through the frame, as (inset, z) in thicknesses. Its inner corners are lit.
    static const Vec2 CUT[] = {{-0.5F, -0.5F}, {-0.5F, 0.5F},  {0.2F, 0.5F},
                               {0.5F, 0.25F},  {0.5F, -0.25F}, {0.2F, -0.5F}};
    for (int i = 0; i < COUNT_OF(CUT); i++) {
        Vec2 from = vec2_scale(CUT[i], shape.thickness);
        Vec2 to = vec2_scale(CUT[(i + 1) % COUNT_OF(CUT)], shape.thickness);
        Vec3 a[FRAME_CORNERS];
        Vec3 b[FRAME_CORNERS];
        frame_outline(shape, from.x, from.y, a);
        frame_outline(shape, to.x, to.y, b);
        builder->paint = i == 2 || i == 4 ? paint_light(light) : paint_matt(metal);
        for (int k = 0; k + 1 < FRAME_CORNERS; k++) {
            builder_quad(builder, a[k], b[k], b[k + 1], a[k + 1]);
        }
    }
}

Vec3 furniture_mast(MeshBuilder *builder, float offset, Colour metal, Colour light) {
    float out = sign_of(offset);
    Vec3 foot = {offset, -0.5F, 0};
    Vec3 knee = {offset + 1.5F * out, 0.55F * MAST_HEIGHT, 0};
    Vec3 tip = {offset + 0.2F * out, MAST_HEIGHT, 0};
    builder->paint = paint_matt(metal);
    builder_beam(builder, foot, knee, 0.5F);
    builder_beam(builder, knee, tip, 0.45F);
    Vec3 shift = {-0.18F * out, 0, 0.18F};
    builder->paint = paint_light(light);
    builder_beam(builder, vec3_add(knee, shift), vec3_add(tip, shift), 0.18F);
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
    builder->paint = paint_light(colour_scale(colour_lerp(light, WHITE, 0.5F), 0.85F));
    for (int back = 0; back < 2; back++) {
        Transform face = {{0, 0, back ? -depth : depth},
                          quat_from_axis_angle(VEC3_UP, back ? PI : 0)};
        builder->pose = transform_compose(board, face);
        lettering_add(builder, word, (Vec2){0.88F * size.x, 0.56F * size.y});
    }
    builder->pose = board;
}

void furniture_marking(MeshBuilder *builder, Vec2 centre, Vec2 size) {
    Vec2 low = vec2_add_scaled(centre, size, -0.5F);
    Vec2 high = vec2_add_scaled(centre, size, 0.5F);
    builder_quad(builder, (Vec3){low.x, MARKING_LIFT, high.y}, (Vec3){high.x, MARKING_LIFT, high.y},
                 (Vec3){high.x, MARKING_LIFT, low.y}, (Vec3){low.x, MARKING_LIFT, low.y});
}
