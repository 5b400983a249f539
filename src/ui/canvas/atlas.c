#include "ui/canvas/atlas.h"

#include "base/memory.h"

enum { GAP = 1 }; // Pixels between glyphs, so that a stretched one takes nothing from another.

// The slot that holds the key, or else the empty one where it belongs.
static Glyph *find_slot(Atlas *atlas, GlyphKey key) {
    const unsigned spread = 2654435761U; // Knuth's multiplier: it mixes best into the high bits.
    unsigned style = (unsigned)((key.em_pixels * FONT_COUNT + key.font) * GLYPH_PHASES + key.phase);
    unsigned slot = ((style * spread + (unsigned)key.character) * spread) >> 16;
    for (;; slot++) {
        Glyph *glyph = &atlas->glyphs[slot % ATLAS_SLOTS];
        if (glyph->key.em_pixels == 0 || memcmp(&glyph->key, &key, sizeof key) == 0) {
            return glyph;
        }
    }
}

static bool make_room(Atlas *atlas, int width, int height) {
    if (atlas->row_x + width + 2 * GAP > ATLAS_SIDE) {
        atlas->row_x = 0;
        atlas->row_y += atlas->row_height;
        atlas->row_height = 0;
    }
    return atlas->row_y + height + 2 * GAP <= ATLAS_SIDE && atlas->glyph_count < ATLAS_SLOTS / 2;
}

static Glyph store(Atlas *atlas, GlyphKey key, GlyphPicture picture) {
    Glyph glyph = {.key = key,
                   .x = atlas->row_x + GAP,
                   .y = atlas->row_y + GAP,
                   .width = picture.width,
                   .height = picture.height,
                   .left = picture.left,
                   .top = picture.top};
    for (int row = 0; row < picture.height; row++) {
        memcpy(&atlas->pixels[(glyph.y + row) * ATLAS_SIDE + glyph.x],
               &picture.coverage[row * picture.width], (size_t)picture.width);
    }
    atlas->row_x += picture.width + GAP;
    atlas->row_height = max_int(atlas->row_height, picture.height + GAP);
    atlas->glyph_count++;
    atlas->changed = true;
    return glyph;
}

const Glyph *atlas_glyph(Atlas *atlas, const Fonts *fonts, GlyphKey key) {
    Glyph *glyph = find_slot(atlas, key);
    if (glyph->key.em_pixels == 0 && !atlas->full) {
        float shift = (float)key.phase / GLYPH_PHASES;
        GlyphPicture picture =
            fonts_render(fonts, (Font)key.font, key.character, key.em_pixels, shift);
        if (make_room(atlas, picture.width, picture.height)) {
            *glyph = store(atlas, key, picture);
        } else {
            atlas->full = true;
        }
        free(picture.coverage);
    }
    return glyph->key.em_pixels == 0 ? NULL : glyph;
}

void atlas_empty(Atlas *atlas) {
    memset(atlas, 0, sizeof *atlas);
}
