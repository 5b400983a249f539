#version 330 core
// Blurs, in one direction, the part of each colour that is brighter than a threshold.

uniform sampler2D picture;
uniform vec2 stride; // Between samples, as a fraction of the picture.
uniform float threshold;

in vec2 uv;
out vec4 colour;

// A row of Pascal's triangle is close to a Gaussian.
const float WEIGHTS[7] = float[](1.0, 6.0, 15.0, 20.0, 15.0, 6.0, 1.0);

vec3 bright_part(vec3 light) {
    float brightest = max(light.r, max(light.g, light.b));
    float fraction = threshold == 0.0 ? 1.0 : smoothstep(threshold, 1.4 * threshold, brightest);
    return min(light, 1.0) * fraction;
}

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 7; i++) {
        sum += WEIGHTS[i] * bright_part(texture(picture, uv + float(i - 3) * stride).rgb);
    }
    colour = vec4(sum / 64.0, 1.0);
}
