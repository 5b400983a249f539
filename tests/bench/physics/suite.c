// Each scene in Hover and in its peers. They take turns of a few steps, so that all meet the same
// machine. Steps grow dearer as a pile forms, so the time given is the mean of all of them.
#include "base/memory.h"
#include "bench/bench.h"
#include "bench/physics/workloads.h"

#include <stdio.h>

enum { MAX_CONTENDERS = 3, STEPS_A_TURN = 10 };

// One engine's run of one workload.
typedef struct Attempt {
    const Contender *contender;
    const Workload *workload;
    void *world;
    double step_ms;
    double cast_sum;   // m
    double worst_gap;  // m, at any joint after any turn
    double time_awake; // s
} Attempt;

// ---- Measures of quality

typedef double BodyMeasure(const Attempt *attempt, int body);

static double mean_over_dynamic(const Attempt *attempt, BodyMeasure *measure) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < attempt->workload->body_count; i++) {
        if (attempt->workload->bodies[i].motion == WORKLOAD_DYNAMIC) {
            sum += measure(attempt, i);
            count++;
        }
    }
    return sum / count;
}

static Vec3 position_of(const Attempt *attempt, int body) {
    return attempt->contender->pose(attempt->world, body).position;
}

static double speed_of(const Attempt *attempt, int body) {
    return vec3_length(attempt->contender->velocity(attempt->world, body));
}

static double wakefulness_of(const Attempt *attempt, int body) {
    return attempt->contender->is_awake(attempt->world, body);
}

static double mean_speed(const Attempt *attempt) {
    return mean_over_dynamic(attempt, speed_of);
}

static double worst_drift(const Attempt *attempt) {
    float worst = 0;
    for (int i = 0; i < attempt->workload->body_count; i++) {
        Vec3 start = attempt->workload->bodies[i].pose.position;
        worst = max_float(worst, vec3_distance(position_of(attempt, i), start));
    }
    return worst;
}

// Bodies that have passed through the terrain or the drum, and so fallen below both.
static double count_lost(const Attempt *attempt) {
    const float lowest = -5.5F; // m
    int lost = 0;
    for (int i = 0; i < attempt->workload->body_count; i++) {
        lost += !(position_of(attempt, i).y > lowest);
    }
    return lost;
}

static double worst_gap(const Attempt *attempt) {
    return attempt->worst_gap;
}

static double mean_distance(const Attempt *attempt) {
    return attempt->cast_sum / attempt->workload->ray_count;
}

static double time_awake(const Attempt *attempt) {
    return attempt->time_awake;
}

static void watch_joints(Attempt *attempt) {
    for (int i = 0; i < attempt->workload->joint_count; i++) {
        const WorkloadJoint *joint = &attempt->workload->joints[i];
        Vec3 ends[2];
        for (int k = 0; k < 2; k++) {
            Transform pose = attempt->contender->pose(attempt->world, joint->bodies[k]);
            ends[k] = transform_to_world(pose, joint->local_anchors[k]);
        }
        attempt->worst_gap = fmax(attempt->worst_gap, vec3_distance(ends[0], ends[1]));
    }
}

// ---- Running

static Attempt attempt_begin(const Contender *contender, const Workload *workload) {
    Attempt attempt = {contender, workload, contender->create(workload)};
    if (workload->ray_count > 0) {
        contender->step(attempt.world); // An engine may put new bodies in order only now.
    }
    return attempt;
}

static void take_turn(Attempt *attempt, int first_step, double (*clock_ms)(void)) {
    const Workload *workload = attempt->workload;
    int rays_a_step = workload->ray_count / workload->steps;
    double start = clock_ms();
    for (int step = first_step; step < first_step + STEPS_A_TURN; step++) {
        for (int i = step * rays_a_step; i < (step + 1) * rays_a_step; i++) {
            attempt->cast_sum +=
                attempt->contender->cast(attempt->world, workload->rays[i], workload->cast_radius);
        }
        if (rays_a_step == 0) {
            attempt->contender->step(attempt->world);
        }
    }
    attempt->step_ms += (clock_ms() - start) / workload->steps;
    watch_joints(attempt);
    if (workload->sleep && mean_over_dynamic(attempt, wakefulness_of) > 0) {
        attempt->time_awake = (first_step + STEPS_A_TURN) * WORKLOAD_TIME_STEP;
    }
}

