#include "ui/canvas/fonts.h"

#include "base/memory.h"

#include <fcntl.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COMMON_CHARACTERS = 256 };

// Where Debian, Fedora, Arch and others keep them.
static const char *const FOLDERS[] = {
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/dejavu-sans-mono-fonts",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/dejavu",
    "/usr/share/fonts/truetype",
};

// The display font is the bold one, made to lean.
static const char *const FILES[FONT_COUNT] = {
    [FONT_PLAIN] = "DejaVuSans.ttf",
    [FONT_BOLD] = "DejaVuSans-Bold.ttf",
    [FONT_DISPLAY] = "DejaVuSans-Bold.ttf",
    [FONT_MONO] = "DejaVuSansMono.ttf",
};

typedef struct Face {
    unsigned char *bytes;
    size_t size;
    stbtt_fontinfo info;
    float advances[COMMON_CHARACTERS];
} Face;

struct Fonts {
    Face faces[FONT_COUNT];
};

static bool map_file(Face *face, const char *folder, const char *name) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    int file = open(path, O_RDONLY);
    if (file < 0) {
        return false;
    }
    struct stat status;
    face->size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = mmap(NULL, face->size, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    face->bytes = bytes == MAP_FAILED ? NULL : bytes;
    return face->bytes != NULL;
}

static float look_up_advance(const Face *face, int character) {
    int advance;
    stbtt_GetCodepointHMetrics(&face->info, character, &advance, NULL);
    return (float)advance * stbtt_ScaleForMappingEmToPixels(&face->info, 1);
}

static bool load_face(Face *face, const char *name, Error *error) {
    bool found = false;
    for (int i = 0; i < COUNT_OF(FOLDERS) && !found; i++) {
        found = map_file(face, FOLDERS[i], name);
    }
    if (!found || !stbtt_InitFont(&face->info, face->bytes, 0)) {
        return error_set(error, "%s/%s: cannot read this font; install fonts-dejavu-core",
                         FOLDERS[0], name);
    }
    for (int character = 0; character < COMMON_CHARACTERS; character++) {
        face->advances[character] = look_up_advance(face, character);
    }
    return true;
}

Fonts *fonts_load(Error *error) {
    Fonts *fonts = NEW(Fonts, 1);
    for (int font = 0; font < FONT_COUNT; font++) {
        if (!load_face(&fonts->faces[font], FILES[font], error)) {
            fonts_free(fonts);
            return NULL;
        }
    }
    return fonts;
}

void fonts_free(Fonts *fonts) {
    for (int font = 0; font < FONT_COUNT; font++) {
        if (fonts->faces[font].bytes != NULL) {
            munmap(fonts->faces[font].bytes, fonts->faces[font].size);
        }
    }
    free(fonts);
}

float fonts_advance(const Fonts *fonts, Font font, int character) {
    const Face *face = &fonts->faces[font];
    return character < COMMON_CHARACTERS ? face->advances[character]
                                         : look_up_advance(face, character);
}

// x' = x + lean (y - pivot)
static void lean_outline(stbtt_vertex *outline, int count, float lean, float pivot) {
    for (stbtt_vertex *at = outline; at < outline + count; at++) {
        at->x = (short)((float)at->x + lean * ((float)at->y - pivot));
        at->cx = (short)((float)at->cx + lean * ((float)at->cy - pivot));
    }
}

// The pixels that hold the outline. A curve lies within its ends and its control point.
static GlyphPicture frame_outline(const stbtt_vertex *outline, int count, float scale) {
    Vec2 low = {INFINITY, INFINITY};
    Vec2 high = {-INFINITY, -INFINITY};
    for (const stbtt_vertex *at = outline; at < outline + count; at++) {
        Vec2 end = {at->x, at->y};
        Vec2 control = at->type == STBTT_vcurve ? (Vec2){at->cx, at->cy} : end;
        low.x = min_float(low.x, min_float(end.x, control.x));
        low.y = min_float(low.y, min_float(end.y, control.y));
        high.x = max_float(high.x, max_float(end.x, control.x));
        high.y = max_float(high.y, max_float(end.y, control.y));
    }
    GlyphPicture picture = {(int)floorf(low.x * scale), (int)floorf(-high.y * scale)};
    picture.width = (int)ceilf(high.x * scale) + 1 - picture.left; // One more, for the shift.
    picture.height = (int)ceilf(-low.y * scale) - picture.top;
    return picture;
}

GlyphPicture fonts_render(const Fonts *fonts, Font font, int character, int em_pixels,
                          float shift) {
    const float flatness = 0.25F; // Pixels by which a curve may be missed.
    const stbtt_fontinfo *info = &fonts->faces[font].info;
    float scale = stbtt_ScaleForMappingEmToPixels(info, (float)em_pixels);
    stbtt_vertex *outline = NULL;
    int count = stbtt_GetCodepointShape(info, character, &outline);
    GlyphPicture picture = {0};
    if (count > 0) {
        float middle = FONT_CAPITAL_HEIGHT / 2 * (float)em_pixels / scale;
        lean_outline(outline, count, font == FONT_DISPLAY ? CANVAS_LEAN : 0, middle);
        picture = frame_outline(outline, count, scale);
        int pixel_count = picture.width * picture.height;
        picture.coverage = NEW(unsigned char, pixel_count + 1);
        stbtt__bitmap bitmap = {picture.width, picture.height, picture.width, picture.coverage};
        stbtt_Rasterize(&bitmap, flatness, outline, count, scale, scale, shift, 0, picture.left,
                        picture.top, true, NULL);
    }
    stbtt_FreeShape(info, outline);
    return picture;
}
