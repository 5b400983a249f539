#include "app/scene_run.h"

#include "app/cli/arguments.h"
#include "io/scene_file.h"
#include "io/tuning_file.h"

#include <inttypes.h>

const Option SCENE_OPTIONS[] = {
    {"--broadphase", NULL, OPTION_CHOICE, "How pairs are found; never changes a result",
     .choices = SCENE_BROADPHASE_NAMES},
    {"--tables", "FOLDER", OPTION_TEXT, "Prefer the tuning tables in this folder"},
    {0},
};

SceneWorld *scene_run_open(const Arguments *arguments, const char *otherwise, Error *error) {
    Scene scene;
    Tuning tuning;
    if (!tuning_load(&tuning, arguments_text(arguments, "--tables", NULL), error) ||
        !scene_load(&scene, arguments_operand(arguments, 0, otherwise), error)) {
        return NULL;
    }
    scene.settings.broadphase =
        (SceneBroadphase)arguments_int(arguments, "--broadphase", (int)scene.settings.broadphase);
    SceneWorld *world = scene_world_create(&scene, &tuning, error);
    scene_free(&scene);
    if (world != NULL) {
        engine_use_threads(world->engine, arguments_int(arguments, "--threads", 1));
    }
    return world;
}

// JSON has no way to write what is not a number.
static json_t *number_or_null(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *curves_to_json(const SceneWorld *world, const Gauges *gauges) {
    json_t *curves = json_array();
    for (int i = 0; i < gauges->count; i++) {
        const SceneCurve *curve = &world->scene.curves.items[i];
        const Gauge *gauge = &gauges->items[i];
        json_array_append_new(
            curves, json_pack("{ss ss so so so so}", "name", curve->label.name, "unit", curve->unit,
                              "measured", number_or_null(formula_value(gauge->measure)), "theory",
                              number_or_null(formula_value(gauge->theory)), "worst_error",
                              number_or_null((double)gauge->worst_error), "tolerance",
                              json_real((double)curve->tolerance)));
    }
    return curves;
}

static void print_curves(const SceneWorld *world, const Gauges *gauges) {
    for (int i = 0; i < gauges->count; i++) {
        const SceneCurve *curve = &world->scene.curves.items[i];
        const Gauge *gauge = &gauges->items[i];
        printf("Curve      %s: %.6g %s", curve->label.name, formula_value(gauge->measure),
               curve->unit);
        if (!isnan(gauge->worst_error)) {
            printf(", at most %.3g from theory", (double)gauge->worst_error);
        }
        putchar('\n');
    }
}

void scene_run_print_result(const SceneWorld *world, const Gauges *gauges, bool as_json) {
    const SceneState *state = &world->state;
    PhysicsCounts counts = physics_counts(world->engine->world);
    Measures all = scene_measure(world, NO_BODY);
    char hash[sizeof "0123456789abcdef"];
    snprintf(hash, sizeof hash, "%016" PRIx64, engine_state_hash(world->engine));
    if (as_json) {
        print_json(json_pack(
            "{sf si ss si si si si so so so}", "sim_seconds", state->time, "ticks",
            world->engine->tick, "state_hash", hash, "bodies", counts.bodies, "awake",
            counts.awake_bodies, "contacts", counts.contacts, "left_world", state->departures,
            "kinetic_energy", number_or_null(all.kinetic), "potential_energy",
            number_or_null(all.potential), "curves", curves_to_json(world, gauges)));
        return;
    }
    printf("Simulated  %g s in %d ticks\n", state->time, world->engine->tick);
    printf("Bodies     %d, of which %d are awake; %d contacts\n", counts.bodies,
           counts.awake_bodies, counts.contacts);
    if (state->departures > 0) {
        printf("Lost       %d left the world's bounds\n", state->departures);
    }
    printf("Energy     %.6g J kinetic, %.6g J potential\n", all.kinetic, all.potential);
    print_curves(world, gauges);
    printf("State      %s\n", hash);
}
