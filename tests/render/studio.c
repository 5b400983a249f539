#include "render/studio.h"

#include "render/gl.h"
#include "support/test.h"

#include <GL/glew.h>

Studio studio_open(Quality quality) {
    Error error;
    Studio studio = {offscreen_create(STUDIO_SIDE, STUDIO_SIDE, &error)};
    ASSERT_THAT(studio.offscreen != NULL, "%s", error.message);
    studio.renderer = renderer_create("shaders", quality, &error);
    ASSERT_THAT(studio.renderer != NULL, "%s", error.message);
    return studio;
}

void studio_close(Studio studio) {
    renderer_destroy(studio.renderer);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
    offscreen_destroy(studio.offscreen);
}

Vec3 studio_pixel(int x, int y) {
    Image image = picture_read(STUDIO_SIDE, STUDIO_SIDE);
    const unsigned char *pixel = &image.pixels[4 * (y * STUDIO_SIDE + x)];
    Vec3 colour = vec3_scale((Vec3){pixel[0], pixel[1], pixel[2]}, 1.0F / UINT8_MAX);
    free(image.pixels);
    return colour;
}

Vec3 studio_colour_at(Studio studio, Vec3 point) {
    Vec2 pixel;
    ck_assert(camera_project(renderer_camera(studio.renderer), point, &pixel));
    return studio_pixel((int)pixel.x, (int)pixel.y);
}
