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
const float MAST_SPACING = 40.0;    // m
const vec3 ICE = vec3(0.55, 0.8, 0.95);

// Seen at a low angle, the deck mirrors the horizon and the sun.
vec3 reflections() {
    vec2 cosines = mirrored_parts * inversesqrt(dot(sight, sight));
    float grazing = saturate(1.0 - 2.5 * cosines.x);
    return horizon_light * (0.4 * grazing * grazing) +
           sun_light * (0.45 * sunshine() * highlight(cosines.y));
}

// The brightness of the plating: seams, panels that differ a little, and a darker middle lane.
float plating(vec2 pixels) {
    vec2 position = uv / PANEL + vec2(0.5, 0.0);
    float lengthwise = line_cover(to_whole_number(position.x) * PANEL.x, 0.035, pixels.x);
    float crosswise = line_cover(to_whole_number(position.y) * PANEL.y, 0.06, pixels.y);
    float variety = (cell_hash(floor(position)) - 0.5) * saturate(pixels.y - 0.1);
    float middle_lane = saturate((PANEL.x / 2.0 - abs(uv.x)) * pixels.x);
    return 1.0 + 0.34 * variety + 0.6 * lengthwise - 0.6 * crosswise - 0.22 * middle_lane;
}

// Ice is streaked as well as pale, so that it is not told by colour alone.
float frost() {
    float streaks = saturate(3.0 - 16.0 * to_whole_number(0.25 * (abs(uv.x) - uv.y)));
    return pattern.w * (0.34 + 0.16 * streaks * saturate(1.0 - 60.0 * fog));
}

// Arrowheads down the middle that point the way that the road is about to turn.
float arrows(vec2 pixels) {
    float along = to_whole_number(uv.y / ARROW_SPACING + 0.5) * ARROW_SPACING;
    float across = (pattern.z < 0.0 ? -uv.x : uv.x) + 0.42 * along - 0.8;
    float stroke = line_cover(across, 0.42, min(pixels.x, 2.0 * pixels.y));
    return stroke * saturate((4.0 - along) * pixels.y) * saturate(6.0 * abs(pattern.z) - 1.5);
}

void main() {
    vec2 pixels = pixels_per_unit(uv);
    vec3 deck = (in_light(shaded, sunlit) + finish.y * reflections()) * plating(pixels);

    bool on_left = pattern.x < pattern.y;
    float to_wall = on_left ? pattern.x : pattern.y;
    float outside = saturate(3.0 * (on_left ? pattern.z : -pattern.z));
    // The edge's light spills farther in a pool under each mast.
    float pool = saturate(1.0 - 4.0 * to_whole_number(uv.y / MAST_SPACING));
    float spill = saturate(1.0 - to_wall * (0.2 - 0.1 * pool));
    float strip = line_cover(to_wall - 0.55, 0.11, pixels.x);
    float dashes = line_cover(to_wall - 1.25, 0.08 + 0.22 * outside, pixels.x) *
                   stripe_cover(uv.y / PANEL.y, 0.25, pixels.y * PANEL.y);
    float light = (0.36 + 0.16 * pool) * spill * spill * spill + strip + 0.6 * dashes;

    vec3 marks = mix(tint.rgb, accent, outside) * light + 0.25 * strip;
    marks += accent * 0.75 * arrows(pixels) + ICE * frost();
    colour = vec4(deck + marks * (1.0 - 0.5 * fog), 1.0);
}
