#include "ai/flight/soaring.h"

// Within this share of the radius from the ring, a flier counts as circling.
static const float ON_THE_RING = 0.3F;

// At this share of the radius from the ring, it flies as much toward the ring as along it.
static const float HALF_TURNED = 0.25F;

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
    float astray = vec3_length(offset) / node->radius - 1;
    if (fabsf(astray) < ON_THE_RING) {
        soarer->circled += wings.speed * time_step / node->radius;
    }
    Vec3 heading = vec3_add_scaled(vec3_cross(VEC3_UP, outward), outward, -astray / HALF_TURNED);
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
