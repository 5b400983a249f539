#include "view/things/object_look.h"

#define DRAWING_RANGE 520.0F // m
#define TRACER_TIME 0.035F   // s of its flight that a shot's streak covers
#define MISSILE_LENGTH 1.8F  // m

static const Colour LAMP_COLOUR = {1, 0.9F, 0.6F, 1};
static const Colour DANGER_COLOUR = {1, 0.12F, 0.1F, 1};

static Instance instance_of(const ObjectFrame *object, Colour tint, Colour accent) {
    return (Instance){.pose = object->pose, .scale = object->size, .tint = tint, .accent = accent};
}

static Quat spun(Quat rotation, float angle) {
    return quat_mul(rotation, quat_from_axis_angle(VEC3_UP, wrap_float(angle, 2 * PI)));
}

static void draw_pad(Renderer *renderer, const Art *art, const ObjectFrame *pad, float time) {
    Instance plate = instance_of(pad, colour_lerp(PAD_COLOUR, WHITE, pad->pulse), WHITE);
    renderer_draw(renderer, art->pad, &plate);

    float throb = 0.45F + 0.15F * sinf(9 * time) + 0.4F * pad->pulse;
    Quat facing = pad->pose.rotation;
    renderer_patch(renderer, transform_to_world(pad->pose, (Vec3){0, 2 * pad->size.y, 0}),
                   quat_rotate(facing, (Vec3){0.9F * pad->size.x, 0, 0}),
                   quat_rotate(facing, (Vec3){0, 0, 1.3F * pad->size.z}),
                   (Glow){colour_with_alpha(PAD_COLOUR, throb), .hardness = 0.2F});
}

static void draw_bumper(Renderer *renderer, const Art *art, const ObjectFrame *bumper) {
    Instance post = instance_of(bumper, BUMPER_COLOUR, BUMPER_COLOUR);
    post.scale =
        vec3_mul(post.scale, (Vec3){1 + 0.3F * bumper->pulse, 1, 1 + 0.3F * bumper->pulse});
    post.glow = 1.5F * bumper->pulse;
    renderer_draw(renderer, art->props[PROP_BUMPER], &post);
    renderer_sprite(renderer, bumper->pose.position, 1.2F * bumper->size.x,
                    (Glow){colour_with_alpha(BUMPER_COLOUR, 0.7F)});
}

static void draw_crate(Renderer *renderer, const Art *art, const ObjectFrame *crate) {
    Instance box = instance_of(crate, CRATE_COLOUR, LAMP_COLOUR);
    box.surface = SURFACE_HULL;
    box.wear = crate->wear;
    box.glow = 0.3F + crate->pulse;
    renderer_draw(renderer, art->props[PROP_CRATE], &box);
}

static void draw_pick_up(Renderer *renderer, const Art *art, const ObjectFrame *pick_up,
                         float time) {
    float phase = (float)pick_up->id.index;
    Instance gem = instance_of(pick_up, PICK_UP_COLOUR, WHITE);
    gem.pose.position =
        transform_to_world(gem.pose, (Vec3){0, 0.3F + 0.15F * sinf(3 * time + phase), 0});
    gem.pose.rotation = spun(gem.pose.rotation, 2 * time + phase);
    gem.scale = vec3_scale(gem.scale, 1.2F);
    gem.glow = 0.45F;
    renderer_draw(renderer, art->props[PROP_PICK_UP], &gem);
    renderer_sprite(renderer, gem.pose.position, 1.1F * pick_up->size.x,
                    (Glow){colour_with_alpha(PICK_UP_COLOUR, 0.8F), .hollow = 0.7F});
}

static void draw_mine(Renderer *renderer, const Art *art, const ObjectFrame *mine, float time) {
    Instance body = instance_of(mine, WHITE, DANGER_COLOUR);
    body.pose.rotation = spun(body.pose.rotation, 1.5F * time);
    body.scale = vec3_scale(body.scale, 1.4F);
    renderer_draw(renderer, art->props[PROP_MINE], &body);
    renderer_sprite(renderer, mine->pose.position, 1.6F * mine->size.x,
                    (Glow){colour_with_alpha(DANGER_COLOUR, 0.7F + 0.3F * sinf(12 * time))});
}

static void draw_shot(Renderer *renderer, const Art *art, const ObjectFrame *shot) {
    Vec3 head = shot->pose.position;
    if (shot->variant == ITEM_MISSILE) {
        Instance missile =
            instance_at((Transform){head, quat_facing(shot->velocity, VEC3_UP)}, DANGER_COLOUR);
        missile.scale = (Vec3){MISSILE_LENGTH, MISSILE_LENGTH, MISSILE_LENGTH};
        renderer_draw(renderer, art->props[PROP_MISSILE], &missile);
        head = vec3_add_scaled(head, vec3_unit(shot->velocity), -MISSILE_LENGTH / 2);
    }
    RibbonPoint streak[] = {{head, shot->size.x / 2, LAMP_COLOUR},
                            {vec3_add_scaled(head, shot->velocity, -TRACER_TIME), shot->size.x / 4,
                             colour_with_alpha(SHOT_COLOUR, 0)}};
    renderer_ribbon(renderer, streak, COUNT_OF(streak));
    renderer_sprite(renderer, head, 1.6F * shot->size.x, (Glow){SHOT_COLOUR});
    renderer_sprite(renderer, head, 0.6F * shot->size.x, (Glow){WHITE, .hardness = 0.4F});
}

void object_look_draw(Renderer *renderer, const Art *art, const ObjectFrame *object, float time) {
    Vec3 eye = renderer_camera(renderer)->pose.position;
    if (vec3_distance(object->pose.position, eye) > DRAWING_RANGE) {
        return;
    }
    if (object->kind == OBJECT_BOOST_PAD) {
        draw_pad(renderer, art, object, time);
    } else if (object->kind == OBJECT_BUMPER) {
        draw_bumper(renderer, art, object);
    } else if (object->kind == OBJECT_CRATE) {
        draw_crate(renderer, art, object);
    } else if (object->kind == OBJECT_PICK_UP && object->pulse <= 0) {
        draw_pick_up(renderer, art, object, time);
    } else if (object->kind == OBJECT_MINE) {
        draw_mine(renderer, art, object, time);
    } else if (object->kind == OBJECT_PROJECTILE) {
        draw_shot(renderer, art, object);
    }
}
