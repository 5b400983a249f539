// A Hover bot: it aims at the middle of the road ahead, and brakes in time for each bend.
//     cc bot.c -ljansson -lm -o bot
#include <jansson.h>
#include <math.h>
#include <stdio.h>

#define SPACING 2.5 // m between the track's points, roughly
#define CAUTION 0.7 // The fraction of the grip and of the brakes that it uses.

static double number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static double component(const json_t *object, const char *key, size_t axis) {
    return json_number_value(json_array_get(json_object_get(object, key), axis));
}

static const json_t *point_ahead(const json_t *track, const json_t *self, double metres) {
    const json_t *points = json_object_get(track, "points");
    size_t index = (size_t)(number(self, "point") + metres / SPACING);
    return json_array_get(points, index % json_array_size(points));
}

// The most from which every bend within 150 m can be made: v^2 = a r + 2 b s.
static double safe_speed(const json_t *track, const json_t *self) {
    const json_t *limits = json_object_get(track, "limits");
    double least = INFINITY;
    for (int metres = 0; metres < 150; metres += 5) {
        const json_t *there = point_ahead(track, self, metres);
        double in_bend = number(limits, "grip") / fmax(fabs(number(there, "curvature")), 1e-4);
        double braking = 2 * number(limits, "braking") * metres;
        least = fmin(least, number(there, "grip") * (in_bend + braking));
    }
    return sqrt(CAUTION * least);
}

int main(void) {
    json_t *track = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL);
    double moving_at = 0;
    for (json_t *seen; (seen = json_loadf(stdin, JSON_DISABLE_EOF_CHECK, NULL)) != NULL;) {
        const json_t *self = json_object_get(seen, "self");
        const json_t *target = point_ahead(track, self, 8 + 0.45 * number(self, "speed"));
        double rightward = 0, forward = 0;
        for (size_t axis = 0; axis < 3; axis++) {
            double way = component(target, "position", axis) - component(self, "position", axis);
            rightward += way * component(self, "right", axis);
            forward += way * component(self, "forward", axis);
        }
        double spare_speed = safe_speed(track, self) - number(self, "speed");
        moving_at = number(self, "speed") > 3 ? number(seen, "time") : moving_at;
        printf("{\"steer\": %g, \"thrust\": %g, \"brake\": %g, \"rescue\": %d}\n",
               3.5 * atan2(rightward, forward), spare_speed, -spare_speed / 4,
               number(seen, "time") > moving_at + 3);
        fflush(stdout);
        json_decref(seen);
    }
    json_decref(track);
}
