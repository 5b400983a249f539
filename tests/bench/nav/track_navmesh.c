// What a race asks of the navmesh, on each real circuit with its bumpers and crates in place.
#include "bench/bench.h"
#include "game/race/road_objects.h"
#include "io/track_file.h"
#include "level/track/track.h"
#include "level/track/track_features.h"
#include "platform/files.h"

#define CRAFT_RADIUS 1.3F  // m
#define LOOK_AHEAD 75.0F   // m
#define TRIP_SPACING 10.0F // m

typedef enum Task { BUILD, MOVE_CRATE, RAY, PATH, WEIGHTED_PATH, TASK_COUNT } Task;

static const char *const FIGURES[TASK_COUNT] = {"build_ms", "move_crate_ms", "ray_ms", "path_ms",
                                                "weighted_path_ms"};

typedef struct Circuit {
    Track *track;
    NavMesh *mesh;
    NavQuery *query;
    HoverHandle crate;
    Vec3Array stops; // Down the middle of the road, each with room for a craft.
} Circuit;

// False if a path is missing.
static bool perform(const Circuit *circuit, Task task, int stop) {
    int ahead = (stop + (int)(LOOK_AHEAD / TRIP_SPACING)) % circuit->stops.count;
    NavRequest trip = {circuit->stops.items[stop], circuit->stops.items[ahead], CRAFT_RADIUS,
                       .longest = 1.5F * LOOK_AHEAD, .border_spacing = 4};
    if (task == MOVE_CRATE) {
        NavShape crate = nav_rectangle(trip.start, (Vec2){1.4F, 1.4F}, (float)stop);
        nav_mesh_replace(circuit->mesh, circuit->crate, &crate);
        return nav_mesh_update(circuit->mesh, NAV_NO_LIMIT);
    }
    if (task == RAY) {
        return nav_ray(circuit->query, trip.start, trip.goal, trip.radius).share >= 0;
    }
    trip.weights[TRACK_AREA_PAD] = task == WEIGHTED_PATH ? 0.5F : 1;
    return nav_find_path(circuit->query, &trip).status == NAV_FOUND;
}

static void furnish(Circuit *circuit, const TrackFeatures *features) {
    for (int i = 0; i < features->count; i++) {
        NavShape shape = nav_circle(features->items[i].pose.position, FEATURE_OBSTACLE_RADIUS);
        if (features->items[i].kind == FEATURE_BUMPER || features->items[i].kind == FEATURE_CRATE) {
            nav_mesh_add(circuit->mesh, &shape, &circuit->crate);
        }
    }
    nav_mesh_update(circuit->mesh, NAV_NO_LIMIT);
    circuit->query = nav_query_create(circuit->mesh);
    for (int i = 0; (float)i * TRIP_SPACING < circuit->track->length; i++) {
        TrackPlace middle = track_place_at(circuit->track, 0, (float)i * TRIP_SPACING);
        NavPlace place = {track_pose_at(circuit->track, middle).position};
        nav_nearest(circuit->query, place.position, CRAFT_RADIUS, 4, &place);
        ARRAY_PUSH(&circuit->stops, place.position);
    }
}

// Keeps the worst circuit's mean for each task.
static bool run_circuit(Track *track, double worst_ms[TASK_COUNT]) {
    RacingLine line = racing_line_build(track, RACING_LINE_MARGIN);
    TrackFeatures features = track_features(track, &line, 1);
    double start = bench_cpu_ms();
    Circuit circuit = {track, track_navmesh_build(track, &features)};
    worst_ms[BUILD] = fmax(worst_ms[BUILD], bench_cpu_ms() - start);
    furnish(&circuit, &features);
    bool right = true;
    for (Task task = WEIGHTED_PATH; task > BUILD; task--) {
        start = bench_cpu_ms();
        for (int stop = 0; stop < circuit.stops.count; stop++) {
            right = perform(&circuit, task, stop) && right;
        }
        worst_ms[task] = fmax(worst_ms[task], (bench_cpu_ms() - start) / circuit.stops.count);
    }
    ARRAY_FREE(&circuit.stops);
    nav_query_destroy(circuit.query);
    nav_mesh_destroy(circuit.mesh);
    ARRAY_FREE(&features);
    racing_line_free(&line);
    return right;
}

BENCHMARK(track_navmesh, "track-navmesh") {
    Path folder = path_format("%s/circuits/tracks", bench->data_folder);
    NameList names = {0};
    folder_list(&names, folder.text, ".csv");
    double worst_ms[TASK_COUNT] = {0};
    bool done = names.count > 0 || error_at(&bench->error, folder.text, 0, "no circuit is here");
    for (int i = 0; done && i < names.count; i++) {
        Path file = path_format("%s/%s.csv", folder.text, names.items[i]);
        Track *track = track_load(file.text, 1, &bench->error);
        done = track != NULL && (run_circuit(track, worst_ms) ||
                                 error_at(&bench->error, file.text, 0, "a stretch has no path"));
        track_free(track);
    }
    name_list_free(&names);
    for (Task task = BUILD; task < TASK_COUNT; task++) {
        bench_figure(bench, FIGURES[task], worst_ms[task]);
    }
    return done;
}
