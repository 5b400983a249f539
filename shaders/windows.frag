#version 330 core
// Buildings. Matt upright faces have storeys of windows; other faces are plated.
#include "fragment.glsl"

const vec2 WINDOW = vec2(5.0, 4.0); // m from one to the next

void main() {
    vec2 position = uv / WINDOW;
    vec2 pixels = pixels_per_unit(position);
    float chance = cell_hash(floor(position + 0.5));
    float lamp = mix(0.28, saturate(4.0 * (chance - 0.6)), saturate(pixels.x - 0.8));
    float glass = stripe_cover(position.y, 0.2, pixels.y) *
                  stripe_cover(position.x, 0.42, pixels.x);
    float glazed = step(abs(world_normal.y), 0.3) * step(finish.x + finish.y, 0.0);
    float plating = (cell_hash(floor(0.7 * position)) - 0.5) * saturate(pixels.x - 1.0);
    vec3 wall = in_light(shaded, sunlit) * (1.0 + 0.3 * plating * step(finish.x, 0.0));
    vec3 window = mix(0.7 * wall, mix(accent, vec3(1.0), 0.35), lamp * (1.0 - 0.7 * fog));
    colour = vec4(mix(wall, window, glass * glazed), 1.0);
}
