#version 330 core
// The orbital yard's walls: a pale braced girder, with lights that run along it in the tint.
#include "fragment.glsl"
#include "barrier.glsl"

const float BAY = 5.0;  // m
const float RAIL = 0.2; // m, the depth of its top and bottom rails

void main() {
    vec2 position = wall_position();
    vec2 pixels = pixels_per_unit(position);
    float from_middle = abs(uv.y - 0.5) * pattern.y;
    float rails = saturate((from_middle - 0.5 * pattern.y + RAIL) * pixels.y + 0.5);
    float zigzag = 2.0 * to_whole_number(position.x / BAY) - uv.y;
    float braces = line_cover(zigzag, 0.1, 0.3 * BAY * pixels.x);
    braces = mix(0.2, braces, saturate(pixels.x - 0.5));
    float steel = max(max(rails, braces), pattern.z);

    float pulse = fract(position.x / 80.0 - 1.2 * clock);
    vec3 behind = tint.rgb * (0.06 + 0.6 * pulse * pulse * pulse) * (1.0 - fog);
    vec3 wall = mix(behind, in_light(shaded, sunlit), steel);
    vec3 board = 0.04 + accent * chevrons(pixels);
    colour = vec4(mix(wall, board, warning_board(pixels) * (1.0 - 0.5 * fog)), 1.0);
}
