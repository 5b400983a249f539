#version 330 core
// The ice moon's walls: blocks of ice, lit from within in the tint, under a ragged cap of snow.
#include "fragment.glsl"
#include "barrier.glsl"

const vec2 BLOCK = vec2(3.5, 0.7); // m
const vec3 SNOW = vec3(0.88, 0.94, 1.0);
const vec3 BOARD_BLUE = vec3(0.05, 0.12, 0.3);
const vec3 SIGNAL_ORANGE = vec3(1.0, 0.48, 0.12);

void main() {
    vec2 position = wall_position();
    vec2 pixels = pixels_per_unit(position);
    float course = floor(position.y / BLOCK.y);
    float along = position.x / BLOCK.x + 0.5 * course;
    float clarity = (cell_hash(vec2(floor(along), course)) - 0.5) * saturate(pixels.x - 0.5);
    float joint = max(stripe_cover(along, 0.025, pixels.x * BLOCK.x),
                      stripe_cover(position.y / BLOCK.y, 0.04, pixels.y * BLOCK.y));
    vec3 wall = in_light(shaded, sunlit) * (0.85 + 0.4 * clarity + 0.35 * joint) +
                tint.rgb * (0.25 * (1.0 - uv.y) * (1.0 - fog));

    float icicles = 0.15 + 0.4 * to_whole_number(position.x / 2.3) * saturate(pixels.x - 0.5);
    float cap = max(saturate((position.y - pattern.y + icicles) * pixels.y + 0.5), pattern.z);
    wall = mix(wall, mix(BOARD_BLUE, SIGNAL_ORANGE, chevrons(pixels)),
               warning_board(pixels) * (1.0 - fog));
    colour = vec4(mix(wall, SNOW, cap * (1.0 - fog)), 1.0);
}