static void run_in_turns(Attempt *attempts, int count, double (*clock_ms)(void)) {
    for (int step = 0; step < attempts->workload->steps; step += STEPS_A_TURN) {
        for (int i = 0; i < count; i++) {
            take_turn(&attempts[i], step, clock_ms);
        }
    }
}

// ---- The suite

typedef struct SuiteScene {
    const char *name;
    WorkloadBuilder *build;
    int size;
    const char *quality_name;
    double (*quality)(const Attempt *attempt);
} SuiteScene;

static const SuiteScene SCENES[] = {
    {"pile", workload_pile, 20, "mean_speed_m_s", mean_speed},
    {"small-pile", workload_small_pile, 5, "mean_speed_m_s", mean_speed},
    {"pyramids", workload_pyramids, 10, "worst_drift_m", worst_drift},
    {"great-pyramid", workload_great_pyramid, 60, "worst_drift_m", worst_drift},
    {"hulls", workload_hulls, 32, "mean_speed_m_s", mean_speed},
    {"net", workload_net, 50, "worst_gap_m", worst_gap},
    {"chains", workload_chains, 40, "worst_gap_m", worst_gap},
    {"rain", workload_rain, 32, "bodies_lost", count_lost},
    {"washer", workload_washer, 7, "bodies_lost", count_lost},
    {"rays", workload_rays, 100, "mean_distance_m", mean_distance},
    {"sphere-casts", workload_sphere_casts, 30, "mean_distance_m", mean_distance},
    {"sleep", workload_dropped_cubes, 8, "time_awake_s", time_awake},
};

// What counts in `sleep` is the simulated time, so it stays out of the mean of the ratios.
static bool is_timed(const SuiteScene *scene) {
    return scene->quality != time_awake;
}

// Ours comes first, and then the peer that the headline names.
typedef struct Standings {
    const Contender *contenders[MAX_CONTENDERS];
    int count, scene_count;
    double log_ms[MAX_CONTENDERS]; // Summed over the scenes.
    double worst_ratios[MAX_CONTENDERS];
    const char *worst_scenes[MAX_CONTENDERS];
} Standings;

static Standings choose_contenders(const Bench *bench) {
    const Contender *const peers[] = {&BOX3D_CONTENDER, &BULLET_CONTENDER};
    Standings standings = {{&HOVER_CONTENDER}, 1};
    for (int i = 0; i < COUNT_OF(peers); i++) {
        if (peers[i]->create != NULL &&
            (bench->peer == NULL || compare_ignoring_case(bench->peer, peers[i]->name) == 0)) {
            standings.contenders[standings.count++] = peers[i];
        }
    }
    return standings;
}

static void score(Standings *standings, const SuiteScene *scene, const Attempt *attempts) {
    standings->scene_count++;
    for (int i = 0; i < standings->count; i++) {
        double ratio = attempts[0].step_ms / attempts[i].step_ms;
        standings->log_ms[i] += log(attempts[i].step_ms);
        if (ratio > standings->worst_ratios[i]) {
            standings->worst_ratios[i] = ratio;
            standings->worst_scenes[i] = scene->name;
        }
    }
}

// A ratio is our time over the peer's.
static void run_scene(Bench *bench, Standings *standings, const SuiteScene *scene) {
    Workload workload = {0};
    scene->build(&workload, bench->size > 0 ? bench->size : scene->size);
    Attempt attempts[MAX_CONTENDERS] = {attempt_begin(standings->contenders[0], &workload)};
    for (int i = 1; i < standings->count; i++) {
        attempts[i] = attempt_begin(standings->contenders[i], &workload);
    }
    run_in_turns(attempts, standings->count, bench_cpu_ms);
    if (is_timed(scene) || bench->scene != NULL) {
        score(standings, scene, attempts);
    }
    for (int i = 0; i < standings->count; i++) {
        json_t *figures =
            json_pack("{sf sf}", i == 0 ? "ms" : "ratio",
                      i == 0 ? attempts[0].step_ms : attempts[0].step_ms / attempts[i].step_ms,
                      scene->quality_name, scene->quality(&attempts[i]));
        char name[64];
        snprintf(name, sizeof name, "%s %s", scene->name, attempts[i].contender->name);
        json_object_set_new(bench->figures, name, figures);
        attempts[i].contender->destroy(attempts[i].world);
    }
    workload_free(&workload);
}

