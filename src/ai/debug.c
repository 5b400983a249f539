#include "ai/debug.h"

enum { CONE_SEGMENTS = 12 };

static const Colour CONE = {0.3F, 0.8F, 1, 0.5F};
static const Colour KNOWN = {1, 0.25F, 0.2F, 1};
static const Colour NOTICED = {1, 0.9F, 0.2F, 1};

static void draw_cone(const AiBody *agent, DebugLines *lines) {
    float half_angle = trig_acos(agent->senses->cone_cosine);
    Vec3 ahead = vec3_scale(agent->facing, agent->senses->sight_range);
    Vec3 from = agent->position;
    for (int i = 0; i <= CONE_SEGMENTS; i++) {
        float angle = lerp(-half_angle, half_angle, (float)i / CONE_SEGMENTS);
        Vec3 edge = quat_rotate(quat_from_axis_angle(VEC3_UP, angle), ahead);
        Vec3 to = vec3_add(agent->position, edge);
        debug_line(lines, from, to, CONE);
        from = to;
    }
    debug_line(lines, from, agent->position, CONE);
}

void ai_debug_perception(const AiBody *agent, DebugLines *lines) {
    draw_cone(agent, lines);
    for (int i = 0; i < agent->memory->count; i++) {
        const AiContact *contact = &agent->memory->contacts[i];
        Colour colour = contact->known ? KNOWN : NOTICED;
        debug_line(lines, agent->position, contact->position, colour);
        if (!contact->in_sight) {
            debug_circle(lines, contact->position, VEC3_UP, 1 + contact->awareness, colour);
        }
    }
}
