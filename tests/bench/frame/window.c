// The real window, on an X server of its own, by the wall clock: how soon it shows a race, and how
// many frames a second follow. Mesa's cache is off, as if the game had never run on this machine.
#include "app/app.h"
#include "bench/bench.h"
#include "bench/frame/showing.h"
#include "platform/files.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RACING_SECONDS = 15 };

// The wall clock is what a player feels; CPU time still means something on a busy machine.
typedef struct Moment {
    double wall_ms, cpu_ms;
} Moment;

static Moment now(void) {
    return (Moment){bench_wall_ms(), bench_cpu_ms()};
}

typedef struct Viewing {
    Showing showing;
    TickClock clock;
    int frames; // That have been shown.
    Moment first_shown, last_shown;
} Viewing;

static void update(void *self, ScreenStack *screens) {
    Viewing *viewing = self;
    viewing->last_shown = now();
    if (viewing->frames == 1) {
        viewing->first_shown = viewing->last_shown;
    }
    showing_step(&viewing->showing, clock_advance(&viewing->clock, screens->seconds));
    if (viewing->showing.run->current.time > RACING_SECONDS) {
        screens_quit(screens);
    } else {
        viewing->frames++;
    }
}

static void draw(void *self, ScreenStack *screens) {
    showing_draw(&((Viewing *)self)->showing, screens->canvas);
}

static void destroy(void *self) {
    showing_stop(&((Viewing *)self)->showing);
}

static bool open_race(ScreenStack *screens, void *argument, Error *error) {
    Viewing *viewing = argument;
    if (!showing_start(&viewing->showing, NULL, error)) {
        destroy(viewing);
        return false;
    }
    screens_push(screens, (Screen){viewing, .update = update, .draw = draw, .destroy = destroy});
    return true;
}

// Returns the server's process once it is ready, and names it in DISPLAY; or else -1.
static pid_t start_x_server(void) {
    int ends[2];
    pid_t server = pipe(ends) == 0 ? fork() : -1;
    if (server == 0) {
        // It complains of each display number that is taken, on its way to a free one.
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", path_format("%d", ends[1]).text, "-screen", "0",
               "1280x720x24", "-nolisten", "tcp", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    if (server < 0) {
        return -1;
    }
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    char number[NAME_SIZE];
    bool ready = fscanf(answer, "%8[0-9]", number) == 1;
    fclose(answer);
    return ready && setenv("DISPLAY", path_format(":%s", number).text, 1) == 0 ? server : -1;
}

static void report(Bench *bench, const Viewing *viewing, Moment began) {
    Moment first = viewing->first_shown;
    Moment last = viewing->last_shown;
    double frame_ms = (last.wall_ms - first.wall_ms) / (viewing->frames - 1);
    bench_figure(bench, "ours_ms", frame_ms);
    bench_figure(bench, "frames_per_second", 1000 / frame_ms);
    bench_figure(bench, "frame_cpu_ms", (last.cpu_ms - first.cpu_ms) / (viewing->frames - 1));
    bench_figure(bench, "first_frame_ms", first.wall_ms - began.wall_ms);
    bench_figure(bench, "first_frame_cpu_ms", first.cpu_ms - began.cpu_ms);
}

BENCHMARK(window, "window") {
    pid_t server = start_x_server();
    if (server < 0) {
        return error_set(&bench->error, "cannot start Xvfb");
    }
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    Viewing viewing = {.clock = {.tick_seconds = TICK_SECONDS}};
    AppOptions options = {.width = SHOWING_WIDTH, .height = SHOWING_HEIGHT};
    Moment began = now();
    bool shown = app_run(&options, open_race, &viewing, &bench->error);
    unsetenv("MESA_SHADER_CACHE_DISABLE");
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);

    if (shown && viewing.frames > 1) {
        report(bench, &viewing, began);
    }
    return shown;
}
