// What mesh.vert hands to each surface. The linker drops whatever a surface does not read.
VARYING vec3 world_position;
VARYING vec3 world_normal;
VARYING vec3 local_position;
VARYING vec2 uv;
VARYING vec4 pattern;
VARYING vec3 base_colour; // The paint, before any light.
VARYING vec3 shaded;      // Its colour where the sun does not reach, fog included.
VARYING vec3 sunlit;      // What the sun adds to that.
VARYING vec3 shadow_position;
VARYING float fog;
flat VARYING vec4 tint;
flat VARYING vec3 accent;
flat VARYING vec3 finish; // glow, gloss, wear
