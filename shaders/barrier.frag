#version 330 core
// Walls: dark panels under a band of light. On the outside of a corner the band takes the accent
// colour and the wall is covered in chevrons that point the way.
//
//   uv         m along the wall, and the fraction of the way up it
//   pattern.x  0 on a straight, 1 on the outside of a corner
//   pattern.y  the wall's height, m
//   pattern.z  1 on its top, which is unlit
#include "fragment.glsl"

const float PANEL = 10.0;  // m
const float CHEVRON = 5.0; // m from one to the next
const float BAND = 0.1;    // m, half the width of the light

float chevrons(vec2 position, float height, vec2 pixels) {
    float from_middle = abs(position.y - 0.43 * height);
    float slant = (position.x + 2.0 * from_middle) / CHEVRON;
    float stripes = stripe_cover(slant, 0.2, min(pixels.x, 0.5 * pixels.y) * CHEVRON);
    float pulse = 0.8 + 0.35 * fract(position.x / 60.0 - 1.5 * clock);
    return stripes * saturate((0.29 * height - from_middle) * pixels.y + 0.5) * pulse;
}

void main() {
    float height = pattern.y;
    vec2 position = vec2(uv.x, uv.y * height);
    vec2 pixels = pixels_per_unit(position);
    float warning = saturate(3.0 * pattern.x);

    float post = stripe_cover(position.x / PANEL, 0.035, pixels.x * PANEL);
    float groove = line_cover(uv.y - 0.4, 0.02, pixels.y * height);
    vec3 wall = in_light(shaded, sunlit) * (0.62 - 0.4 * warning) *
                (1.0 + 0.9 * post - 0.5 * groove);

    // A tube of light, white in its core, whose glow falls on the wall.
    float from_band = height - 2.4 * BAND - position.y;
    float band = line_cover(from_band, BAND, pixels.y) * (1.0 - post);
    float core = band * saturate(1.0 - abs(from_band) / BAND);
    float halo = saturate(1.0 - 1.6 * abs(from_band));
    float wash = 0.4 * halo * halo * (1.0 - post) + 0.22 * saturate(1.0 - 2.5 * position.y);
    float light = band + wash +
                  chevrons(position, height, pixels) * saturate(4.0 * pattern.x - 1.0);

    vec3 lamps = mix(tint.rgb, accent, warning) * light + 0.6 * core;
    colour = vec4(wall + lamps * (1.0 - 0.8 * pattern.z) * (1.0 - 0.5 * fog), 1.0);
}
