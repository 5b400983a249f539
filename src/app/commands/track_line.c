#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "io/track/track_file.h"
#include "level/track/facts.h"
#include "level/track/line/speed_profile.h"

static const Option LINE_OPTIONS[] = {
    {"--margin", "M", OPTION_NUMBER, "Metres to keep from both edges (default 2)", 0,
     (double)TRACK_WIDEST_SIDE},
    {"--speeds", NULL, OPTION_FLAG, "Add columns of distance, curvature and speed"},
    {0},
};

// World (x, z) is file (x, -y), and the file's lengths were multiplied by the scale.
static void print_line(const Track *track, const RacingLine *line, double scale, bool with_speeds) {
    const LinePoints *points = &line->routes[TRACK_MAIN_ROUTE];
    TrackOrigin origin = track->description.origin;
    SpeedProfile profile = speed_profile_build(track, line, speed_limits_typical());
    puts(with_speeds ? "# x_m,y_m,s_m,curvature_per_m,speed_m_per_s" : "# x_m,y_m");
    double distance = 0;
    for (int i = 0; i < points->count; i++) {
        LinePoint point = points->items[i];
        printf("%.6f,%.6f", (origin.x + (double)point.position.x) / scale,
               -(origin.z + (double)point.position.z) / scale);
        if (with_speeds) {
            printf(",%.2f,%.6f,%.2f", distance, (double)point.curvature,
                   (double)profile.speeds[TRACK_MAIN_ROUTE].items[i]);
        }
        putchar('\n');
        distance += (double)point.step;
    }
    speed_profile_free(&profile);
}

static int run(const Arguments *arguments, Error *error) {
    const char *name = arguments_operand(arguments, 0, NULL);
    double scale = arguments_number(arguments, "--scale", 1);
    Track *track = track_load(name, scale, error);
    if (track == NULL) {
        return EXIT_FAILURE;
    }
    double margin = arguments_number(arguments, "--margin", (double)RACING_LINE_MARGIN);
    double narrowest = (double)track_facts(track).min_width;
    bool fits = 2 * margin <= narrowest;
    if (fits) {
        RacingLine line = racing_line_build(track, (float)margin);
        print_line(track, &line, scale, arguments_has(arguments, "--speeds"));
        racing_line_free(&line);
    } else {
        error_at(error, name, 0, "no line keeps %g m from both edges: the road narrows to %.2f m",
                 margin, narrowest);
    }
    track_free(track);
    return fits ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Subcommand TRACK_LINE_COMMAND = {
    .name = "track line",
    .operands = "TRACK",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Print a track's racing line as CSV",
    .options = {LINE_OPTIONS, SCALE_OPTIONS},
    .examples = {"track line circuit.csv --margin 0.75", "track line aurora --speeds"},
    .run = run,
};
