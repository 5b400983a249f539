// Races and arena fights: three craft obey random commands, and the rest are driven.
#include "base/maths.h"
#include "game/match.h"
#include "io/track_file.h"
#include "programs/soak/soak.h"

#define JUMP_ROOM 60.0F    // m about a road or above a floor that are still its world
#define LONGEST_ABSENCE 30 // s that a craft may wait for a rescue or a respawn
#define LATE_GROWTH_MB 1.0 // In a match's second half, as lists reach their greatest lengths.

enum { RANDOM_PILOTS = 3 };

typedef struct Watch {
    Aabb world;
    GameFrame frame;
    int last_seen[MAX_CRAFT]; // tick
} Watch;

static bool is_finite(Transform pose, Vec3 velocity) {
    return vec3_is_finite(pose.position) && vec3_is_finite(velocity) &&
           vec3_is_finite(quat_rotate(pose.rotation, VEC3_UP));
}

static bool check_craft(Watch *watch, int id, Error *error) {
    const GameFrame *frame = &watch->frame;
    const CraftFrame *craft = &frame->craft.items[id];
    Vec3 at = craft->pose.position;
    if (!is_finite(craft->pose, craft->velocity) ||
        !isfinite(craft->hull + craft->boost_energy + craft->race.progress + craft->race.gap)) {
        return error_set(error, "craft %d has a value that is not a number", id);
    }
    if (craft->absent) {
        // In survival the fallen stay out.
        return frame->mode == MODE_SURVIVAL ||
               frame->tick - watch->last_seen[id] < LONGEST_ABSENCE * TICKS_PER_SECOND ||
               error_set(error, "craft %d never came back", id);
    }
    watch->last_seen[id] = frame->tick;
    return aabb_contains(watch->world, at) ||
           error_set(error, "craft %d is outside the world, at %g %g %g", id, at.x, at.y, at.z);
}

static bool check_frame(Watch *watch, Error *error) {
    for (int i = 0; i < watch->frame.objects.count; i++) {
        const ObjectFrame *object = &watch->frame.objects.items[i];
        if (!is_finite(object->pose, object->velocity)) {
            return error_set(error, "an object of kind %d is not a number", object->kind);
        }
    }
    bool is_sound = true;
    for (int id = 0; is_sound && id < watch->frame.craft.count; id++) {
        is_sound = check_craft(watch, id, error);
    }
    return is_sound;
}

static bool play(Episode *episode, const MatchDef *def, Aabb world, Error *error) {
    GameEngine *engine = match_start(def, error);
    if (engine == NULL) {
        return false;
    }
    Watch watch = {world};
    Command commands[MAX_CRAFT] = {0};
    double halfway_heap = INFINITY;
    bool is_sound = true;
    while (is_sound && engine->phase != PHASE_OVER && engine_seconds(engine) < episode->seconds) {
        for (int id = 0; id < RANDOM_PILOTS; id++) {
            soak_jostle(&episode->random, &commands[id]);
        }
        engine_step(engine, commands);
        engine_capture(engine, &watch.frame);
        is_sound = check_frame(&watch, error);
        if (engine->tick == (int)episode->seconds * TICKS_PER_SECOND / 2) {
            halfway_heap = soak_heap_megabytes();
        }
    }
    double growth = soak_heap_megabytes() - halfway_heap;
    episode->seconds = engine_seconds(engine);
    frame_free(&watch.frame);
    engine_destroy(engine);
    return is_sound && (growth < LATE_GROWTH_MB ||
                        error_set(error, "the heap grew by %.1f MB in the second half", growth));
}

static MatchDef random_def(Episode *episode, MatchMode mode) {
    int opponents = 2 + random_below(&episode->random, 6);
    MatchDef def = {match_default_setup((uint64_t)episode->number, RANDOM_PILOTS, opponents),
                    *episode->tuning};
    def.setup.mode = mode;
    def.setup.laps = MAX_LAPS;
    def.setup.threads = 1;
    def.setup.difficulty = (Difficulty)random_below(&episode->random, DIFFICULTIES);
    return def;
}

bool soak_race(Episode *episode, Error *error) {
    TrackCatalogue catalogue = track_catalogue();
    int built_in = 1;
    while (built_in < catalogue.count && catalogue.items[built_in].built_in) {
        built_in++;
    }
    snprintf(episode->level, sizeof episode->level, "%s",
             catalogue.items[episode->number % built_in].name);
    ARRAY_FREE(&catalogue);
    MatchDef def = random_def(episode, MODE_RACE);
    Track *track = track_load(episode->level, 1, error);
    def.track = track;
    bool is_sound =
        track != NULL && play(episode, &def, aabb_grow(track->bounds, JUMP_ROOM), error);
    track_free(track);
    return is_sound;
}

bool soak_arena(Episode *episode, Error *error) {
    bool is_battle = episode->number % 2 == 0;
    snprintf(episode->level, sizeof episode->level, is_battle ? "battle" : "survival");
    MatchDef def = random_def(episode, is_battle ? MODE_BATTLE : MODE_SURVIVAL);
    float reach = ARENA_DEFAULT_SPAN / 2.0F + ARENA_WALL_THICKNESS;
    return play(episode, &def, (Aabb){{-reach, 0, -reach}, {reach, JUMP_ROOM, reach}}, error);
}