static double mean_ms(const Standings *standings, int contender) {
    return exp(standings->log_ms[contender] / standings->scene_count);
}

BENCHMARK(suite, "suite") {
    Standings standings = choose_contenders(bench);
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        if (bench->scene == NULL || strcmp(bench->scene, SCENES[i].name) == 0) {
            run_scene(bench, &standings, &SCENES[i]);
        }
    }
    if (standings.scene_count == 0) {
        return error_set(&bench->error, "no scene is named %s", bench->scene);
    }
    for (int i = standings.count - 1; i > 0; i--) {
        const char *peer = standings.contenders[i]->name;
        bench_compare(bench, peer, mean_ms(&standings, 0), mean_ms(&standings, i));
        json_object_set_new(bench->figures, peer,
                            json_pack("{sf sf ss}", "mean_ratio",
                                      mean_ms(&standings, 0) / mean_ms(&standings, i),
                                      "worst_ratio", standings.worst_ratios[i], "worst_scene",
                                      standings.worst_scenes[i]));
    }
    return true;
}

// ---- The pile alone

static double height_of(const Attempt *attempt, int body) {
    return position_of(attempt, body).y;
}

BENCHMARK(pile_beside_bullet, "pile") {
    Workload pile = {0};
    workload_pile(&pile, SCENES[0].size);
    Attempt attempts[] = {attempt_begin(&HOVER_CONTENDER, &pile),
                          attempt_begin(&BULLET_CONTENDER, &pile)};
    run_in_turns(attempts, COUNT_OF(attempts), bench_cpu_ms);
    double speed = mean_speed(&attempts[0]), peer_speed = mean_speed(&attempts[1]);
    double lost = count_lost(&attempts[0]);
    bench_compare(bench, "Bullet", attempts[0].step_ms, attempts[1].step_ms);
    bench_figure(bench, "mean_speed_m_s", speed);
    bench_figure(bench, "peer_mean_speed_m_s", peer_speed);
    bench_figure(bench, "mean_height_m", mean_over_dynamic(&attempts[0], height_of));
    bench_figure(bench, "peer_mean_height_m", mean_over_dynamic(&attempts[1], height_of));
    HOVER_CONTENDER.destroy(attempts[0].world);
    BULLET_CONTENDER.destroy(attempts[1].world);
    workload_free(&pile);
    return (lost == 0 && speed <= peer_speed) ||
           error_set(&bench->error, "our pile loses %g pieces and ends at %.4f m/s; Bullet's %.4f",
                     lost, speed, peer_speed);
}

BENCHMARK(pile_on_two_threads, "pile-threads") {
    Workload pile = {0};
    workload_pile(&pile, SCENES[0].size);
    Workload threaded = pile;
    threaded.threads = 2;
    Attempt attempts[] = {attempt_begin(&HOVER_CONTENDER, &pile),
                          attempt_begin(&HOVER_CONTENDER, &threaded)};
    run_in_turns(attempts, COUNT_OF(attempts), bench_wall_ms);
    bench_compare(bench, "one thread", attempts[1].step_ms, attempts[0].step_ms);
    bool same = true;
    for (int i = 0; i < pile.body_count; i++) {
        same &= vec3_distance(position_of(&attempts[0], i), position_of(&attempts[1], i)) == 0;
    }
    HOVER_CONTENDER.destroy(attempts[0].world);
    HOVER_CONTENDER.destroy(attempts[1].world);
    workload_free(&pile);
    return same || error_set(&bench->error, "two threads gave another result than one");
}
