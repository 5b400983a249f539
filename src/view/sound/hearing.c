#include "view/sound/hearing.h"

#define BACKDROP_GAIN 0.25F

// m/s. A missile that came on at nearly the speed of sound would be shifted without limit.
#define FASTEST_HEARD (SPEED_OF_SOUND / 2)

static const Ear *nearest_ear(const Hearing *hearing, Vec3 position) {
    const Ear *nearest = &hearing->ears[0];
    for (const Ear *ear = nearest + 1; ear < hearing->ears + hearing->ear_count; ear++) {
        if (vec3_distance(ear->pose.position, position) <
            vec3_distance(nearest->pose.position, position)) {
            nearest = ear;
        }
    }
    return nearest;
}

// In the ear's frame only the source moves. Coming on at v, it is heard at  f c / (c - v).
Emission hearing_receive(const Hearing *hearing, Emission emission) {
    const Ear *ear = nearest_ear(hearing, emission.position);
    Vec3 velocity = vec3_limit(vec3_sub(emission.velocity, ear->velocity), FASTEST_HEARD);
    emission.position = transform_to_local(ear->pose, emission.position);
    emission.velocity = quat_unrotate(ear->pose.rotation, velocity);
    emission.gain *= hearing->is_backdrop ? BACKDROP_GAIN : 1;
    return emission;
}

bool hearing_follows(const Hearing *hearing, int craft) {
    for (int i = 0; i < hearing->ear_count; i++) {
        if (hearing->ears[i].craft == craft) {
            return true;
        }
    }
    return false;
}
