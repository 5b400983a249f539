#version 330 core
// The canvas: flat shapes and glyphs, placed in pixels from the top left corner.

uniform vec2 picture_size;

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 shape_in;
layout(location = 2) in vec4 colour_in;

noperspective out vec4 shape;
noperspective out vec4 colour;

void main() {
    shape = shape_in;
    colour = colour_in;
    gl_Position = vec4((position / picture_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
