// The freeglut window, and the game loop that runs in it.
#include "app/app.h"
#include "app/desktop.h"
#include "app/window_guard.h"
#include "app/window_input.h"
#include "platform/platform.h"
#include "render/gl.h"

#include <GL/freeglut.h>

// A graphics card waits for the monitor by itself; software GL would spin.
enum { MAX_SOFTWARE_FRAMES_PER_SECOND = 60, MAX_FRAMES_PER_SECOND = 250 };

typedef struct GameWindow {
    App *show;
    InputQueue queue;
    bool full_screen;
    bool destroyed; // By freeglut, which took the GL context with it.
} GameWindow;

static void on_destroyed(void *argument) {
    GameWindow *window = argument;
    window->destroyed = true;
    screens_quit(&window->show->screens);
    screens_free(&window->show->screens);
}

static void on_resized(int width, int height, void *argument) {
    ScreenStack *screens = &((GameWindow *)argument)->show->screens;
    screens->width = max_int(width, 1);
    screens->height = max_int(height, 1);
}

// The loop draws every frame anyway, but freeglut insists on this callback.
static void on_exposed(void) {
}

static void create_window(GameWindow *window) {
    const WindowOptions *options = &window->show->options;
    char program[] = "hover";
    int word_count = 1;
    glutInit(&word_count, (char *[]){program, NULL});
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    glutInitContextVersion(3, 3);
    glutInitContextProfile(GLUT_CORE_PROFILE);
    glutInitDisplayMode(GLUT_RGBA | GLUT_DOUBLE | GLUT_DEPTH);
    glutInitWindowSize(options->width, options->height);
    glutCreateWindow(options->title != NULL ? options->title : "Hover");
    glutDisplayFunc(on_exposed);
    glutReshapeFuncUcall(on_resized, window);
    glutCloseFuncUcall(on_destroyed, window);
    callbacks_attach(&window->queue);
    desktop_prepare();
}

static void read_input(GameWindow *window) {
    ScreenStack *screens = &window->show->screens;
    bool held[KEY_COUNT];
    desktop_read_keys(held);
    screens->focused = desktop_has_focus();
    if (desktop_take_close_request()) {
        screens_ask_to_quit(screens);
    }
    glutMainLoopEvent();
    if (screens->focused) {
        input_queue_sync_keys(&window->queue, held);
    } else {
        key_map_release_all(&window->queue.keys);
    }
    input_queue_poll(&window->queue, &screens->input,
                     canvas_scale_for(screens->width, screens->height));
}

static void follow_full_screen(GameWindow *window) {
    ScreenStack *screens = &window->show->screens;
    Keystroke stroke = screens->input.stroke;
    if (!stroke.repeated &&
        (stroke.key == KEY_F11 || (stroke.key == KEY_ENTER && screens->input.alt))) {
        screens->full_screen = !screens->full_screen;
    }
    if (screens->full_screen != window->full_screen) {
        window->full_screen = screens->full_screen;
        if (window->full_screen) {
            glutFullScreen();
        } else {
            glutLeaveFullScreen();
        }
    }
}

// Read, update, draw, rest; and again.
static void run_game_loop(GameWindow *window) {
    ScreenStack *screens = &window->show->screens;
    int most = screens->software_gl ? MAX_SOFTWARE_FRAMES_PER_SECOND : MAX_FRAMES_PER_SECOND;
    FrameTimer timer = {.frame_start = platform_now()};
    while (!screens->quitting) {
        double seconds = frame_timer_lap(&timer, platform_now());
        read_input(window);
        if (window->destroyed) {
            return;
        }
        follow_full_screen(window);
        app_frame(window->show, (float)seconds);
        glutSwapBuffers();
        platform_sleep(frame_timer_rest(&timer, platform_now(), most));
    }
}

static bool run_window(void *argument, Error *error) {
    GameWindow *window = argument;
    create_window(window);
    bool opened = gl_start(error) && app_open(window->show, error);
    if (opened) {
        run_game_loop(window);
    }
    screens_free(&window->show->screens); // While there is still a GL context.
    glutExit();
    return opened;
}

bool show_in_window(App *show, Error *error) {
    GameWindow window = {.show = show};
    bool ran = guard_run(run_window, &window, error);
    return app_close(show, error) && ran;
}
