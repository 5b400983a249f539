#version 330 core
// A wall with rows of windows, some of them lit.
//
//   uv           in windows, across and up
//   pattern.rgb  the colour of a lit window
//   pattern.a    the fraction that are lit; 0 for a wall with none
#include "fragment.glsl"

const vec2 GLASS = vec2(0.36, 0.24); // Half a window, as a fraction of their spacing.

void main() {
    vec2 pixels = pixels_per_unit(uv);
    vec2 cover = clamp((GLASS - abs(fract(uv) - 0.5)) * pixels + 0.5, 0.0, 1.0);
    float chance = cell_hash(floor(uv));
    float lamp = step(chance, face_pattern.a) * (0.55 + 0.45 * fract(7.0 * chance));

    // Windows that are too small to see melt to their average.
    float distinct = saturate(0.6 * min(pixels.x, pixels.y) - 0.7);
    float light = mix(0.27 * face_pattern.a, cover.x * cover.y * lamp, distinct);
    vec3 wall = in_light(shaded, sunlit);
    colour = vec4(mix(wall, face_pattern.rgb, light * (1.0 - fog * fog)), 1.0);
}
