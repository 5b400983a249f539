#include "game/race/rules/containment.h"

#define LOWEST_HEIGHT 3.0F  // m above the road; below this the walls suffice.
#define FIELD_WIDTH 1.5F    // m inside each edge
#define RETURN_SPEED 3.0F   // m/s toward the road's middle
#define RESPONSE_TIME 0.04F // s

// F = m (u_wanted - u) / T for the inward speed u, and only ever inward. In a fork an edge may
// have the other road beyond it, so there is no field.
void containment_apply(const Racer *racer, GameEngine *engine, const Craft *craft,
                       const Track *track) {
    const TrackPlace *place = &racer->place;
    const TrackSection *section = route_section(&track->routes[place->route], place->section);
    if (place->height < LOWEST_HEIGHT || place->edge_room > FIELD_WIDTH ||
        (section->flags & SECTION_SHARED) != 0) {
        return;
    }
    Vec3 inward = vec3_scale(section->right, -sign_of(place->offset));
    float shortfall = max_float(RETURN_SPEED - vec3_dot(craft->motion.velocity, inward), 0);
    float force = craft->spec.mass * shortfall / RESPONSE_TIME;
    physics_apply_force(engine->world, craft->body, vec3_scale(inward, force));
}
