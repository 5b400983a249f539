#version 330 core
// The canyon's walls: dusty concrete blocks, every other one painted along its top in the tint.
#include "fragment.glsl"
#include "barrier.glsl"

const float BLOCK = 6.0; // m
const vec3 DUST = vec3(0.86, 0.66, 0.48);
const vec3 BOARD_BLACK = vec3(0.1, 0.08, 0.08);
const vec3 BOARD_YELLOW = vec3(1.0, 0.8, 0.1);

void main() {
    vec2 position = wall_position();
    vec2 pixels = pixels_per_unit(position);
    float joint = stripe_cover(position.x / BLOCK, 0.02, pixels.x * BLOCK);
    float painted = stripe_cover(0.5 * position.x / BLOCK + 0.25, 0.25, 2.0 * pixels.x * BLOCK) *
                    saturate((position.y - pattern.y + 0.55) * pixels.y + 0.5);
    vec3 finish_colour = mix(DUST, vec3(1.0), saturate(1.6 * position.y)) * (1.0 - 0.5 * joint);
    finish_colour = mix(finish_colour, tint.rgb * vec3(1.0, 0.6, 0.6), painted);

    vec3 wall = in_light(shaded, sunlit) * mix(finish_colour, vec3(1.0), fog);
    vec3 board = mix(BOARD_BLACK, BOARD_YELLOW, chevrons(pixels));
    colour = vec4(mix(wall, board, warning_board(pixels) * (1.0 - fog)), 1.0);
}
