#version 330 core
// Rock and ice, in level beds of uneven thickness and shade.
//
//   pattern.x  m up through the beds
//   pattern.y  how plainly they show, 0 to 1
#include "fragment.glsl"

const float BED = 2.6; // m, on average
const vec3 PALE_BED = vec3(0.2, 0.36, 0.42); // How much each channel gains in the palest bed.

void main() {
    float height = pattern.x / BED;
    float pixels = 1.0 / (fwidth(height) + 1e-6);
    float bed = floor(height + 1.6 * to_whole_number(0.23 * height));
    float paleness = 2.0 * fract(0.618 * bed * fract(0.137 * bed)) - 0.9;
    float strength = face_pattern.y * saturate(0.5 * pixels - 0.4) * (1.0 - fog);
    colour = vec4(in_light(shaded, sunlit) * (1.0 + PALE_BED * (paleness * strength)), 1.0);
}
