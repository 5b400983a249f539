#include "app/window/show.h"

#include "app/cli/common_options.h"
#include "app/interrupt.h"
#include "io/text/folders.h"
#include "io/text/save.h"
#include "render/gl/context.h"
#include "render/gl/offscreen.h"
#include "render/gl/picture.h"

#include <stdio.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 720 };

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

bool show_open(Show *show, Error *error) {
    const WindowOptions *options = &show->options;
    Stage *stage = &show->stage;
    Path shaders = data_path("shaders");
    note_shaders_as_inputs(shaders.text);
    if (!stage_init(stage, shaders.text, error)) {
        return false;
    }
    stage->sound = &show->sound;
    stage->width = options->width;
    stage->height = options->height;
    stage->headless = options->headless;
    stage->full_screen = options->full_screen;
    stage->debug = options->debug;
    stage->software_gl = gl_default_quality() == QUALITY_LOW;
    stage->high_quality = quality_is_high(options->quality, stage);
    return show->open(stage, show->argument, error) && save_check_inputs(error);
}

static void save_screenshot(Stage *stage, const char *path) {
    Image picture = picture_read(stage->width, stage->height);
    ByteArray png = {0};
    Error error;
    if (!picture_encode_png(&picture, &png, &error) ||
        !save_bytes(path, png.items, (size_t)png.count, &error)) {
        stage_fail(stage, &error);
    }
    ARRAY_FREE(&png);
    free(picture.pixels);
}

static bool time_is_up(const Show *show) {
    const double rounding = 1e-4; // s
    bool has_limit = show->options.seconds > 0 || show->options.headless;
    return has_limit && show->elapsed + rounding >= (double)show->options.seconds;
}

// The device is opened in the frame after a screen first asks for music. So the first picture
// does not wait for it, and the workbenches never open it.
static void seek_sound_device(Show *show) {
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

void show_frame(Show *show, float seconds) {
    Stage *stage = &show->stage;
    seek_sound_device(show);
    stage->seconds = seconds;
    show->elapsed += (double)seconds;
    stage_update(stage);
    if (time_is_up(show) || interrupt_requested()) {
        stage_quit(stage);
    }
    bool is_last = stage_is_ending(stage);
    if (!stage->failed && (is_last || !stage->headless)) {
        stage_draw(stage);
    }
    if (!stage->failed && is_last && show->options.screenshot != NULL) {
        save_screenshot(stage, show->options.screenshot);
    }
    stage_end_frame(stage);
    sound_play_cue(&show->sound, ui_cue(stage->ui));
    sound_end_frame(&show->sound, seconds);
}

bool show_close(Show *show, Error *error) {
    stage_free(&show->stage);
    sound_free(&show->sound);
    if (show->stage.failed) {
        *error = show->stage.failure;
    }
    return !show->stage.failed;
}

static bool show_offscreen(Show *show, Error *error) {
    Offscreen *offscreen = offscreen_create(show->options.width, show->options.height, error);
    if (offscreen == NULL) {
        return false;
    }
    bool opened = show_open(show, error);
    while (opened && !show->stage.quitting) {
        show_frame(show, HEADLESS_FRAME_SECONDS);
    }
    bool closed = show_close(show, error);
    offscreen_destroy(offscreen);
    return opened && closed;
}

bool window_run(const WindowOptions *options, ScreenOpener open, void *argument, Error *error) {
    Show show = {.options = *options, .open = open, .argument = argument};
    if (options->width == 0) {
        show.options.width = USUAL_WIDTH;
        show.options.height = USUAL_HEIGHT;
    }
    interrupt_watch();
    return options->headless ? show_offscreen(&show, error) : show_in_window(&show, error);
}
