#include "bench/race/tracks.h"

#include "io/track_file.h"
#include "io/tuning_file.h"
#include "platform/files.h"

#include <assert.h>

static bool add_track(Venue *venue, const char *name, Error *error) {
    Track *track = track_load(name, 1, error);
    if (track != NULL) {
        ARRAY_PUSH(&venue->tracks, track);
    }
    return track != NULL;
}

bool venue_open(Venue *venue, Bench *bench, const char *const *circuits) {
    *venue = (Venue){0};
    bool opened = tuning_load(&venue->tuning, NULL, &bench->error);
    TrackCatalogue catalogue = track_catalogue();
    for (int i = 0; opened && i < catalogue.count && catalogue.items[i].built_in; i++) {
        opened = add_track(venue, catalogue.items[i].path, &bench->error);
    }
    ARRAY_FREE(&catalogue);
    venue->own_tracks = venue->tracks.count;
    for (int i = 0; opened && circuits != NULL && circuits[i] != NULL; i++) {
        Path path = path_format("%s/circuits/tracks/%s.csv", bench->data_folder, circuits[i]);
        opened = add_track(venue, path.text, &bench->error);
    }
    if (!opened) {
        venue_close(venue);
    }
    return opened;
}

void venue_close(Venue *venue) {
    for (int i = 0; i < venue->tracks.count; i++) {
        track_free(venue->tracks.items[i]);
    }
    ARRAY_FREE(&venue->tracks);
}

Race *venue_race(const Venue *venue, int track, const MatchSetup *setup, Marshal *marshal,
                 void *notes) {
    Error error;
    Race *race = race_create(setup, venue->tracks.items[track], &venue->tuning, &error)->mode_state;
    assert(race != NULL);
    while (race->engine->phase != PHASE_OVER) {
        engine_step(race->engine, NULL);
        if (marshal != NULL) {
            marshal(race, notes);
        }
    }
    return race;
}
