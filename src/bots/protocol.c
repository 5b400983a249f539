// The lines of the bot protocol, as JSON. report/bots.md lists their keys.
#include "bots/protocol.h"

#include "game/craft_dynamics.h"
#include "io/parse.h"

#include <jansson.h>

// ---- The track and the observations

#define OBSERVED_RANGE 150.0F // m

enum { DIGITS = 7 };

static const char *const OBJECT_NAMES[] = {
    [OBJECT_BUMPER] = "bumper",   [OBJECT_BOOST_PAD] = "pad",   [OBJECT_CRATE] = "crate",
    [OBJECT_PICK_UP] = "pick_up", [OBJECT_PROJECTILE] = "shot", [OBJECT_MINE] = "mine",
    [OBJECT_SWEEPER] = "sweeper"};

static char *to_line(json_t *message) {
    char *line = json_dumps(message, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
    json_decref(message);
    return line;
}

static json_t *number(float value) {
    return json_real((double)value);
}

static json_t *vector(Vec3 v) {
    return json_pack("[ooo]", number(v.x), number(v.y), number(v.z));
}

static json_t *describe_points(const TrackRoute *route) {
    json_t *points = json_array();
    for (int i = 0; i < route->sections.count; i++) {
        const TrackSection *section = &route->sections.items[i];
        json_array_append_new(
            points, json_pack("{so so so so so so}", "position", vector(section->centre), "along",
                              number(section->along), "left", number(section->left_width), "right",
                              number(section->right_width), "curvature", number(section->curvature),
                              "grip", number(section->grip)));
    }
    return points;
}

static json_t *describe_limits(const CraftSpec *spec) {
    return json_pack("{so so so so so}", "top_speed", number(craft_top_speed(spec)), "thrust",
                     number(spec->thrust / spec->mass), "grip", number(craft_grip(spec)), "braking",
                     number(craft_braking(spec)), "turn_rate", number(spec->turn_rate));
}

char *protocol_track_line(const MatchDef *def, int craft) {
    const Track *track = def->track;
    CraftSpec spec = craft_spec_in_class(
        tuning_craft(&def->tuning, def->setup.entrants[craft].variant), def->setup.speed_class);
    return to_line(json_pack(
        "{ss si si si ss sb sf so ss so so}", "type", "track", "protocol", BOT_PROTOCOL, "id",
        craft, "laps", def->setup.laps, "class", SPEED_CLASS_NAMES[def->setup.speed_class],
        "assist", def->setup.entrants[craft].assist, "step",
        (double)TICKS_PER_OBSERVATION / TICKS_PER_SECOND, "limits", describe_limits(&spec), "name",
        track->description.name, "length", number(track->length), "points",
        describe_points(&track->routes[TRACK_MAIN_ROUTE])));
}

static json_t *describe_craft(const GameFrame *frame, int id) {
    const CraftFrame *craft = &frame->craft.items[id];
    Quat rotation = craft->pose.rotation;
    return json_pack(
        "{si so so so so so si so}", "id", id, "position", vector(craft->pose.position), "velocity",
        vector(craft->velocity), "forward", vector(quat_rotate(rotation, VEC3_FORWARD)), "right",
        vector(quat_rotate(rotation, VEC3_RIGHT)), "progress", number(craft->race.progress),
        "place", craft->place, "hull", number(craft->hull));
}

static json_t *describe_self(const GameFrame *frame, int id, TrackPlace place) {
    const CraftFrame *craft = &frame->craft.items[id];
    json_t *self = describe_craft(frame, id);
    json_object_update_new(self, json_pack("{so si so si so ss si sb}", "speed",
                                           number(vec3_length(craft->velocity)), "point",
                                           place.section, "offset", number(place.offset), "lap",
                                           craft->race.lap, "boost", number(craft->boost_energy),
                                           "item", ITEM_KIND_NAMES[craft->item], "ammo",
                                           craft->ammo, "grounded", craft->grounded));
    json_object_update_new(self, json_pack("{so so so sb sb}", "drift_charge",
                                           number(craft->drift_charge), "revs", number(craft->revs),
                                           "slipstream", number(craft->slipstream), "recharging",
                                           craft->recharging, "burning_hull", craft->burning_hull));
    return self;
}

static json_t *describe_rivals(const GameFrame *frame, int id) {
    Vec3 own = frame->craft.items[id].pose.position;
    json_t *rivals = json_array();
    for (int i = 0; i < frame->craft.count; i++) {
        const CraftFrame *rival = &frame->craft.items[i];
        if (i != id && !rival->absent &&
            vec3_distance(own, rival->pose.position) < OBSERVED_RANGE) {
            json_array_append_new(rivals, describe_craft(frame, i));
        }
    }
    return rivals;
}

static json_t *describe_objects(const GameFrame *frame, Vec3 own) {
    json_t *objects = json_array();
    for (int i = 0; i < frame->objects.count; i++) {
        const ObjectFrame *object = &frame->objects.items[i];
        bool is_taken = object->kind == OBJECT_PICK_UP && object->pulse > 0;
        if (!is_taken && (int)object->kind < COUNT_OF(OBJECT_NAMES) &&
            OBJECT_NAMES[object->kind] != NULL &&
            vec3_distance(own, object->pose.position) < OBSERVED_RANGE) {
            json_array_append_new(objects,
                                  json_pack("{ss so so}", "kind", OBJECT_NAMES[object->kind],
                                            "position", vector(object->pose.position), "velocity",
                                            vector(object->velocity)));
        }
    }
    return objects;
}

// They have a key of their own, since a bot may steer round any object of a kind that it does not
// know.
static json_t *describe_recharge_strips(const GameFrame *frame, Vec3 own) {
    json_t *strips = json_array();
    for (int i = 0; i < frame->objects.count; i++) {
        const ObjectFrame *strip = &frame->objects.items[i];
        if (strip->kind == OBJECT_RECHARGE_STRIP &&
            vec3_distance(own, strip->pose.position) < OBSERVED_RANGE) {
            json_array_append_new(
                strips,
                json_pack("{so so so so}", "position", vector(strip->pose.position), "forward",
                          vector(quat_rotate(strip->pose.rotation, VEC3_FORWARD)), "width",
                          number(strip->size.x), "length", number(strip->size.z)));
        }
    }
    return strips;
}

char *protocol_observation_line(const GameFrame *frame, int craft, TrackPlace place) {
    Vec3 own = frame->craft.items[craft].pose.position;
    return to_line(json_pack("{ss si so so so so so}", "type", "observation", "tick", frame->tick,
                             "time", number(frame->time), "self",
                             describe_self(frame, craft, place), "rivals",
                             describe_rivals(frame, craft), "objects", describe_objects(frame, own),
                             "recharge_strips", describe_recharge_strips(frame, own)));
}

// ---- Commands

enum { AXES = 4, BUTTONS = 6, SHIFT_KEY = AXES + BUTTONS };

static const char *const KEYS[] = {"thrust",         "brake",           "steer", "pitch",
                                   "left_air_brake", "right_air_brake", "boost", "fire",
                                   "rescue",         "retire",          "shift"};

static bool read_key(const char *key, const json_t *value, Command *command, Error *error) {
    float *const axes[AXES] = {&command->thrust, &command->brake, &command->steer, &command->pitch};
    bool *const buttons[BUTTONS] = {&command->left_air_brake, &command->right_air_brake,
                                    &command->boost,          &command->fire,
                                    &command->rescue,         &command->retire};
    int index = names_find(key, KEYS, COUNT_OF(KEYS));
    if (index < 0) {
        return names_refuse("key", key, KEYS, COUNT_OF(KEYS), error);
    }
    if (!json_is_number(value) && !json_is_boolean(value)) {
        return error_set(error, "\"%s\" must be a number, true or false", KEYS[index]);
    }
    double amount = json_is_true(value) ? 1 : fmin(fmax(json_number_value(value), -1), 1);
    if (index < AXES) {
        *axes[index] = (float)amount;
    } else if (index == SHIFT_KEY) {
        command->shift = (int)lround(amount);
    } else {
        *buttons[index - AXES] = amount != 0;
    }
    return true;
}

bool protocol_read_command(const char *line, Command *command, Error *error) {
    json_error_t fault;
    json_t *answer = json_loads(line, JSON_DECODE_INT_AS_REAL, &fault);
    bool read = json_is_object(answer) || error_set(error, "\"%.60s\" is not a JSON object", line);
    *command = (Command){0};
    for (void *entry = json_object_iter(answer); read && entry != NULL;
         entry = json_object_iter_next(answer, entry)) {
        read = read_key(json_object_iter_key(entry), json_object_iter_value(entry), command, error);
    }
    json_decref(answer);
    return read || error_set(error, "talked nonsense: %s", error->message);
}
