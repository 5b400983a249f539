#version 330 core
// The road: panels, lit edges and arrows, all worked out from distances so that they stay smooth
// with no anti-aliasing. The tint is the light of an ordinary edge, and the accent a corner's.
//
//   uv         m to the right of the centre, and m along the road
//   pattern.xy m to the left and to the right wall; far where there is none
//   pattern.z  the bend ahead, from -1 (hard left) to 1 (hard right)
//   pattern.w  1 where the road is slippery
#include "fragment.glsl"

const vec2 PANEL = vec2(4.0, 10.0); // m
const float ARROW_SPACING = 20.0;   // m
const vec3 ICE = vec3(0.55, 0.8, 0.95);

vec3 deck(vec2 pixel, float sunny) {
    vec2 position = uv / PANEL;
    vec2 panel_pixel = pixel / PANEL;
    vec2 to_seam = abs(fract(position + 0.5) - 0.5);
    float near = saturate(1.0 - 2.0 * panel_pixel.y);
    float seam = max(line_cover(to_seam.x, 0.01, panel_pixel.x),
                     line_cover(to_seam.y, 0.008, panel_pixel.y) * near);
    float shade = 1.0 + near * 0.22 * (cell_hash(floor(position)) - 0.5) - 0.5 * seam;

    // Seen at a low angle, the deck mirrors the horizon and the sun.
    vec3 mirrored = reflect(normalize(world_position - eye), world_normal);
    float grazing = 1.0 - saturate(dot(mirrored, world_normal));
    grazing *= grazing;
    float toward = max(dot(mirrored, toward_sun), 0.0);
    vec3 shine = fog_colour * (0.4 * grazing * grazing) + sun * sunny * 0.5 * toward / (20.0 - 19.0 * toward);
    return (shaded + sunlit * sunny + shine * finish.y) * shade;
}

// Ice is streaked as well as pale, so that it is not told by colour alone.
vec3 frost(vec3 ground, vec2 pixel) {
    float slant = (abs(uv.x) - uv.y) / 3.0;
    float streaks = stripe_cover(slant, 0.06, (pixel.x + pixel.y) / 3.0);
    return mix(ground, 0.9 * ground + ICE * (0.36 + 0.25 * streaks) * (1.0 - fog), pattern.w);
}

// Arrowheads down the middle that point the way that the road is about to turn.
float arrows(vec2 pixel) {
    float along = abs(fract(uv.y / ARROW_SPACING) - 0.5) * ARROW_SPACING;
    float across = uv.x * sign(pattern.z) + 0.42 * along - 0.8;
    float stroke = line_cover(across, 0.42, pixel.x + 0.42 * pixel.y);
    return stroke * saturate((4.0 - along) / pixel.y) * saturate(6.0 * abs(pattern.z) - 1.5);
}

void main() {
    vec2 pixel = fwidth(uv) + 1e-6;
    vec3 ground = frost(deck(pixel, sunshine()), pixel);

    bool on_left = pattern.x < pattern.y;
    float to_wall = on_left ? pattern.x : pattern.y;
    float outside = saturate(3.0 * (on_left ? pattern.z : -pattern.z));
    vec3 lamp = mix(tint.rgb, accent, outside);

    float spill = saturate(1.0 - to_wall / 4.5);
    float strip = line_cover(to_wall - 0.55, 0.16, pixel.x);
    float dashes = line_cover(to_wall - 1.25, 0.08 + 0.22 * outside, pixel.x) *
                   stripe_cover(uv.y / PANEL.y, 0.25, pixel.y / PANEL.y);
    float light = 0.42 * spill * spill * spill + strip + 0.55 * dashes;
    vec3 marks = lamp * light + vec3(0.3 * strip) + accent * 0.6 * arrows(pixel);
    colour = vec4(ground + marks * (1.0 - 0.5 * fog), 1.0);
}
