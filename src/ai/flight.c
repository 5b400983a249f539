// Flying hunters: how they choose their prey, how they soar, and how they swoop.
#include "ai/flight.h"

// ---- Prey

int prey_choose(const PreyRegister *registry, const AiMemory *memory) {
    int best = NO_PREY;
    float best_value = 0;
    for (int i = 0; i < memory->count; i++) {
        const AiContact *contact = &memory->contacts[i];
        if (!contact->known || contact->id >= MAX_PREY) {
            continue;
        }
        const Prey *prey = &registry->prey[contact->id];
        if (!prey->hidden && prey->hunters < registry->max_hunters && prey->value > best_value) {
            best = contact->id;
            best_value = prey->value;
        }
    }
    return best;
}

void prey_claim(PreyRegister *registry, int *claim, int prey) {
    if (*claim != NO_PREY) {
        registry->prey[*claim].hunters--;
    }
    if (prey != NO_PREY) {
        registry->prey[prey].hunters++;
    }
    *claim = prey;
}

void prey_debug_lines(const Prey *prey, Vec3 position, DebugLines *lines) {
    Colour colour = prey->hidden ? (Colour){0.6F, 0.6F, 0.6F, 1} : (Colour){1, 0.3F, 0.8F, 1};
    Vec3 top = vec3_add_scaled(position, VEC3_UP, prey->value);
    debug_line(lines, position, top, colour);
    for (int i = 1; i <= prey->hunters; i++) {
        debug_circle(lines, top, VEC3_UP, (float)i, colour);
    }
}

// ---- Soaring

// Within this fraction of the radius from the ring, a flier counts as circling.
#define ON_THE_RING 0.3F

// At this fraction of the radius from the ring, it flies as much toward the ring as along it.
#define HALF_TURNED 0.25F

static float vertical_speed(Soarer *soarer, const FlightNode *node, Wings wings, float height) {
    if (height <= node->low || height >= node->high) {
        soarer->climbing = height <= node->low;
    }
    return soarer->climbing ? wings.climb_rate : -wings.sink_rate;
}

// The heading is the ring's tangent, bent toward the ring in proportion to the distance from it.
Vec3 soaring_step(Soarer *soarer, const FlightNode *nodes, Wings wings, Vec3 position,
                  float time_step) {
    if (soarer->circled >= 2 * PI) {
        soarer->circled = 0;
        soarer->node = nodes[soarer->node].next;
    }
    const FlightNode *node = &nodes[soarer->node];
    Vec3 offset = vec3_on_plane(vec3_sub(position, node->centre), VEC3_UP);
    Vec3 outward = vec3_unit_or(offset, VEC3_RIGHT);
    float radial_error = vec3_length(offset) / node->radius - 1;
    if (fabsf(radial_error) < ON_THE_RING) {
        soarer->circled += wings.speed * time_step / node->radius;
    }
    Vec3 heading =
        vec3_add_scaled(vec3_cross(VEC3_UP, outward), outward, -radial_error / HALF_TURNED);
    Vec3 velocity = vec3_scale(vec3_unit(heading), wings.speed);
    velocity.y = vertical_speed(soarer, node, wings, position.y);
    return velocity;
}

static Vec3 centre_at(const FlightNode *node, float height) {
    return (Vec3){node->centre.x, height, node->centre.z};
}

void soaring_debug_lines(const FlightNode *nodes, int count, DebugLines *lines) {
    const Colour violet = {0.8F, 0.5F, 1, 0.8F};
    for (const FlightNode *node = nodes; node < nodes + count; node++) {
        debug_circle(lines, centre_at(node, node->low), VEC3_UP, node->radius, violet);
        debug_circle(lines, centre_at(node, node->high), VEC3_UP, node->radius, violet);
        debug_arrow(lines, centre_at(node, node->high), centre_at(&nodes[node->next], node->high),
                    violet);
    }
}

// ---- Swooping

enum { HEADINGS = 8 };

Swoop swoop_lay_out(SwoopShape shape, Vec3 target, Vec3 heading) {
    Vec3 above = vec3_add_scaled(target, VEC3_UP, shape.height);
    Vec3 entry = vec3_add_scaled(above, heading, -shape.run);
    return (Swoop){.entry = entry,
                   .decision = vec3_lerp(entry, target, shape.commit),
                   .strike = target,
                   .exit = vec3_add_scaled(above, heading, shape.run)};
}

Vec3 swoop_heading(Vec3 flier, Vec3 target) {
    return vec3_unit_or(vec3_on_plane(vec3_sub(target, flier), VEC3_UP), VEC3_FORWARD);
}

static bool is_clear(const AiHost *host, SwoopShape shape, Vec3 from, Vec3 to) {
    return !host->ray_is_blocked(host->context, from, to, shape.mask);
}

bool swoop_find_approach(const AiHost *host, SwoopShape shape, Vec3 flier, Vec3 target,
                         Swoop *swoop) {
    for (int i = 0; i < HEADINGS; i++) {
        int steps = i % 2 == 0 ? i / 2 : -(i + 1) / 2; // 0, -1, 1, -2, 2, ...
        Quat turn = quat_from_axis_angle(VEC3_UP, 2 * PI * (float)steps / HEADINGS);
        *swoop = swoop_lay_out(shape, target, quat_rotate(turn, swoop_heading(flier, target)));
        if (is_clear(host, shape, flier, swoop->entry) &&
            is_clear(host, shape, swoop->entry, swoop->decision)) {
            return true;
        }
    }
    return false;
}

bool swoop_is_open(const AiHost *host, SwoopShape shape, Vec3 flier, Vec3 target) {
    Swoop rest = swoop_lay_out(shape, target, swoop_heading(flier, target));
    return is_clear(host, shape, flier, target) && is_clear(host, shape, target, rest.exit);
}

void swoop_debug_lines(const Swoop *swoop, DebugLines *lines) {
    const Colour pink = {1, 0.3F, 0.8F, 1};
    debug_arrow(lines, swoop->entry, swoop->decision, pink);
    debug_circle(lines, swoop->decision, VEC3_UP, 1, pink);
    debug_line(lines, swoop->decision, swoop->strike, pink);
    debug_arrow(lines, swoop->strike, swoop->exit, pink);
}
