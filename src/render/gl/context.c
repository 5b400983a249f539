#include "render/gl/context.h"

#include "base/memory.h"

#include <GL/glew.h>

bool gl_start(Error *error) {
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    // Under EGL, GLEW loads GL and then complains that it finds no X display.
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
        return error_set(error, "cannot load OpenGL: %s", (const char *)glewGetErrorString(status));
    }
    if (!GLEW_VERSION_3_3) {
        return error_set(error, "OpenGL 3.3 is needed, but the graphics driver offers only %s",
                         (const char *)glGetString(GL_VERSION));
    }
    glGetError(); // GLEW's probing leaves an error behind in a core profile.
    return true;
}

Quality gl_default_quality(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name == NULL ? QUALITY_LOW : gl_quality_for_renderer(name);
}

Quality gl_quality_for_renderer(const char *renderer_name) {
    static const char *const SOFTWARE[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    for (int i = 0; i < COUNT_OF(SOFTWARE); i++) {
        if (strstr(renderer_name, SOFTWARE[i]) != NULL) {
            return QUALITY_LOW;
        }
    }
    return QUALITY_HIGH;
}
