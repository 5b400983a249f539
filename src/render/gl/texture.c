#include "render/gl/texture.h"

GLuint texture_create(TextureOptions options) {
    GLint wrap = options.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    GLint filter = options.nearest ? GL_NEAREST : GL_LINEAR;
    // Blending two mipmap levels as well would double the cost in software.
    GLint mipmap_filter = options.nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;

    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, options.mipmaps ? mipmap_filter : filter);
    return texture;
}

static GLuint texture_from_bytes(const unsigned char *bytes, int width, int height, GLint stored_as,
                                 GLenum channels, TextureOptions options) {
    GLuint texture = texture_create(options);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, stored_as, width, height, 0, channels, GL_UNSIGNED_BYTE, bytes);
    if (options.mipmaps) {
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    return texture;
}

GLuint texture_from_image(const Image *image, TextureOptions options) {
    return texture_from_bytes(image->pixels, image->width, image->height, GL_RGBA8, GL_RGBA,
                              options);
}

GLuint texture_from_mask(const unsigned char *mask, int width, int height, TextureOptions options) {
    return texture_from_bytes(mask, width, height, GL_R8, GL_RED, options);
}
