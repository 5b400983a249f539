#include "view/decor/lettering.h"

#include <ctype.h>

// Lengths here are in cells; a letter is 2 wide and 2 high.
#define ADVANCE 2.9F
#define HALF_STROKE 0.2F
#define SLANT 0.2F

// Each word is one stroke of the pen through the keys of a number pad: 7 8 9 / 4 5 6 / 1 2 3.
static const char *const STROKES[128] = {
    ['A'] = "1793 46",  ['B'] = "178631 46", ['C'] = "9713",      ['D'] = "178631",
    ['E'] = "9713 45",  ['F'] = "971 45",    ['G'] = "971365",    ['H'] = "17 39 46",
    ['I'] = "79 82 13", ['J'] = "9314",      ['K'] = "17 45 953", ['L'] = "713",
    ['M'] = "17593",    ['N'] = "1739",      ['O'] = "17931",     ['P'] = "17964",
    ['Q'] = "17931 53", ['R'] = "17964 53",  ['S'] = "974631",    ['T'] = "79 82",
    ['U'] = "7139",     ['V'] = "729",       ['W'] = "71539",     ['X'] = "19 73",
    ['Y'] = "759 52",   ['Z'] = "7913",      ['0'] = "17931 19",  ['1'] = "782 13",
    ['2'] = "796413",   ['3'] = "7931 56",   ['4'] = "746 93",    ['5'] = "974621",
    ['6'] = "971364",   ['7'] = "792",       ['8'] = "17931 46",  ['9'] = "647931",
    ['-'] = "46",       ['<'] = "943",       ['>'] = "761",
};

static Vec2 key_position(char key) {
    int row = (key - '1') / 3;
    return (Vec2){(float)((key - '1') % 3 - 1), (float)(row - 1)};
}

// A bar with square ends, from one point of a letter to the next.
static void add_stroke(MeshBuilder *builder, Vec2 from, Vec2 to, float cell) {
    Vec2 along = vec2_scale(vec2_unit(vec2_sub(to, from)), HALF_STROKE);
    Vec2 across = vec2_perpendicular(along);
    Vec2 start = vec2_sub(from, along);
    Vec2 end = vec2_add(to, along);
    Vec2 flat[] = {vec2_sub(start, across), vec2_sub(end, across), vec2_add(end, across),
                   vec2_add(start, across)};
    Vec3 corners[COUNT_OF(flat)];
    for (int i = 0; i < COUNT_OF(flat); i++) {
        corners[i] = (Vec3){cell * (flat[i].x + SLANT * flat[i].y), cell * flat[i].y, 0};
    }
    builder_quad(builder, corners[0], corners[1], corners[2], corners[3]);
}

void lettering_add(MeshBuilder *builder, const char *text, Vec2 room) {
    int length = (int)strlen(text);
    float cell = min_float(room.x / (ADVANCE * (float)length), room.y / (2 + 2 * HALF_STROKE));
    for (int i = 0; i < length; i++) {
        int letter = toupper((unsigned char)text[i]);
        const char *keys = letter < COUNT_OF(STROKES) ? STROKES[letter] : NULL;
        Vec2 centre = {ADVANCE * ((float)i - (float)(length - 1) / 2), 0};
        for (; keys != NULL && keys[1] != '\0'; keys++) {
            if (keys[0] != ' ' && keys[1] != ' ') {
                add_stroke(builder, vec2_add(centre, key_position(keys[0])),
                           vec2_add(centre, key_position(keys[1])), cell);
            }
        }
    }
}

bool lettering_can_spell(const char *text) {
    for (const char *at = text; *at != '\0'; at++) {
        if ((unsigned char)*at >= COUNT_OF(STROKES)) {
            return false;
        }
    }
    return text[0] != '\0';
}
