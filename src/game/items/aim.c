#include "game/items/aim.h"

#include "hover/ai.h"

enum { MOST_TARGETS = 64 };

static bool is_fair_game(GameEngine *engine, PhysicsBody body) {
    const Craft *craft = engine_craft_of(engine, engine_owner_of_body(engine, body));
    return craft == NULL || !craft->wrecked;
}

// A shot keeps its gun's velocity, so the lead is worked out in the gun's own frame.
static Vec3 direction_to_meet(const GameEngine *engine, const Craft *craft, PhysicsBody target,
                              float shot_speed) {
    Vec3 offset =
        vec3_sub(physics_body_centre_of_mass(engine->world, target), craft->motion.pose.position);
    Vec3 velocity = vec3_sub(physics_body_velocity(engine->world, target), craft->motion.velocity);
    Vec3 aim;
    return ai_lead_shot(offset, velocity, shot_speed, &aim) ? vec3_unit(aim) : VEC3_ZERO;
}

Vec3 aim_direction(GameEngine *engine, const Craft *craft, float shot_speed) {
    const CraftMotion *motion = &craft->motion;
    Vec3 halfway = vec3_add_scaled(motion->pose.position, motion->forward, AIM_RANGE / 2);
    PhysicsFilter others = {.mask = LAYER_CRAFT | LAYER_ENEMY, .ignore = craft->body};
    PhysicsBody targets[MOST_TARGETS];
    int count = physics_overlap_sphere(engine->world, halfway, AIM_RANGE / 2, others, targets,
                                       MOST_TARGETS);
    Vec3 best = motion->forward;
    float best_cosine = trig_cos(AIM_SWIVEL);
    for (int i = 0; i < count; i++) {
        Vec3 direction = direction_to_meet(engine, craft, targets[i], shot_speed);
        float cosine = vec3_dot(direction, motion->forward);
        if (cosine > best_cosine && is_fair_game(engine, targets[i])) {
            best = direction;
            best_cosine = cosine;
        }
    }
    return best;
}
