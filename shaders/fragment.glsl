// What the surfaces' fragment shaders share.
#include "scene.glsl"
#define VARYING in
#include "surface.glsl"

out vec4 colour;

#ifdef SHADOWS
uniform sampler2DShadow shadow_map;

// 1 in full sun and 0 in shadow. Shadows fade out toward the edge of the map.
float sunshine() {
    float seen = textureOffset(shadow_map, shadow_position, ivec2(-1, 0)) +
                 textureOffset(shadow_map, shadow_position, ivec2(1, 0)) +
                 textureOffset(shadow_map, shadow_position, ivec2(0, -1)) +
                 textureOffset(shadow_map, shadow_position, ivec2(0, 1));
    vec3 from_middle = abs(shadow_position - 0.5);
    float farthest = max(from_middle.x, max(from_middle.y, from_middle.z));
    return mix(seen / 4.0, 1.0, smoothstep(0.4, 0.5, farthest));
}
#else
float sunshine() {
    return 1.0;
}
#endif

// How much of a pixel a line covers, given the distance to its middle and the pixel's width in
// the same units. A line thinner than a pixel fades instead of breaking up.
float line_cover(float to_middle, float half_width, float pixel) {
    float drawn = max(half_width, 0.5 * pixel);
    return saturate((drawn - abs(to_middle)) / pixel + 0.5) * half_width / drawn;
}

// The same for lines that repeat at every whole number. Far off they melt to their average.
float stripe_cover(float position, float half_width, float pixel) {
    float cover = saturate((half_width - abs(fract(position + 0.5) - 0.5)) / pixel + 0.5);
    return mix(cover, 2.0 * half_width, saturate(2.0 * pixel - 0.2));
}

// A random number from 0 to 1 for each cell of a grid.
float cell_hash(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3719, 0.6113));
    return fract(53.0 * (mixed.x + 0.31) * (mixed.y + 1.73) * (mixed.x + mixed.y + 2.0));
}
