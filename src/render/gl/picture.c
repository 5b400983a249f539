#include "render/gl/picture.h"

#include <GL/glew.h>

#include <stb_image_write.h>

enum { RGB = 3, RGBA = 4 }; // Bytes a pixel.

Image picture_read(int width, int height) {
    size_t row_size = (size_t)width * RGBA;
    size_t size = row_size * (size_t)height;
    unsigned char *upside_down = NEW(unsigned char, size);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down);

    Image image = {width, height, NEW(unsigned char, size)};
    for (int y = 0; y < height; y++) {
        unsigned char *row = image.pixels + (size_t)y * row_size;
        memcpy(row, upside_down + (size_t)(height - 1 - y) * row_size, row_size);
        for (int x = 0; x < width; x++) {
            row[x * RGBA + RGB] = UINT8_MAX;
        }
    }
    free(upside_down);
    return image;
}

static void append_bytes(void *context, void *bytes, int size) {
    ByteArray *png = context;
    int start = png->count;
    ARRAY_RESIZE(png, start + size);
    memory_copy(png->items + start, bytes, (size_t)size);
}

bool picture_encode_png(const Image *image, ByteArray *png, Error *error) {
    if (!stbi_write_png_to_func(append_bytes, png, image->width, image->height, RGBA, image->pixels,
                                image->width * RGBA)) {
        return error_set(error, "cannot encode a PNG of %dx%d", image->width, image->height);
    }
    return true;
}
