#version 330 core
// The ice moon's road: dark, ploughed and gritted, between banks of snow.
#include "fragment.glsl"
#include "road.glsl"

const vec3 SNOW = vec3(0.8, 0.89, 1.0);
const vec3 SIGNAL_ORANGE = vec3(1.0, 0.45, 0.12);
const float STUD_SPACING = 8.0; // m

void main() {
    vec2 pixels = pixels_per_unit(uv);
    float ruts = grain(vec2(0.3, 16.0), pixels);
    vec3 deck = in_light(shaded, sunlit) + 0.2 * reflection();

    float bank = drifts(3.4);
    float ridge = 0.2 * saturate(1.0 - 0.9 * abs(abs(uv.x) - 3.5)); // Where no craft has swept it.
    float snow = saturate(bank * bank * (1.5 + 0.3 * ruts) + (0.07 + ridge) * (ruts + 0.8));
    float daylight = mix(0.6, 1.0, finish.y * sunshine());
    deck = mix(deck + frost(), SNOW * daylight, snow * (1.0 - fog));

    float studs = line_cover(to_edge() - 2.8, 0.13, pixels.x) *
                  stripe_cover(uv.y / STUD_SPACING, 0.14, pixels.y * STUD_SPACING);
    colour = vec4(mix(deck, SIGNAL_ORANGE, max(studs, 0.85 * arrows(pixels)) * (1.0 - fog)), 1.0);
}
