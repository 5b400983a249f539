#include "app/app.h"

#include "app/cli/arguments.h"
#include "platform/files.h"
#include "platform/platform.h"
#include "render/gl.h"

#include <math.h>
#include <stdio.h>

// ---- Frame timer

// dt = now - start, kept as a double: in whole milliseconds, 240 frames a second would lose 4%.
double frame_timer_lap(FrameTimer *timer, double now) {
    double seconds = now - timer->frame_start;
    timer->frame_start = now;
    return seconds;
}

// rest = max(0, 1 / rate - (now - start))
double frame_timer_rest(const FrameTimer *timer, double now, double most_per_second) {
    double share = 1 / most_per_second;
    double used = now - timer->frame_start;
    return fmax(0, share - used);
}

// ---- Show

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

#define HEADLESS_FRAME_SECONDS (1.0F / 60)

WindowOptions window_options_from(const Arguments *arguments, const char *title) {
    WindowOptions options = {.title = title,
                             .debug = arguments_text(arguments, "--debug", NULL),
                             .screenshot = arguments_text(arguments, "--screenshot", NULL),
                             .headless = arguments_has(arguments, "--headless")};
    arguments_size(arguments, "--size", &options.width, &options.height);
    if (arguments_has(arguments, "--quality")) {
        bool high = arguments_int(arguments, "--quality", 0) == QUALITY_CHOICE_HIGH;
        options.quality = high ? QUALITY_CHOSE_HIGH : QUALITY_CHOSE_LOW;
    }
    return options;
}

// The renderer reads these itself, and knows nothing of the command's outputs.
static void note_shaders_as_inputs(const char *folder) {
    static const char *const EXTENSIONS[] = {".vert", ".frag", ".glsl"};
    for (int k = 0; k < COUNT_OF(EXTENSIONS); k++) {
        NameList names = {0};
        folder_list(&names, folder, EXTENSIONS[k]);
        for (int i = 0; i < names.count; i++) {
            save_note_input(path_format("%s/%s%s", folder, names.items[i], EXTENSIONS[k]).text);
        }
        name_list_free(&names);
    }
}

bool app_open(App *show, Error *error) {
    const WindowOptions *options = &show->options;
    ScreenStack *screens = &show->screens;
    Path shaders = data_path("shaders");
    note_shaders_as_inputs(shaders.text);
    if (!screens_init(screens, shaders.text, error)) {
        return false;
    }
    screens->sound = &show->sound;
    screens->width = options->width;
    screens->height = options->height;
    screens->headless = options->headless;
    screens->full_screen = options->full_screen;
    screens->debug = options->debug;
    screens->software_gl = gl_default_quality() == QUALITY_LOW;
    screens->high_quality = quality_is_high(options->quality, screens);
    return show->open(screens, show->argument, error) && save_check_inputs(error);
}

static void save_screenshot(ScreenStack *screens, const char *path) {
    Image picture = picture_read(screens->width, screens->height);
    ByteArray png = {0};
    Error error;
    if (!picture_encode_png(&picture, &png, &error) ||
        !save_bytes(path, png.items, (size_t)png.count, &error)) {
        screens_fail(screens, &error);
    }
    ARRAY_FREE(&png);
    free(picture.pixels);
}

static bool time_is_up(const App *show) {
    const double rounding = 1e-4; // s
    bool has_limit = show->options.seconds > 0 || show->options.headless;
    return has_limit && show->elapsed + rounding >= (double)show->options.seconds;
}

// The device is opened in the frame after a screen first asks for music. So the first picture
// does not wait for it, and the workbenches never open it.
static void seek_sound_device(App *show) {
    if (show->has_sought_device || show->options.headless || !show->sound.wants_music) {
        return;
    }
    Error error;
    show->has_sought_device = true;
    show->sound = sound_create(audio_open(&error));
    if (show->sound.audio == NULL) {
        fprintf(stderr, "%s, so the game is silent\n", error.message);
    }
}

void app_frame(App *show, float seconds) {
    ScreenStack *screens = &show->screens;
    seek_sound_device(show);
    screens->seconds = seconds;
    show->elapsed += (double)seconds;
    screens_update(screens);
    if (time_is_up(show) || platform_is_interrupted()) {
        screens_quit(screens);
    }
    bool is_last = screens_is_ending(screens);
    if (!screens->failed && (is_last || !screens->headless)) {
        screens_draw(screens);
    }
    if (!screens->failed && is_last && show->options.screenshot != NULL) {
        save_screenshot(screens, show->options.screenshot);
    }
    screens_end_frame(screens);
    sound_play_cue(&show->sound, ui_cue(screens->ui));
    sound_end_frame(&show->sound, seconds);
}

bool app_close(App *show, Error *error) {
    screens_free(&show->screens);
    sound_free(&show->sound);
    if (show->screens.failed) {
        *error = show->screens.failure;
    }
    return !show->screens.failed;
}

static bool show_offscreen(App *show, Error *error) {
    Offscreen *offscreen = offscreen_create(show->options.width, show->options.height, error);
    if (offscreen == NULL) {
        return false;
    }
    bool opened = app_open(show, error);
    while (opened && !show->screens.quitting) {
        app_frame(show, HEADLESS_FRAME_SECONDS);
    }
    bool closed = app_close(show, error);
    offscreen_destroy(offscreen);
    return opened && closed;
}

bool window_run(const WindowOptions *options, ScreenOpener open, void *argument, Error *error) {
    App show = {.options = *options, .open = open, .argument = argument};
    if (options->width == 0) {
        show.options.width = DEFAULT_WIDTH;
        show.options.height = DEFAULT_HEIGHT;
    }
    platform_catch_interrupts();
    return options->headless ? show_offscreen(&show, error) : show_in_window(&show, error);
}
