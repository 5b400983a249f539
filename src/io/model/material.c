#include "io/model/material.h"

#include "io/model/model_file.h"
#include "io/text/folders.h"
#include "io/text/text.h"

#include <assimp/material.h>
#include <stb_image.h>

enum { CHANNELS = 4, TEXTURE_FILE_LIMIT = 64 << 20 };

static bool is_usable_size(long width, long height) {
    return width <= MODEL_TEXTURE_SIDE_LIMIT && height <= MODEL_TEXTURE_SIDE_LIMIT;
}

static Image decode_image(const void *bytes, int size) {
    Image image = {0};
    if (stbi_info_from_memory(bytes, size, &image.width, &image.height, NULL) &&
        is_usable_size(image.width, image.height)) {
        image.pixels =
            stbi_load_from_memory(bytes, size, &image.width, &image.height, NULL, CHANNELS);
    }
    return image.pixels != NULL ? image : (Image){0};
}

static Image read_embedded(const struct aiTexture *texture) {
    if (texture->mHeight == 0) { // It is still packed, and the width counts its bytes.
        return decode_image(texture->pcData, (int)texture->mWidth);
    }
    if (!is_usable_size(texture->mWidth, texture->mHeight)) {
        return (Image){0};
    }
    Image image = {.width = (int)texture->mWidth, .height = (int)texture->mHeight};
    int size = image.width * image.height * CHANNELS;
    image.pixels = NEW(unsigned char, size);
    for (int i = 0; i < image.width * image.height; i++) {
        struct aiTexel texel = texture->pcData[i];
        const unsigned char pixel[CHANNELS] = {texel.r, texel.g, texel.b, texel.a};
        memcpy(image.pixels + i * CHANNELS, pixel, CHANNELS);
    }
    return image;
}

// A path may come from its author's machine, with backslashes and a drive letter.
static const char *bare_name(const char *path) {
    const char *backslash = strrchr(path, '\\');
    return path_base_name(backslash != NULL ? backslash + 1 : path);
}

// glTF names an embedded texture "*0", and FBX by its file's name.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                           : strcmp(bare_name(name), bare_name(texture->mFilename.data)) == 0) {
            return texture;
        }
    }
    return NULL;
}

static Image read_texture(const struct aiScene *scene, const char *name, const char *model_path) {
    const struct aiTexture *embedded = find_embedded(scene, name);
    if (embedded != NULL) {
        return read_embedded(embedded);
    }
    ByteArray bytes;
    Error ignored;
    if (!file_read(&bytes, path_beside(model_path, name).text, TEXTURE_FILE_LIMIT, &ignored) &&
        !file_read(&bytes, path_beside(model_path, bare_name(name)).text, TEXTURE_FILE_LIMIT,
                   &ignored)) {
        return (Image){0};
    }
    Image image = decode_image(bytes.items, bytes.count);
    ARRAY_FREE(&bytes);
    return image;
}

static Colour read_colour(const struct aiMaterial *material, const char *key, unsigned type,
                          unsigned index, Colour otherwise) {
    struct aiColor4D colour;
    if (aiGetMaterialColor(material, key, type, index, &colour) != aiReturn_SUCCESS) {
        return otherwise;
    }
    return (Colour){clamp_float(colour.r, 0, 1), clamp_float(colour.g, 0, 1),
                    clamp_float(colour.b, 0, 1), 1};
}

bool material_read(ModelPart *part, const struct aiScene *scene, const struct aiMaterial *material,
                   const char *model_path) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    text_copy(part->material, sizeof part->material, name.data);
    part->colour = read_colour(material, AI_MATKEY_COLOR_DIFFUSE, (Colour){0.8F, 0.8F, 0.8F, 1});
    part->glow = read_colour(material, AI_MATKEY_COLOR_EMISSIVE, (Colour){0, 0, 0, 1});

    struct aiString texture = {0};
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &texture) != aiReturn_SUCCESS) {
        return true;
    }
    part->texture = read_texture(scene, texture.data, model_path);
    return part->texture.pixels != NULL;
}
