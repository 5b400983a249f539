// The game loop's one pass, and what comes before the first pass and after the last.
#include "app/app.h"

#include "platform/files.h"
#include "render/gl.h"

#include <stb/stb_image.h>
#include <stdio.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

// Hz. A graphics card waits for the monitor by itself; software GL would spin.
enum { HEADLESS_FRAME_RATE = 60, MAX_SOFTWARE_FRAME_RATE = 60, MAX_FRAME_RATE = 250 };

// ---- Opening and closing

App *app_create(const AppOptions *options, ScreenOpener open, void *argument) {
    App *app = NEW(App, 1);
    *app = (App){.options = *options, .open = open, .argument = argument};
    app->window = (WindowState){.width = options->width > 0 ? options->width : DEFAULT_WIDTH,
                                .height = options->width > 0 ? options->height : DEFAULT_HEIGHT,
                                .focused = true,
                                .title = options->title != NULL ? options->title : "Hover",
                                .full_screen = options->full_screen};
    return app;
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

bool app_open(void *context, Error *error) {
    App *app = context;
    ScreenStack *screens = &app->screens;
    Path shaders = data_path("shaders");
    note_shaders_as_inputs(shaders.text);
    if (!gl_start(error) || !screens_init(screens, shaders.text, error)) {
        return false;
    }
    screens->sound = &app->sound;
    screens->width = app->window.width;
    screens->height = app->window.height;
    screens->headless = app->options.headless;
    screens->full_screen = app->options.full_screen;
    screens->software_gl = gl_default_quality() == QUALITY_LOW || app->window.is_slow;
    screens->high_quality = quality_is_high(app->options.quality, screens);
    app->window.max_frame_rate = screens->software_gl ? MAX_SOFTWARE_FRAME_RATE : MAX_FRAME_RATE;
    return app->open(screens, app->argument, error) && save_check_inputs(error);
}

void app_close(void *context) {
    App *app = context;
    screens_free(&app->screens);
    sound_free(&app->sound);
}

// ---- A frame

static void read_input(App *app) {
    WindowState *window = &app->window;
    ScreenStack *screens = &app->screens;
    screens->width = window->width;
    screens->height = window->height;
    screens->focused = window->focused;
    screens->full_screen = window->full_screen;
    if (window->close_requested) {
        window->close_requested = false;
        screens_ask_to_quit(screens);
    }
    Input *input = &screens->input;
    input_queue_poll(&window->input, input, canvas_scale_for(window->width, window->height));
    Key key = input->stroke.repeated ? KEY_NONE : input->stroke.key;
    screens->full_screen ^= key == KEY_F11 || (key == KEY_ENTER && input->alt);
}

// The automatic preset drops once, and the user may raise it again.
static void follow_frame_time(App *app) {
    ScreenStack *screens = &app->screens;
    if (app->window.is_slow && !screens->software_gl) {
        screens->software_gl = true;
        if (screens->high_quality && app->options.quality == QUALITY_AUTOMATIC) {
            screens->high_quality = false;
            ui_toast(screens->ui, "Shadows and glow are off, to keep the game smooth.");
        }
    }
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

static bool time_is_up(const App *app) {
    const double rounding = 1e-4; // s
    bool has_limit = app->options.seconds > 0 || app->options.headless;
    return has_limit && app->time + rounding >= (double)app->options.seconds;
}

// Asking the system about sound holds up a frame, so the longer it takes, the more seldom it is
// done.
static double sound_check_interval(double seconds_taken) {
    const double min_interval = 1;     // s
    const double max_interval = 10;    // s
    const double max_fraction = 0.005; // Of the time, spent on asking.
    return fmin(fmax(seconds_taken / max_fraction, min_interval), max_interval);
}

// The device is opened in the frame after a screen first asks for music. So the first picture
// does not wait for it, and the workbenches never open it. From then on it is replaced whenever it
// is lost, or the default output changes.
static void keep_sound_device(App *app) {
    bool is_wanted = app->sound.wants_music || app->sound.audio != NULL;
    if (app->options.headless || !is_wanted || app->time < app->next_sound_check) {
        return;
    }
    double start = platform_now();
    Audio *opened = NULL;
    if (app->sound.audio == NULL || audio_is_stale(app->sound.audio)) {
        Error error;
        sound_free(&app->sound);
        opened = audio_open(&error);
        app->sound = sound_create(opened);
        if (opened == NULL && app->next_sound_check == 0) {
            fprintf(stderr, "%s, so the game is silent\n", error.message);
        }
    }
    double seconds_taken = opened != NULL ? 0 : platform_now() - start;
    app->next_sound_check = app->time + sound_check_interval(seconds_taken);
}

// The Game Loop pattern (Nystrom, Game Programming Patterns, 2014): input, update, draw. Delta time
// is the difference of two doubles: in whole milliseconds, 240 frames a second would lose 4%.
bool app_frame(void *context, double time) {
    App *app = context;
    ScreenStack *screens = &app->screens;
    screens->seconds = (float)(time - app->time);
    app->time = time;
    keep_sound_device(app);
    read_input(app);
    follow_frame_time(app);

    Screen top = screens_begin_frame(screens);
    top.update(top.self, screens);
    if (time_is_up(app) || platform_is_interrupted()) {
        screens_quit(screens);
    }

    bool is_last = screens_is_ending(screens);
    if (!screens->failed && (is_last || !screens->headless)) {
        screens_draw(screens);
    }
    if (!screens->failed && is_last && app->options.screenshot != NULL) {
        save_screenshot(screens, app->options.screenshot);
    }
    screens_end_frame(screens);
    sound_play_cue(&app->sound, ui_cue(screens->ui));
    sound_end_frame(&app->sound, screens->seconds);
    app->window.full_screen = screens->full_screen;
    return !screens->quitting;
}

// ---- Running

// With no window, nothing waits: the frames are as quick as they can be, and time is counted.
static bool run_offscreen(App *app, Error *error) {
    Offscreen *offscreen = offscreen_create(app->window.width, app->window.height, error);
    bool opened = offscreen != NULL && app_open(app, error);
    double frame = 1;
    while (opened && app_frame(app, frame / HEADLESS_FRAME_RATE)) {
        frame++;
    }
    app_close(app);
    offscreen_destroy(offscreen);
    return opened;
}

// A window does without an icon that cannot be read.
static bool run_in_window(App *app, Error *error) {
    Image *icon = &app->window.icon;
    icon->pixels = stbi_load(data_path("models/icon.png").text, &icon->width, &icon->height, NULL,
                             STBI_rgb_alpha);
    WindowCallbacks callbacks = {app, app_open, app_frame, app_close};
    bool ran = platform_run_window(&app->window, callbacks, error);
    stbi_image_free(icon->pixels);
    return ran;
}

bool app_run(const AppOptions *options, ScreenOpener open, void *argument, Error *error) {
    App *app = app_create(options, open, argument);
    platform_catch_interrupts();
    bool ran = options->headless ? run_offscreen(app, error) : run_in_window(app, error);
    if (app->screens.failed) {
        *error = app->screens.failure;
        ran = false;
    }
    free(app);
    return ran;
}
