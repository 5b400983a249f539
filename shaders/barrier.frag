#version 330 core
// The walls of the city and the arena: dark panels under a band of light, which takes the accent
// colour on the outside of a corner.
#include "fragment.glsl"
#include "barrier.glsl"

const float PANEL = 10.0; // m
const float BAND = 0.1;   // m, half the width of the light

void main() {
    float height = pattern.y;
    vec2 position = wall_position();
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
    float pulse = 0.8 + 0.35 * fract(position.x / 60.0 - 1.5 * clock);
    float light = band + wash + pulse * chevrons(pixels) * warning_board(pixels);

    vec3 lamps = mix(tint.rgb, accent, warning) * light + 0.6 * core;
    colour = vec4(wall + lamps * (1.0 - 0.8 * pattern.z) * (1.0 - 0.5 * fog), 1.0);
}
