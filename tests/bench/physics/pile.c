// The two sides take turns of a few steps, so that both meet the same machine. The steps grow
// dearer as the pile forms, so the time given is the mean of all 300.
#include "bench/physics/pile.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "bench/bench.h"
#include "hover/collide.h"
#include "hover/physics.h"

#define PIT_WIDTH 25.0F // m
#define PITCH 1.2F      // m
#define JITTER 0.08F    // m

enum { TURNS = 30, STEPS_A_TURN = 10, STEPS = TURNS * STEPS_A_TURN, WALL_HEIGHT = 20 };

static Pile *pile_create(void) {
    const float out = PIT_WIDTH / 2 + 0.5F;
    const float across = PIT_WIDTH + 2;
    Pile *pile = NEW(Pile, 1);
    pile->walls[0] = (PileWall){{0, -0.5F, 0}, {across, 1, across}};
    for (int i = 0; i < 2; i++) {
        float side = i == 0 ? -out : out;
        pile->walls[1 + i] = (PileWall){{side, WALL_HEIGHT / 2.0F, 0}, {1, WALL_HEIGHT, across}};
        pile->walls[3 + i] = (PileWall){{0, WALL_HEIGHT / 2.0F, side}, {across, WALL_HEIGHT, 1}};
    }
    Random random = random_seeded(1);
    for (int i = 0; i < PILE_PIECES; i++) {
        int z = i % PILE_WIDTH;
        int y = i / PILE_WIDTH % PILE_HEIGHT;
        int x = i / (PILE_WIDTH * PILE_HEIGHT);
        const float middle = (PILE_WIDTH - 1) / 2.0F;
        Vec3 centre = {(x - middle) * PITCH, 1 + y * PITCH, (z - middle) * PITCH};
        centre.x += random_between(&random, -JITTER, JITTER);
        centre.z += random_between(&random, -JITTER, JITTER);
        pile->pieces[i] = (PilePiece){centre, .is_cube = (x + y + z) % 2 == 0};
    }
    return pile;
}

typedef struct OurPile {
    PhysicsWorld *world;
    Collider *walls[PILE_WALLS], *cube, *ball;
} OurPile;

static void add_body(PhysicsWorld *world, PhysicsBodyType type, const Collider *shape,
                     Vec3 centre) {
    PhysicsBodyDef def = physics_body_defaults();
    def.type = type;
    def.collider = shape;
    def.pose.position = centre;
    def.material.friction = PILE_FRICTION;
    PhysicsBody body;
    physics_body_create(world, &def, &body);
}

static OurPile our_pile_create(const Pile *pile, int threads) {
    OurPile ours = {.cube = collider_create_box((Vec3){1, 1, 1}, NULL),
                    .ball = collider_create_sphere(0.5F, NULL)};
    PhysicsWorldDef def = physics_world_defaults();
    def.time_step = PILE_TIME_STEP;
    def.sleep = false;
    def.threads = threads;
    physics_world_create(&def, &ours.world);
    for (int i = 0; i < PILE_PIECES; i++) {
        const PilePiece *piece = &pile->pieces[i];
        add_body(ours.world, PHYSICS_DYNAMIC, piece->is_cube ? ours.cube : ours.ball,
                 piece->centre);
    }
    for (int i = 0; i < PILE_WALLS; i++) {
        ours.walls[i] = collider_create_box(pile->walls[i].size, NULL);
        add_body(ours.world, PHYSICS_STATIC, ours.walls[i], pile->walls[i].centre);
    }
    return ours;
}

static void our_pile_destroy(OurPile *ours) {
    physics_world_destroy(ours->world);
    collider_destroy(ours->cube);
    collider_destroy(ours->ball);
    for (int i = 0; i < PILE_WALLS; i++) {
        collider_destroy(ours->walls[i]);
    }
}

static double take_turn(OurPile *ours, double (*clock_ms)(void)) {
    double start = clock_ms();
    for (int step = 0; step < STEPS_A_TURN; step++) {
        physics_step(ours->world);
    }
    return clock_ms() - start;
}

static double take_bullets_turn(BulletPile *bullet) {
    double start = bench_cpu_ms();
    for (int step = 0; step < STEPS_A_TURN; step++) {
        bullet_pile_step(bullet);
    }
    return bench_cpu_ms() - start;
}

static bool check_ending(Bench *bench, const PhysicsWorld *world, const BulletPile *bullet) {
    const Aabb pit = {{-PIT_WIDTH / 2, 0, -PIT_WIDTH / 2},
                      {PIT_WIDTH / 2, WALL_HEIGHT, PIT_WIDTH / 2}};
    double speed = 0;
    double height = 0;
    PhysicsBody body = NO_HANDLE;
    for (int i = 0; i < PILE_PIECES && physics_body_next(world, &body); i++) {
        Vec3 centre = physics_body_centre_of_mass(world, body);
        if (!aabb_contains(pit, centre)) {
            return error_set(&bench->error, "piece %d has left the pit", i);
        }
        speed += (double)vec3_length(physics_body_velocity(world, body)) / PILE_PIECES;
        height += (double)centre.y / PILE_PIECES;
    }
    bench_figure(bench, "mean_speed_m_s", speed);
    bench_figure(bench, "peer_mean_speed_m_s", bullet_pile_mean_speed(bullet));
    bench_figure(bench, "mean_height_m", height);
    bench_figure(bench, "peer_mean_height_m", bullet_pile_mean_height(bullet));
    return speed <= bullet_pile_mean_speed(bullet) ||
           error_set(&bench->error, "our pile ends at %.4f m/s, less still than Bullet's %.4f",
                     speed, bullet_pile_mean_speed(bullet));
}

BENCHMARK(pile_beside_bullet, "pile") {
    Pile *pile = pile_create();
    OurPile ours = our_pile_create(pile, 1);
    BulletPile *bullet = bullet_pile_create(pile);
    double ours_ms = 0;
    double peer_ms = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        ours_ms += take_turn(&ours, bench_cpu_ms);
        peer_ms += take_bullets_turn(bullet);
    }
    bench_compare(bench, "Bullet", ours_ms / STEPS, peer_ms / STEPS);
    bool right = check_ending(bench, ours.world, bullet);
    bullet_pile_destroy(bullet);
    our_pile_destroy(&ours);
    free(pile);
    return right;
}

BENCHMARK(pile_on_two_threads, "pile-threads") {
    Pile *pile = pile_create();
    OurPile one = our_pile_create(pile, 1);
    OurPile two = our_pile_create(pile, 2);
    double one_ms = 0;
    double two_ms = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        one_ms += take_turn(&one, bench_wall_ms);
        two_ms += take_turn(&two, bench_wall_ms);
    }
    bench_compare(bench, "one thread", two_ms / STEPS, one_ms / STEPS);
    bool same = physics_state_hash(one.world) == physics_state_hash(two.world);
    our_pile_destroy(&one);
    our_pile_destroy(&two);
    free(pile);
    return same || error_set(&bench->error, "two threads gave another result than one");
}
