// The files that a model links to, and its materials: what assimp gives, and what it leaves out.
#include "io/model_material.h"

#include "io/text.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <ctype.h>
#include <jansson.h>
#include <limits.h>
#include <stb/stb_image.h>
#include <stdarg.h>

// ---- Linked files

enum { HEXADECIMAL = 16 };

// The start of a binary glTF file, whose first chunk is the document.
typedef struct GlbHeader {
    char magic[4];
    uint32_t version, file_size, document_size;
    char document_type[4];
} GlbHeader;

// RFC 3986, section 2.1: "%20" is the byte 0x20.
static Path percent_decode(const char *uri) {
    Path path = path_format("%s", uri);
    char *to = path.text;
    for (const char *from = path.text; *from != '\0'; from++, to++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, HEXADECIMAL);
            from += 2;
        } else {
            *to = *from;
        }
    }
    *to = '\0';
    return path;
}

static bool is_file(const char *path) {
    return file_info(path).type == FILE_ORDINARY;
}

// The file that `name` means when it is written in the file at `owner`, or an empty path.
// The name may be a URI, or a path on its author's machine.
// For "C:\art\paints\skin.png" it goes on to "art\paints\skin.png", and so down to "skin.png".
static Path linked_file_find(const char *owner, const char *name) {
    Path slashed = path_format("%s", name);
    for (char *at = strchr(slashed.text, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    for (const char *tail = slashed.text; *tail != '\0'; tail += strspn(tail, "/")) {
        const Path spellings[] = {path_beside(owner, percent_decode(tail).text),
                                  path_beside(owner, tail)};
        for (int i = 0; i < COUNT_OF(spellings); i++) {
            Path path =
                is_file(spellings[i].text) ? spellings[i] : path_match_any_case(spellings[i].text);
            if (path.text[0] != '\0') {
                return path;
            }
        }
        tail += strcspn(tail, "/");
    }
    return (Path){0};
}

// KHR_texture_transform may name a UV set in place of the texture's own, which assimp overlooks.
// This copies each such name to where assimp reads it, and returns how many there were.
static int hoist_uv_sets(json_t *value) {
    json_t *transform =
        json_object_get(json_object_get(value, "extensions"), "KHR_texture_transform");
    json_t *set = json_object_get(transform, "texCoord");
    int count = set != NULL && json_object_set(value, "texCoord", set) == 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        count += hoist_uv_sets(json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at != NULL; at = json_object_iter_next(value, at)) {
        count += hoist_uv_sets(json_object_iter_value(at));
    }
    return count;
}

// Copies a .glb file with another document in it. Chunks are padded to four bytes.
static void write_glb(FILE *to, FILE *from, GlbHeader header, const json_t *document) {
    fseek(from, (long)(sizeof header + header.document_size), SEEK_SET);
    uint32_t size = (uint32_t)json_dumpb(document, NULL, 0, JSON_COMPACT);
    uint32_t padding = (4 - size % 4) % 4;
    header.file_size += size + padding - header.document_size;
    header.document_size = size + padding;
    fwrite(&header, sizeof header, 1, to);
    json_dumpf(document, to, JSON_COMPACT);
    fwrite("   ", 1, padding, to);
    char block[BUFSIZ];
    for (size_t count; (count = fread(block, 1, sizeof block, from)) > 0;) {
        fwrite(block, 1, count, to);
    }
}

// Leaves a patched copy of a glTF file that needs one. assimp reports a file that does not parse.
static void patch_gltf(LinkedFiles *files) {
    FILE *from = fopen(files->model_path, "rb");
    if (from == NULL) {
        return;
    }
    GlbHeader header = {0};
    bool is_binary = fread(&header, sizeof header, 1, from) == 1 &&
                     memcmp(header.magic, "glTF", sizeof header.magic) == 0;
    fseek(from, is_binary ? sizeof header : 0, SEEK_SET);
    json_t *document = json_loadf(from, JSON_DISABLE_EOF_CHECK, NULL);
    bool is_changed = hoist_uv_sets(json_object_get(document, "materials")) > 0;
    FILE *to = is_changed ? open_memstream(&files->patched, &files->patched_size) : NULL;
    if (to != NULL) {
        if (is_binary) {
            write_glb(to, from, header, document);
        } else {
            json_dumpf(document, to, JSON_COMPACT);
        }
        fclose(to);
    }
    json_decref(document);
    fclose(from);
}

static FILE *stream_of(struct aiFile *file) {
    return (FILE *)(void *)file->UserData;
}

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
    return fread(buffer, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file) {
    return (size_t)ftell(stream_of(file));
}

static size_t measure_file(struct aiFile *file) {
    long place = ftell(stream_of(file));
    fseek(stream_of(file), 0, SEEK_END);
    size_t size = tell_file(file);
    fseek(stream_of(file), place, SEEK_SET);
    return size;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

// assimp puts the model's folder before each name that it reads, and that part is no URI.
static Path resolve(const LinkedFiles *files, const char *path) {
    size_t folder = (size_t)(path_base_name(files->model_path) - files->model_path);
    if (is_file(path)) {
        return path_format("%s", path);
    }
    bool has_folder = strncmp(path, files->model_path, folder) == 0;
    const char *name = has_folder ? path + folder : path;
    // Another model's buffer may have the same bare name, so only a library is searched for.
    if (path_has_extension(name, ".mtl")) {
        return linked_file_find(files->model_path, name);
    }
    Path decoded = path_beside(files->model_path, percent_decode(name).text);
    return is_file(decoded.text) ? decoded : path_match_any_case(decoded.text);
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode; // Importers only read.
    LinkedFiles *files = (LinkedFiles *)(void *)io->UserData;
    Path path = resolve(files, name);
    bool is_patched = files->patched != NULL && strcmp(name, files->model_path) == 0;
    FILE *stream =
        is_patched ? fmemopen(files->patched, files->patched_size, "rb") : fopen(path.text, "rb");
    if (path_has_extension(name, ".mtl")) {
        if (stream != NULL) {
            ARRAY_PUSH(&files->libraries, path);
        } else if (files->missing_library.text[0] == '\0') {
            files->missing_library = path_format("%s", name);
        }
    }
    if (stream == NULL) {
        return NULL;
    }
    save_note_input(path.text);
    struct aiFile *file = NEW(struct aiFile, 1);
    *file = (struct aiFile){.ReadProc = read_file,
                            .TellProc = tell_file,
                            .FileSizeProc = measure_file,
                            .SeekProc = seek_file,
                            .UserData = (char *)stream};
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    fclose(stream_of(file));
    free(file);
}

struct aiFileIO linked_files_io(LinkedFiles *files) {
    if (path_has_extension(files->model_path, ".gltf") ||
        path_has_extension(files->model_path, ".glb")) {
        patch_gltf(files);
    }
    return (struct aiFileIO){open_file, close_file, (char *)files};
}

void linked_files_free(LinkedFiles *files) {
    ARRAY_FREE(&files->libraries);
    free(files->patched);
}

// ---- Materials

#define ASSIMP_MTL_GREY 0.6F // Of a material that is given no colour.

enum { CHANNELS = 4, MAX_TEXTURE_FILE_SIZE = 64 << 20 };

static const char BLANKS[] = " \t\r\n";
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
static const Colour NO_LIGHT = {0, 0, 0, 1};
static const Colour FULL_LIGHT = {1, 1, 1, 1};
static const Colour DEFAULT_COLOUR = {0.8F, 0.8F, 0.8F, 1};

// What an MTL file says of one material, and assimp does not pass on.
typedef struct MtlEntry {
    const char *library; // The file that defines it; NULL for any other kind of material.
    bool has_colour;
    struct aiUVTransform texture, emissive_map;
} MtlEntry;

typedef struct MaterialReading {
    const ModelSource *source;
    const struct aiMaterial *material;
    MtlEntry mtl;
    ModelNotes *notes;
} MaterialReading;

void material_warn(const ModelSource *source, ModelNotes *notes, const char *format, ...) {
    char cause[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    if (notes->warning_count < MAX_MODEL_WARNINGS) {
        error_at(&notes->warnings[notes->warning_count++], source->files.model_path, 0,
                 "%s, so a plain colour stands in", cause);
    }
}

// ---- Images

static bool is_usable_size(long width, long height) {
    return width <= MAX_TEXTURE_SIDE && height <= MAX_TEXTURE_SIDE;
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

static Image read_image_file(const char *path) {
    ByteArray bytes;
    Error ignored;
    if (!file_read(&bytes, path, MAX_TEXTURE_FILE_SIZE, &ignored)) {
        return (Image){0};
    }
    Image image = decode_image(bytes.items, bytes.count);
    ARRAY_FREE(&bytes);
    return image;
}

// An MTL file's names start from its own folder, though some programs start from the model's.
static Image read_image(const MaterialReading *reading, const char *name) {
    const char *model_path = reading->source->files.model_path;
    Path path = reading->mtl.library ? linked_file_find(reading->mtl.library, name) : (Path){0};
    if (path.text[0] == '\0') {
        path = linked_file_find(model_path, name);
    }
    const struct aiTexture *embedded = find_embedded(reading->source->scene, name);
    Image image = embedded != NULL ? read_embedded(embedded) : read_image_file(path.text);
    if (image.pixels == NULL) {
        bool is_found = embedded != NULL || path.text[0] != '\0';
        reading->notes->missing_textures++;
        material_warn(reading->source, reading->notes, "the texture \"%s\" %s", name,
                      is_found ? "is damaged, too large or of an unknown kind" : "cannot be found");
    }
    return image;
}

// ---- MTL files

// The two numbers after an option of an MTL map, as in "map_Kd -s 2 2 1 -o 0.5 0 0 skin.png".
static struct aiVector2D read_map_option(const char *line, const char *option, float otherwise) {
    const char *found = strstr(line, option);
    if (found == NULL) {
        return (struct aiVector2D){otherwise, otherwise};
    }
    char *after_u = NULL;
    char *after_v = NULL;
    float u = strtof(found + strlen(option), &after_u);
    float v = strtof(after_u, &after_v);
    return (struct aiVector2D){u, after_v != after_u ? v : otherwise};
}

static struct aiUVTransform read_map_options(const char *line) {
    return (struct aiUVTransform){.mTranslation = read_map_option(line, " -o ", 0),
                                  .mScaling = read_map_option(line, " -s ", 1)};
}

static bool has_keyword(const char *line, const char *keyword) {
    return strcspn(line, BLANKS) == strlen(keyword) && starts_ignoring_case(line, keyword);
}

static bool defines_material(const char *line, const char *name) {
    const char *rest = line + strlen("newmtl");
    rest += strspn(rest, BLANKS);
    size_t length = strlen(name);
    return strncmp(rest, name, length) == 0 && rest[length + strspn(rest + length, BLANKS)] == '\0';
}

static void read_mtl_entry(MtlEntry *entry, const char *library, const char *name) {
    FILE *stream = fopen(library, "rb");
    if (stream == NULL) {
        return;
    }
    bool is_inside = false;
    for (char text[PATH_SIZE]; fgets(text, sizeof text, stream) != NULL;) {
        const char *line = text + strspn(text, BYTE_ORDER_MARK);
        line += strspn(line, BLANKS);
        if (has_keyword(line, "newmtl")) {
            is_inside = defines_material(line, name);
            entry->library = is_inside ? library : entry->library;
        } else if (is_inside && has_keyword(line, "Kd")) {
            entry->has_colour = true;
        } else if (is_inside && has_keyword(line, "map_Kd")) {
            entry->texture = read_map_options(line);
        } else if (is_inside && has_keyword(line, "map_Ke")) {
            entry->emissive_map = read_map_options(line);
        }
    }
    fclose(stream);
}

// ---- UV transforms

// KHR_texture_transform: offset + rotation * scale * uv, from the image's top left. assimp has
// flipped v and moved the pivot to the middle, which is inexact for an uneven scale, so that
// change is undone first.
static UvMapping gltf_mapping(struct aiUVTransform transform) {
    Vec2 scale = {transform.mScaling.x, transform.mScaling.y};
    float cosine = cosf(-transform.mRotation);
    float sine = sinf(-transform.mRotation);
    Vec2 offset = {transform.mTranslation.x - scale.x * (sine - cosine + 1) / 2,
                   scale.y * (sine + cosine - 1) / 2 + 1 - scale.y - transform.mTranslation.y};
    return (UvMapping){.origin = {offset.x + scale.y * sine, offset.y + scale.y * cosine},
                       .per_u = {scale.x * cosine, -scale.x * sine},
                       .per_v = {-scale.y * sine, -scale.y * cosine}};
}

// Other formats scale, turn about the image's middle and then move, from its bottom left.
static UvMapping common_mapping(struct aiUVTransform transform) {
    Vec2 scale = {transform.mScaling.x, transform.mScaling.y};
    float cosine = cosf(transform.mRotation);
    float sine = sinf(transform.mRotation);
    return (UvMapping){.origin = {(1 - cosine + sine) / 2 + transform.mTranslation.x,
                                  (1 + cosine + sine) / 2 - transform.mTranslation.y},
                       .per_u = {scale.x * cosine, -scale.x * sine},
                       .per_v = {-scale.y * sine, -scale.y * cosine}};
}

static int read_int(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index) {
    int value = 0;
    aiGetMaterialInteger(material, key, type, index, &value);
    return value;
}

// `transform` holds unless the material has its own.
static UvMapping read_mapping(const MaterialReading *reading, enum aiTextureType type,
                              struct aiUVTransform transform) {
    const struct aiMaterialProperty *property = NULL;
    aiGetMaterialProperty(reading->material, AI_MATKEY_UVTRANSFORM(type, 0), &property);
    if (property != NULL && property->mDataLength == sizeof transform) {
        memcpy(&transform, property->mData, sizeof transform);
    }
    ModelFormat format = reading->source->format;
    if (format == MODEL_FBX) { // assimp passes on the file's degrees.
        transform.mRotation = to_radians(transform.mRotation);
    }
    UvMapping mapping = format == MODEL_GLTF ? gltf_mapping(transform) : common_mapping(transform);
    mapping.set = (unsigned)read_int(reading->material, AI_MATKEY_UVWSRC(type, 0));
    return mapping;
}

Vec2 material_uv(const UvMapping *mapping, const struct aiMesh *mesh, unsigned vertex) {
    bool has_set =
        mapping->set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[mapping->set] != NULL;
    const struct aiVector3D *set = mesh->mTextureCoords[has_set ? mapping->set : 0];
    if (set == NULL) {
        return (Vec2){0, 0};
    }
    struct aiVector3D from = set[vertex];
    Vec2 uv = {mapping->origin.x + from.x * mapping->per_u.x + from.y * mapping->per_v.x,
               mapping->origin.y + from.x * mapping->per_u.y + from.y * mapping->per_v.y};
    return isfinite(uv.x + uv.y) ? uv : (Vec2){0, 0};
}

// ---- Textures and colours

static TextureWrap wrap_from(int mode) {
    if (mode == aiTextureMapMode_Wrap) {
        return WRAP_REPEAT;
    }
    return mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : WRAP_CLAMP;
}

// Returns whether the material names such a texture, whether or not it could be read.
static bool read_texture(ModelTexture *texture, const MaterialReading *reading,
                         enum aiTextureType type) {
    const struct aiMaterial *material = reading->material;
    struct aiString name = {0};
    if (aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS) {
        return false;
    }
    texture->image = read_image(reading, name.data);
    texture->wrap_u = wrap_from(read_int(material, AI_MATKEY_MAPPINGMODE_U(type, 0)));
    texture->wrap_v = wrap_from(read_int(material, AI_MATKEY_MAPPINGMODE_V(type, 0)));
    return true;
}

// The transfer function of IEC 61966-2-1.
static float srgb_from_linear(float light) {
    return light <= 0.0031308F ? 12.92F * light : 1 + 1.055F * (powf(light, 1 / 2.4F) - 1);
}

Colour material_colour(ModelFormat format, struct aiColor4D colour) {
    Colour read = {clamp_float(colour.r, 0, 1), clamp_float(colour.g, 0, 1),
                   clamp_float(colour.b, 0, 1), 1};
    if (format != MODEL_GLTF) {
        return read;
    }
    return (Colour){srgb_from_linear(read.r), srgb_from_linear(read.g), srgb_from_linear(read.b),
                    1};
}

static Colour read_colour(const MaterialReading *reading, const char *key, unsigned type,
                          unsigned index, Colour otherwise) {
    struct aiColor4D colour;
    if (aiGetMaterialColor(reading->material, key, type, index, &colour) != aiReturn_SUCCESS) {
        return otherwise;
    }
    return material_colour(reading->source->format, colour);
}

// Outside glTF, programs write black, or no colour at all, beside a map that replaces the colour.
static bool is_placeholder(const MaterialReading *reading, Colour colour) {
    return reading->source->format != MODEL_GLTF && colour.r + colour.g + colour.b == 0;
}

// A physically based material of 3ds Max or Maya has a base colour map and no diffuse one.
static enum aiTextureType colour_texture_type(const struct aiMaterial *material) {
    bool has_diffuse = aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0;
    return has_diffuse ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
}

static void read_base_colour(ModelPart *part, const MaterialReading *reading) {
    part->colour = read_colour(reading, AI_MATKEY_COLOR_DIFFUSE, DEFAULT_COLOUR);
    read_texture(&part->texture, reading, colour_texture_type(reading->material));
    bool lacks_colour = reading->mtl.library != NULL && !reading->mtl.has_colour;
    if (part->texture.image.pixels != NULL &&
        (lacks_colour || is_placeholder(reading, part->colour))) {
        part->colour = FULL_LIGHT;
    }
    struct aiString mode = {0};
    aiGetMaterialString(reading->material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    if (strcmp(mode.data, "MASK") == 0) {
        aiGetMaterialFloat(reading->material, AI_MATKEY_GLTF_ALPHACUTOFF, &part->alpha_cutoff);
    }
}

static void read_emission(ModelPart *part, const MaterialReading *reading) {
    part->glow = read_colour(reading, AI_MATKEY_COLOR_EMISSIVE, NO_LIGHT);
    Image *map = &part->emissive_map.image;
    if (read_texture(&part->emissive_map, reading, aiTextureType_EMISSIVE)) {
        if (map->pixels == NULL) { // Most of a map is dark, so none is nearer than all.
            part->glow = NO_LIGHT;
        } else if (is_placeholder(reading, part->glow)) {
            part->glow = FULL_LIGHT;
        }
    } else if (reading->source->format == MODEL_GLTF && part->texture.image.pixels != NULL) {
        // In glTF the texture does not colour the glow, and a map that is left out is white.
        *map = (Image){1, 1, NEW(unsigned char, CHANNELS)};
        memset(map->pixels, UCHAR_MAX, CHANNELS);
    }
}

// For a name that is in none of an OBJ's libraries, assimp makes up a grey material.
static void check_defined(const MaterialReading *reading, const char *name) {
    const LinkedFiles *files = &reading->source->files;
    Colour colour = read_colour(reading, AI_MATKEY_COLOR_DIFFUSE, DEFAULT_COLOUR);
    if (files->libraries.count == 0 || colour.r != ASSIMP_MTL_GREY ||
        strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0) {
        return;
    }
    MtlEntry entry = {0};
    for (int i = 0; i < files->libraries.count; i++) {
        read_mtl_entry(&entry, files->libraries.items[i].text, name);
    }
    if (entry.library == NULL) {
        material_warn(reading->source, reading->notes,
                      "the material \"%s\" is in no library that can be found", name);
    }
}

PartMappings material_read(ModelPart *part, const ModelSource *source,
                           const struct aiMaterial *material, ModelNotes *notes) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    text_copy(part->material, sizeof part->material, name.data);
    const struct aiUVTransform identity = {.mScaling = {1, 1}};
    MaterialReading reading = {
        source, material, {.texture = identity, .emissive_map = identity}, notes};
    bool has_map = aiGetMaterialTextureCount(material, aiTextureType_DIFFUSE) > 0 ||
                   aiGetMaterialTextureCount(material, aiTextureType_EMISSIVE) > 0;
    for (int i = 0; has_map && i < source->files.libraries.count; i++) {
        read_mtl_entry(&reading.mtl, source->files.libraries.items[i].text, name.data);
    }
    check_defined(&reading, name.data);
    read_base_colour(part, &reading);
    read_emission(part, &reading);
    part->is_two_sided = read_int(material, AI_MATKEY_TWOSIDED) != 0;
    return (PartMappings){
        read_mapping(&reading, colour_texture_type(material), reading.mtl.texture),
        read_mapping(&reading, aiTextureType_EMISSIVE, reading.mtl.emissive_map)};
}
