#include "bench/collide/swarm.h"

#include "base/memory.h"
#include "base/random.h"

enum { SEED = 1, BOXES_A_CLUSTER = 250, ONE_LARGE_IN = 100 };

#define TIME_STEP 1.0F / 60 // s
#define TOP_SPEED 10        // m/s
#define CLUSTER_RADIUS 20   // m
static const Aabb FIELD = {{-1000, 0, -1000}, {1000, 4, 1000}};
static const Aabb GROUND = {{-5000, -1, -5000}, {5000, 0, 5000}};

static Vec3 random_in(Random *random, Aabb box) {
    float x = random_between(random, box.min.x, box.max.x);
    float y = random_between(random, box.min.y, box.max.y);
    float z = random_between(random, box.min.z, box.max.z);
    return (Vec3){x, y, z};
}

static void launch(Swarm *swarm, int index, Random *random, Vec3 centre, float minimum,
                   float maximum) {
    Vec3 size = random_in(random, (Aabb){{minimum, minimum, minimum}, {maximum, maximum, maximum}});
    swarm->boxes[index] = aabb_around(centre, vec3_scale(size, 0.5F));
    swarm->velocities[index] = random_in_ball(random, TOP_SPEED);
}

Swarm swarm_uniform(int count) {
    Random random = random_seeded(SEED);
    Swarm swarm = {count, 0, NEW(Aabb, count), NEW(Vec3, count),
                   aabb_grow((Aabb){VEC3_ZERO, VEC3_ZERO}, cbrtf(8.0F * count) / 2)};
    for (int i = 0; i < count; i++) {
        launch(&swarm, i, &random, random_in(&random, swarm.room), 0.5F, 1.5F);
    }
    return swarm;
}

Swarm swarm_mixed(int count) {
    Random random = random_seeded(SEED);
    Swarm swarm = {count, 1, NEW(Aabb, count), NEW(Vec3, count), FIELD};
    swarm.boxes[0] = GROUND;
    Vec3 cluster = VEC3_ZERO;
    for (int i = 1; i < count; i++) {
        if (i % BOXES_A_CLUSTER == 1) {
            cluster = random_in(&random, FIELD);
        }
        Vec3 centre = vec3_add(cluster, random_in_ball(&random, CLUSTER_RADIUS));
        centre.y = random_between(&random, FIELD.min.y, FIELD.max.y);
        bool large = i % ONE_LARGE_IN == 0;
        launch(&swarm, i, &random, centre, large ? 5 : 0.5F, large ? 50 : 1.5F);
    }
    return swarm;
}

static float reflect(float speed, float at, float low, float high) {
    return (at < low && speed < 0) || (at > high && speed > 0) ? -speed : speed;
}

void swarm_step(Swarm *swarm) {
    Aabb room = swarm->room;
    for (int i = swarm->first_moving; i < swarm->count; i++) {
        Aabb box = swarm->boxes[i];
        Vec3 at = aabb_centre(box), v = swarm->velocities[i];
        v = (Vec3){reflect(v.x, at.x, room.min.x, room.max.x),
                   reflect(v.y, at.y, room.min.y, room.max.y),
                   reflect(v.z, at.z, room.min.z, room.max.z)};
        swarm->velocities[i] = v;
        swarm->boxes[i] =
            (Aabb){vec3_add_scaled(box.min, v, TIME_STEP), vec3_add_scaled(box.max, v, TIME_STEP)};
    }
}

void swarm_free(Swarm *swarm) {
    free(swarm->boxes);
    free(swarm->velocities);
}
