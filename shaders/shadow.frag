#version 330 core
// A shadow map keeps only depth.

void main() {
}
