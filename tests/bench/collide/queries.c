// What a race asks of the collision module in each tick, in nanoseconds a question.
#include "bench/bench.h"
#include "collide/broadphase.h"
#include "collide/manifold.h"
#include "collide/time_of_impact.h"

enum { SECTIONS = 3000, PLACES = 4096, ROUNDS = 21, CRAFT = 8, PROPS = 200 };

static const float RING_RADIUS = 800, HALF_WIDTH = 8, WALL_HEIGHT = 3; // m
#define TICK_ANGLE 0.6F / 800                                          // rad, at 72 m/s

// A hilly ring road of 6,000 triangles, with a wall of as many round it.
typedef struct Scene {
    Placed road, wall;
    Collider *craft;
    Broadphase *broadphase;
    ProxyPairs pairs;
    Transform cruising[PLACES], scraping[PLACES]; // One tick apart.
} Scene;

// Returns how many things it found.
typedef int Question(Scene *scene, int place);

static Vec3 on_ring(float angle, float outward, float height) {
    float radius = RING_RADIUS + outward;
    return (Vec3){radius * cosf(angle), 10 * sinf(5 * angle) + height, radius * sinf(angle)};
}

static Transform pose_on_ring(float angle, float outward) {
    Vec3 at = on_ring(angle, outward, 1);
    Vec3 ahead = vec3_sub(on_ring(angle + 0.01F, outward, 1), on_ring(angle - 0.01F, outward, 1));
    return (Transform){at, quat_facing(ahead, VEC3_UP)};
}

// A strip whose far edge is HALF_WIDTH out, and whose near edge is as given.
static Collider *make_strip(float outward, float height) {
    static Vec3 vertices[2 * SECTIONS];
    static int indices[6 * SECTIONS];
    for (int i = 0; i < 2 * SECTIONS; i++) {
        int section = i / 2;
        float angle = 2 * PI * section / SECTIONS;
        vertices[i] = i % 2 == 0 ? on_ring(angle, outward, height) : on_ring(angle, HALF_WIDTH, 0);
        for (int corner = 0; corner < 3; corner++) {
            indices[3 * i + corner] = (i + corner) % (2 * SECTIONS);
        }
    }
    return collider_create_mesh(vertices, 2 * SECTIONS, indices, 2 * SECTIONS, NULL);
}

static void fill_scene(Scene *scene) {
    for (int i = 0; i < PLACES; i++) {
        scene->cruising[i] = pose_on_ring(i * TICK_ANGLE, 3);
        scene->scraping[i] = pose_on_ring(i * TICK_ANGLE, HALF_WIDTH - 1);
    }
    for (int id = 0; id < CRAFT + PROPS; id++) {
        Aabb box = collider_bounds(scene->craft, pose_on_ring(2 * PI * id / PROPS, 0));
        broadphase_set(scene->broadphase, id, (Proxy){box, 1, 1, .resting = id >= CRAFT});
    }
    Aabb road = collider_bounds(scene->road.collider, scene->road.pose);
    broadphase_set(scene->broadphase, CRAFT + PROPS, (Proxy){road, 1, 1, .resting = true});
}

static Ray hover_ray(const Scene *scene, int place) {
    return (Ray){scene->cruising[place].position, {0, -1, 0}, 2.5F};
}

static int ray_at_road(Scene *scene, int place) {
    RayHit hit;
    return collider_cast_ray(scene->road.collider, scene->road.pose, hover_ray(scene, place), &hit);
}

static int touch(const Scene *scene, Transform pose, const Placed *ground) {
    Manifold manifolds[PAIR_MAX_MANIFOLDS];
    return collide_pair(&(Placed){scene->craft, pose}, ground, 0.02F, manifolds);
}

static int box_over_road(Scene *scene, int place) {
    return touch(scene, scene->cruising[place], &scene->road);
}

static int box_near_wall(Scene *scene, int place) {
    return touch(scene, scene->cruising[place], &scene->wall);
}

static int box_on_wall(Scene *scene, int place) {
    return touch(scene, scene->scraping[place], &scene->wall);
}

static int box_on_box(Scene *scene, int place) {
    Placed other = {scene->craft, scene->cruising[place + 1]};
    other.pose.position.y += 0.7F;
    return touch(scene, scene->cruising[place], &other);
}

static int sweep_over_road(Scene *scene, int place) {
    Sweep craft = {scene->craft, scene->cruising[place], scene->cruising[place + 1]};
    SweepHit hit;
    return collide_time_of_impact(
        &craft, &(Sweep){scene->road.collider, scene->road.pose, scene->road.pose}, 0.1F, &hit);
}

static int find_pairs(Scene *scene, int place) {
    for (int id = 0; id < CRAFT; id++) {
        Vec3 at = scene->cruising[(place + 5 * id) % PLACES].position;
        broadphase_move(scene->broadphase, id, aabb_around(at, (Vec3){2, 1, 2}));
    }
    broadphase_find_pairs(scene->broadphase, &scene->pairs);
    return scene->pairs.count;
}

static void count_visit(void *context, int id) {
    (void)id;
    ++*(int *)context;
}

static int ray_in_hash(Scene *scene, int place) {
    int found = 0;
    Ray ray = hover_ray(scene, place);
    broadphase_visit_ray(scene->broadphase, &ray, VEC3_ZERO, 1, count_visit, &found);
    return found;
}

// Whether every answer was as expected.
static bool time_question(Bench *bench, Scene *scene, const char *name, Question *ask, bool finds) {
    double ns[ROUNDS];
    bool right = true;
    for (int round = 0; round < ROUNDS; round++) {
        double start = bench_cpu_ms();
        for (int place = 0; place < PLACES - 1; place++) {
            right &= (ask(scene, place) > 0) == finds;
        }
        ns[round] = (bench_cpu_ms() - start) * 1e6 / (PLACES - 1);
    }
    bench_figure(bench, name, bench_median(ns, ROUNDS));
    return right || error_set(&bench->error, "a wrong answer in %s", name);
}

BENCHMARK(queries, "collision-queries") {
    Collider *road = make_strip(-HALF_WIDTH, 0), *wall = make_strip(HALF_WIDTH, WALL_HEIGHT);
    static Scene scene;
    scene = (Scene){{road, TRANSFORM_IDENTITY},
                    {wall, TRANSFORM_IDENTITY},
                    collider_create_box((Vec3){2, 0.8F, 3.6F}, NULL),
                    broadphase_create(BROADPHASE_HASH)};
    fill_scene(&scene);
    bool right = time_question(bench, &scene, "ray_at_road_ns", ray_at_road, true) &&
                 time_question(bench, &scene, "box_over_road_ns", box_over_road, false) &&
                 time_question(bench, &scene, "box_near_wall_ns", box_near_wall, false) &&
                 time_question(bench, &scene, "box_on_wall_ns", box_on_wall, true) &&
                 time_question(bench, &scene, "box_on_box_ns", box_on_box, true) &&
                 time_question(bench, &scene, "sweep_over_road_ns", sweep_over_road, false) &&
                 time_question(bench, &scene, "find_pairs_ns", find_pairs, true) &&
                 time_question(bench, &scene, "ray_in_hash_ns", ray_in_hash, true);
    collider_destroy(road);
    collider_destroy(wall);
    collider_destroy(scene.craft);
    broadphase_destroy(scene.broadphase);
    ARRAY_FREE(&scene.pairs);
    return right;
}
