#include "render/gl/offscreen.h"

#include "base/memory.h"
#include "base/scalar.h"
#include "render/gl/buffers/target.h"
#include "render/gl/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

struct Offscreen {
    EGLDisplay display;
    EGLContext context;
    Target target;
};

// Mesa's surfaceless platform needs no display and no graphics card; other drivers lack it.
static bool open_display(Offscreen *offscreen, Error *error) {
    offscreen->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (offscreen->display == EGL_NO_DISPLAY) {
        offscreen->display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    }
    if (!eglInitialize(offscreen->display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) {
        return error_set(error, "cannot draw without a window: EGL found no OpenGL driver "
                                "(on Debian, install libegl-mesa0 and libgl1-mesa-dri)");
    }
    return true;
}

static bool open_context(Offscreen *offscreen, Error *error) {
    // clang-format off
    static const EGLint CORE_3_3[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    // clang-format on
    EGLDisplay display = offscreen->display;
    offscreen->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, CORE_3_3);
    if (offscreen->context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context)) {
        return error_set(error, "OpenGL 3.3 is needed, but the graphics driver does not offer it");
    }
    return true;
}

static bool open_target(Offscreen *offscreen, int width, int height, Error *error) {
    offscreen->target = target_for_scene(width, height, GL_RGBA8, 0);
    if (!target_is_complete()) {
        return error_set(error, "the graphics driver cannot draw a picture of %dx%d", width,
                         height);
    }
    target_bind(&offscreen->target);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

Offscreen *offscreen_create(int width, int height, Error *error) {
    if (min_int(width, height) < 1 || max_int(width, height) > LARGEST_PICTURE_SIDE) {
        error_set(error, "cannot draw a picture of %dx%d: each side must be from 1 to %d pixels",
                  width, height, LARGEST_PICTURE_SIDE);
        return NULL;
    }
    Offscreen *offscreen = NEW(Offscreen, 1);
    if (open_display(offscreen, error) && open_context(offscreen, error) && gl_start(error) &&
        open_target(offscreen, width, height, error)) {
        return offscreen;
    }
    offscreen_destroy(offscreen);
    return NULL;
}

// The display stays open: EGL shares it across the process, and closing it unloads the driver.
void offscreen_destroy(Offscreen *offscreen) {
    if (offscreen == NULL) {
        return;
    }
    if (offscreen->target.framebuffer != 0) {
        target_free(&offscreen->target);
    }
    if (offscreen->context != EGL_NO_CONTEXT) {
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
    }
    free(offscreen);
}
