#include "bench/frame/showing.h"

#include "app/resources.h"
#include "io/track_file.h"
#include "io/tuning_file.h"
#include "platform/files.h"

enum { OPPONENTS = 7 };

static bool start_race(Showing *showing, const char *track, Error *error) {
    MatchDef def = {.setup = match_default_setup(1, 1, OPPONENTS)};
    def.setup.entrants[0].pilot = PILOT_AUTOPILOT;
    def.track = showing->track = track_load(track, 1, error);
    if (def.track == NULL || !tuning_load(&def.tuning, NULL, error)) {
        return false;
    }
    showing->run = run_start(&def, &(RunOptions){0}, error);
    return showing->run != NULL;
}

bool showing_start(Showing *showing, const char *track, Error *error) {
    showing->renderer = renderer_create(data_path("shaders").text, QUALITY_LOW, error);
    showing->art = assets_load((OwnCraft){0}, error);
    return showing->renderer != NULL && showing->art != NULL && start_race(showing, track, error) &&
           presenter_init(&showing->presenter, showing->art, &showing->run->def, error);
}

void showing_stop(Showing *showing) {
    presenter_free(&showing->presenter);
    art_destroy(showing->art);
    renderer_destroy(showing->renderer);
    run_free(showing->run);
    track_free(showing->track);
}

void showing_step(Showing *showing, int ticks) {
    for (int i = 0; i < ticks; i++) {
        run_step(showing->run, NULL);
        presenter_notice(&showing->presenter, &showing->run->current);
    }
}

void showing_draw(Showing *showing, Canvas *canvas) {
    presenter_draw(&showing->presenter, showing->renderer, canvas, &showing->run->current,
                   SHOWING_WIDTH, SHOWING_HEIGHT);
}
