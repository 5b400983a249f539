#version 330 core
// The canyon's road: bleached asphalt with painted lines and kerbs, and sand blown across it.
#include "fragment.glsl"
#include "road.glsl"

const vec3 SAND = vec3(0.88, 0.63, 0.39);
const vec3 WHITE_PAINT = vec3(0.92, 0.89, 0.82);
const vec3 YELLOW_PAINT = vec3(0.98, 0.74, 0.14);
const vec3 RED_PAINT = vec3(0.85, 0.17, 0.12);
const float DASH = 12.0; // m from one to the next
const float KERB = 6.0;  // m from one red stone to the next

void main() {
    vec2 pixels = pixels_per_unit(uv);
    vec3 asphalt = in_light(shaded, sunlit) * (1.0 + 0.07 * grain(vec2(0.35, 7.0), pixels));
    float daylight = mix(0.5, 1.0, finish.y * sunshine());

    float cornering = saturate(3.0 * abs(outside()) - 1.5);
    float centre = line_cover(abs(uv.x) - 0.25, 0.11, pixels.x) * (1.0 - cornering) *
                   stripe_cover(uv.y / DASH, 0.3, pixels.y * DASH);
    float edge = line_cover(to_edge() - 1.5, 0.12 + 0.55 * cornering, pixels.x);
    float red = cornering * stripe_cover(uv.y / KERB, 0.25, pixels.y * KERB);
    float sand = drifts(3.0);

    // Premultiplied layers, from the lowest up.
    vec4 cover = vec4(SAND, 1.0) * sand * sand;
    cover = mix(cover, vec4(YELLOW_PAINT, 1.0), centre);
    cover = mix(cover, vec4(mix(WHITE_PAINT, RED_PAINT, red * edge), 1.0),
                max(edge, 0.85 * arrows(pixels)));
    cover *= 1.0 - fog;
    colour = vec4(asphalt * (1.0 - cover.a) + cover.rgb * daylight + frost(), 1.0);
}
