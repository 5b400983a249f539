#include "game/race/rules/racer.h"

#include "game/clock.h"
#include "level/track/place.h"

#define CHECKPOINT_REACH 40.0F   // m along the road within which a touch is of this stretch.
#define WRONG_WAY_COSINE (-0.3F) // Between the nose and the road.
#define WRONG_WAY_PATIENCE 1.0F  // s
#define SOUND_HEIGHT 2.5F        // m from the road's surface

Racer racer_on_grid(const Track *track, Vec3 position) {
    Racer racer = {.line_crossings = -1, .rescued_at = -INFINITY};
    racer.place = racer.safe_place = track_locate_anywhere(track, position);
    racer.progress = racer.place.lap_distance - track->length;
    return racer;
}

// The distance round the lap jumps by a whole lap at the start line, and nowhere else.
void racer_move(Racer *racer, const Track *track, TrackPlace place) {
    float jump = place.lap_distance - racer->place.lap_distance;
    if (fabsf(jump) > track->length / 2) {
        racer->line_crossings += jump < 0 ? 1 : -1;
    }
    racer->place = place;
    racer->progress = (float)racer->line_crossings * track->length + place.lap_distance;
}

float racer_next_checkpoint(const Racer *racer, const Track *track) {
    int lap = racer->checkpoints / track->checkpoints.count;
    int next = racer->checkpoints % track->checkpoints.count;
    return (float)lap * track->length + track->checkpoints.items[next].lap_distance;
}

void racer_pass_checkpoint(Racer *racer, const Track *track, int checkpoint) {
    bool is_next = checkpoint == racer->checkpoints % track->checkpoints.count;
    float distance = fabsf(racer_next_checkpoint(racer, track) - racer->progress);
    if (is_next && distance < CHECKPOINT_REACH) {
        racer->checkpoints++;
    }
}

int racer_laps_done(const Racer *racer) {
    return racer->sectors / SECTORS_PER_LAP;
}

static void complete_sector(Racer *racer, GameEngine *engine, const Craft *craft, double time,
                            int laps) {
    Vec3 position = craft->motion.pose.position;
    double lap_time = time - racer->lap_began;
    GameEvent *split = engine_announce(engine, EVENT_SECTOR, craft->id, position, (float)lap_time);
    split->other = racer->sectors % SECTORS_PER_LAP;
    racer->sectors++;
    if (racer->sectors % SECTORS_PER_LAP != 0) {
        return;
    }
    racer->lap_times[racer_laps_done(racer) - 1] = lap_time;
    racer->lap_began = time;
    engine_announce(engine, EVENT_LAP, craft->id, position, (float)lap_time);
    if (racer_laps_done(racer) == laps) {
        racer->finished = true;
        racer->finish_time = time;
        engine_announce(engine, EVENT_FINISHED, craft->id, position, (float)time);
    }
}

// The craft passed the mark part of the way through the tick: t = t0 + dt (mark - s0) / (s1 - s0).
static void time_sectors(Racer *racer, GameEngine *engine, const Craft *craft, const Track *track,
                         int tick, int laps, float progress_before) {
    int laps_at_mark = (racer->sectors + 1) / SECTORS_PER_LAP;
    float mark = track->length * (float)(racer->sectors + 1) / SECTORS_PER_LAP;
    bool has_checkpoints = racer->checkpoints > laps_at_mark * track->checkpoints.count;
    if (racer->progress >= mark && has_checkpoints) {
        float share = progress_before < mark ? ramp(mark, progress_before, racer->progress) : 1;
        complete_sector(racer, engine, craft, (tick + (double)share) / TICKS_PER_SECOND, laps);
    }
}

static bool is_sound_on_road(const Racer *racer, const Craft *craft, const TrackSection *section) {
    return craft->footing.contact == 1 && racer->place.edge_room > 0 &&
           fabsf(racer->place.height) < SOUND_HEIGHT && (section->flags & SECTION_GAP) == 0;
}

void racer_update(Racer *racer, GameEngine *engine, const Craft *craft, const Track *track,
                  int tick, int laps) {
    float progress_before = racer->progress;
    racer_move(racer, track, track_locate(track, craft->motion.pose.position, racer->place));
    const TrackSection *section =
        route_section(&track->routes[racer->place.route], racer->place.section);
    if (is_sound_on_road(racer, craft, section)) {
        racer->safe_place = racer->place;
    }
    bool faces_back = vec3_dot(craft->motion.forward, section->forward) < WRONG_WAY_COSINE;
    racer->wrong_way_time = faces_back ? racer->wrong_way_time + TICK_SECONDS : 0;
    bool has_fallen = racer->place.height <= -SOUND_HEIGHT;
    if (!racer->finished && !has_fallen) {
        time_sectors(racer, engine, craft, track, tick, laps, progress_before);
    }
}

RaceStanding racer_standing(const Racer *racer, double time, int laps) {
    int done = racer_laps_done(racer);
    RaceStanding standing = {.lap = min_int(done + 1, laps),
                             .progress = racer->progress,
                             .lap_time = (float)fmax(time - racer->lap_began, 0),
                             .finish_time = (float)racer->finish_time,
                             .finished = racer->finished,
                             .wrong_way = racer->wrong_way_time > WRONG_WAY_PATIENCE};
    for (int lap = 0; lap < done; lap++) {
        standing.last_lap = (float)racer->lap_times[lap];
        if (lap == 0 || standing.last_lap < standing.best_lap) {
            standing.best_lap = standing.last_lap;
        }
    }
    if (racer->finished) {
        standing.lap_time = standing.last_lap;
    }
    return standing;
}
