#include "bots/heat_file.h"

#include "bots/league.h"
#include "io/text/save.h"
#include "io/text/text.h"

#include <inttypes.h>

enum { HEAT_FORMAT = 1, LARGEST_FILE = 1 << 20 };

Path heat_file_path(const char *folder, int number, const char *extension) {
    return path_format("%s/heat-%04d%s", folder, number, extension);
}

static Path fingerprint_text(uint64_t fingerprint) {
    return path_format("%016" PRIx64, fingerprint);
}

static json_t *finish_to_json(const Tournament *tournament, const Finish *finish) {
    return json_pack("{ss si so ss?}", "bot", league_bot_name(tournament, finish->bot).text,
                     "place", finish->place, "time",
                     finish->finished ? json_real(finish->time) : json_null(), "retired",
                     finish->retired[0] != '\0' ? finish->retired : NULL);
}

bool heat_file_save(const char *path, uint64_t fingerprint, const Tournament *tournament,
                    const Heat *heat, const HeatResult *result, Error *error) {
    Saving saving;
    if (!save_begin(&saving, path, error)) {
        return false;
    }
    json_t *grid = json_array();
    for (int i = 0; i < result->count; i++) {
        json_array_append_new(grid, finish_to_json(tournament, &result->finishes[i]));
    }
    json_t *file =
        json_pack("{si si ss si ss sI so}", "hover_heat_format", HEAT_FORMAT, "simulation",
                  SIMULATION_VERSION, "tournament", fingerprint_text(fingerprint).text, "heat",
                  heat->number, "track", tournament->tracks.items[heat->track]->description.name,
                  "seed", (json_int_t)heat->seed, "grid", grid);
    json_dumpf(file, saving.file, JSON_INDENT(2));
    fputc('\n', saving.file);
    json_decref(file);
    return save_finish(&saving, error);
}

static bool read_finish(const json_t *json, int count, Finish *finish) {
    json_int_t place = json_integer_value(json_object_get(json, "place"));
    const json_t *time = json_object_get(json, "time");
    const char *reason = json_string_value(json_object_get(json, "retired"));
    finish->place = (int)(place >= 1 && place <= count ? place : 0);
    finish->finished = json_is_number(time);
    finish->time = json_number_value(time);
    text_copy(finish->retired, REASON_SIZE, reason != NULL ? reason : "");
    return finish->place > 0;
}

static bool has_text(const json_t *object, const char *key, const char *text) {
    const char *value = json_string_value(json_object_get(object, key));
    return value != NULL && strcmp(value, text) == 0;
}

// A fingerprint covers the simulation and its tables, so a later release cannot work it out again.
// Such a result is known by what it states: its track, its seed and its grid.
static bool is_earlier_result_of(const json_t *file, const Tournament *tournament,
                                 const Heat *heat) {
    const json_t *grid = json_object_get(file, "grid");
    bool matches = json_integer_value(json_object_get(file, "simulation")) < SIMULATION_VERSION &&
                   json_integer_value(json_object_get(file, "seed")) == (json_int_t)heat->seed &&
                   json_array_size(grid) == (size_t)heat->count &&
                   has_text(file, "track", tournament->tracks.items[heat->track]->description.name);
    for (int i = 0; matches && i < heat->count; i++) {
        matches = has_text(json_array_get(grid, (size_t)i), "bot",
                           league_bot_name(tournament, heat->bots[i]).text);
    }
    return matches;
}

static bool check_heading(const char *name, const json_t *file, bool is_ours, int number,
                          Error *error) {
    json_int_t format = json_integer_value(json_object_get(file, "hover_heat_format"));
    const char *tournament = json_string_value(json_object_get(file, "tournament"));
    if (format != HEAT_FORMAT || tournament == NULL) {
        return error_at(error, name, 0,
                        format > HEAT_FORMAT ? "this result is from a newer Hover"
                                             : "this is not a heat's result");
    }
    return (is_ours && json_integer_value(json_object_get(file, "heat")) == number) ||
           error_at(error, name, 0,
                    "this result is of another tournament: a bot, a track or a setting has "
                    "changed. Give the same again, or another --results folder");
}

bool heat_file_read(const char *name, const ByteArray *bytes, uint64_t fingerprint,
                    const Tournament *tournament, const Heat *heat, HeatResult *result,
                    Error *error) {
    json_error_t fault;
    json_t *file = json_loadb(bytes->count > 0 ? (const char *)bytes->items : "",
                              (size_t)bytes->count, 0, &fault);
    if (file == NULL) {
        return error_at(error, name, max_int(fault.line, 0),
                        "%s; remove the file to run its heat again", fault.text);
    }
    bool is_exact = has_text(file, "tournament", fingerprint_text(fingerprint).text);
    bool is_earlier = !is_exact && is_earlier_result_of(file, tournament, heat);
    bool read = check_heading(name, file, is_exact || is_earlier, heat->number, error);
    *result = (HeatResult){.count = heat->count, .is_from_earlier_release = is_earlier};
    for (int i = 0; read && i < heat->count; i++) {
        result->finishes[i].bot = heat->bots[i];
        read = read_finish(json_array_get(json_object_get(file, "grid"), (size_t)i), heat->count,
                           &result->finishes[i]) ||
               error_at(error, name, 0, "entry %d of the grid has no valid place", i + 1);
    }
    json_decref(file);
    return read;
}

bool heat_file_load(const char *path, uint64_t fingerprint, const Tournament *tournament,
                    const Heat *heat, HeatResult *result, Error *error) {
    ByteArray bytes = {0};
    bool read = file_read(&bytes, path, LARGEST_FILE, error) &&
                heat_file_read(path, &bytes, fingerprint, tournament, heat, result, error);
    ARRAY_FREE(&bytes);
    return read;
}
