#include "bench/frame/showing.h"

#include "app/assets.h"
#include "io/text/folders.h"
#include "io/track/track_file.h"
#include "io/tuning/tuning_file.h"

enum { OPPONENTS = 7 };

static bool start_race(Showing *showing, Error *error) {
    MatchKit kit = {.setup = match_default_setup(1, 1, OPPONENTS)};
    kit.setup.entrants[0].pilot = PILOT_AUTOPILOT;
    kit.track = showing->track = track_load(NULL, 1, error);
    if (kit.track == NULL || !tuning_load(&kit.tuning, NULL, error)) {
        return false;
    }
    showing->run = run_start(&kit, &(RunOptions){0}, error);
    return showing->run != NULL;
}

bool showing_start(Showing *showing, Error *error) {
    showing->renderer = renderer_create(data_path("shaders").text, QUALITY_LOW, error);
    showing->art = assets_load((OwnCraft){0}, error);
    return showing->renderer != NULL && showing->art != NULL && start_race(showing, error) &&
           spectacle_init(&showing->spectacle, showing->art, &showing->run->kit, error);
}

void showing_stop(Showing *showing) {
    spectacle_free(&showing->spectacle);
    art_destroy(showing->art);
    renderer_destroy(showing->renderer);
    run_free(showing->run);
    track_free(showing->track);
}

void showing_step(Showing *showing, int ticks) {
    for (int i = 0; i < ticks; i++) {
        run_step(showing->run, NULL);
        spectacle_notice(&showing->spectacle, &showing->run->current);
    }
}

void showing_draw(Showing *showing, Canvas *canvas) {
    spectacle_draw(&showing->spectacle, showing->renderer, canvas, &showing->run->current,
                   SHOWING_WIDTH, SHOWING_HEIGHT);
}
