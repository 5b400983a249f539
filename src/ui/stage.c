#include "ui/stage.h"

bool stage_init(Stage *stage, const char *shader_folder, Error *error) {
    *stage = (Stage){.focused = true, .canvas = canvas_create(shader_folder, error)};
    if (stage->canvas == NULL) {
        return false;
    }
    stage->ui = ui_create(stage->canvas);
    return true;
}

static void remove_screen(Stage *stage, int index) {
    Screen screen = stage->screens.items[index];
    Screen *gap = &stage->screens.items[index];
    stage->screens.count--;
    COPY_ITEMS(gap, gap + 1, stage->screens.count - index);
    if (screen.destroy != NULL) {
        screen.destroy(screen.self);
    }
}

static void keep_lowest_screens(Stage *stage, int count) {
    while (stage->screens.count > count) {
        remove_screen(stage, stage->screens.count - 1);
    }
}

void stage_free(Stage *stage) {
    keep_lowest_screens(stage, 0);
    ARRAY_FREE(&stage->screens);
    ui_destroy(stage->ui);
    canvas_destroy(stage->canvas);
    stage->ui = NULL;
    stage->canvas = NULL;
}

void stage_push(Stage *stage, Screen screen) {
    ARRAY_PUSH(&stage->screens, screen);
}

void stage_close(Stage *stage) {
    stage->closing = true;
}

void stage_quit(Stage *stage) {
    stage->quitting = true;
}

void stage_fail(Stage *stage, const Error *error) {
    if (!stage->failed) {
        stage->failure = *error;
    }
    stage->failed = true;
    stage->quitting = true;
}

Viewport stage_viewport(const Stage *stage, Rect area) {
    float scale = canvas_pixels_per_unit(stage->canvas);
    return (Viewport){.x = (int)(area.x * scale),
                      .y = stage->height - (int)(rect_bottom(area) * scale),
                      .width = max_int((int)(area.width * scale), 1),
                      .height = max_int((int)(area.height * scale), 1)};
}

void stage_update(Stage *stage) {
    stage->running = stage->screens.count - 1;
    stage->drawn = false;
    canvas_begin(stage->canvas, stage->width, stage->height);
    ui_begin(stage->ui, &stage->input, stage->seconds);
    Screen screen = stage->screens.items[stage->running];
    screen.update(screen.self, stage);
}

void stage_draw(Stage *stage) {
    Screen screen = stage->screens.items[stage->running];
    screen.draw(screen.self, stage);
    ui_end(stage->ui);
    stage->drawn = true;
    Error error;
    if (!canvas_draw(stage->canvas, &error)) {
        stage_fail(stage, &error);
    }
}

void stage_end_frame(Stage *stage) {
    if (!stage->drawn) {
        ui_end(stage->ui);
    }
    if (stage->closing) {
        stage->closing = false;
        remove_screen(stage, stage->running);
        stage->quitting = stage->quitting || stage->screens.count == 0;
    }
}

void stage_ask_to_quit(Stage *stage) {
    for (int i = stage->screens.count - 1; i >= 0; i--) {
        Screen screen = stage->screens.items[i];
        if (screen.may_quit != NULL && !screen.may_quit(screen.self, stage)) {
            keep_lowest_screens(stage, i + 1);
            return;
        }
    }
    stage_quit(stage);
}

bool stage_is_ending(const Stage *stage) {
    return stage->quitting || (stage->closing && stage->screens.count == 1);
}
