#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "io/track/track_file.h"
#include "level/track/facts.h"
#include "level/track/line/speed_profile.h"

static double predict_lap_time(const Track *track) {
    return (double)speed_profile_predict_lap(track, speed_limits_typical());
}

static json_t *in_thousandths(double value) {
    return json_real(round(value * 1000) / 1000);
}

static void print_as_json(const Track *track, TrackFacts facts) {
    json_t *result = json_object();
    json_object_set_new(result, "name", json_string(track->description.name));
    json_object_set_new(result, "length", in_thousandths(facts.length));
    json_object_set_new(result, "min_width", in_thousandths((double)facts.min_width));
    json_object_set_new(result, "max_width", in_thousandths((double)facts.max_width));
    json_object_set_new(result, "crossings", json_integer(track->crossings));
    json_object_set_new(result, "height_range", in_thousandths((double)facts.height_range));
    json_object_set_new(result, "tightest_radius", in_thousandths((double)facts.tightest_radius));
    json_object_set_new(result, "short_cuts", json_integer(track->route_count - 1));
    json_object_set_new(result, "predicted_lap_time", in_thousandths(predict_lap_time(track)));
    print_json(result);
}

static void print_for_people(const Track *track, TrackFacts facts) {
    const char *idea = track->description.idea;
    printf("%s%s%s\n", track->description.name, idea[0] != '\0' ? ": " : "", idea);
    printf("  Length          %.0f m\n", facts.length);
    printf("  Width           %.1f to %.1f m\n", (double)facts.min_width, (double)facts.max_width);
    printf("  Height range    %.1f m\n", (double)facts.height_range);
    printf("  Tightest bend   %.0f m radius\n", (double)facts.tightest_radius);
    printf("  Crossings       %d\n", track->crossings);
    printf("  Short cuts      %d\n", track->route_count - 1);
    printf("  Predicted lap   %.1f s\n", predict_lap_time(track));
}

static int run(const Arguments *arguments, Error *error) {
    Track *track = track_load(arguments_operand(arguments, 0, NULL),
                              arguments_number(arguments, "--scale", 1), error);
    if (track == NULL) {
        return EXIT_FAILURE;
    }
    if (arguments_has(arguments, "--json")) {
        print_as_json(track, track_facts(track));
    } else {
        print_for_people(track, track_facts(track));
    }
    track_free(track);
    return EXIT_SUCCESS;
}

const Subcommand TRACK_INFO_COMMAND = {
    .name = "track info",
    .operands = "TRACK",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Measure a track, and check that it can be raced",
    .options = {SCALE_OPTIONS, JSON_OPTIONS},
    .examples = {"track info aurora", "track info model-circuit.csv --scale 10 --json"},
    .run = run,
};
