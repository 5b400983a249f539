#version 330 core
// Walls: dark panels under a band of light. On the outside of a corner the band takes the accent
// colour and the wall is covered in chevrons that point the way.
//
//   uv         m along the wall, and the share of the way up it
//   pattern.x  0 on a straight, 1 on the outside of a corner
//   pattern.y  the wall's height, m
#include "fragment.glsl"

const float PANEL = 10.0;   // m
const float CHEVRON = 5.0;  // m from one to the next
const float BAND = 0.13;    // m, half the width of the light

void main() {
    float height = pattern.y;
    vec2 position = vec2(uv.x, uv.y * height);
    vec2 pixels = pixels_per_unit(position);
    float warning = saturate(3.0 * pattern.x);
    vec3 lamp = mix(tint.rgb, accent, warning);

    float post = stripe_cover(position.x / PANEL, 0.04, pixels.x * PANEL);
    vec3 wall = in_light(shaded, sunlit) * (0.7 + 0.45 * uv.y) * (1.0 - 0.55 * post);

    float from_middle = abs(position.y - 0.45 * height);
    float slant = (position.x + 2.0 * from_middle) / CHEVRON;
    float chevron = stripe_cover(slant, 0.2, min(pixels.x, 0.5 * pixels.y) * CHEVRON) *
                    saturate((0.3 * height - from_middle) * pixels.y + 0.5);
    float pulse = 0.75 + 0.35 * fract(position.x / 60.0 - 1.5 * clock);
    float sign_light = chevron * pulse * saturate(4.0 * pattern.x - 1.0);

    float below_top = height - position.y;
    float band = line_cover(below_top - 2.0 * BAND, BAND, pixels.y);
    float wash = 0.2 * saturate(1.0 - below_top) + 0.2 * saturate(1.0 - 2.0 * position.y);
    vec3 light = lamp * (band + wash + sign_light) + vec3(0.3 * band);
    colour = vec4(wall * (1.0 - 0.7 * warning) + light * (1.0 - 0.5 * fog), 1.0);
}
