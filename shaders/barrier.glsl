// What every setting's walls share. On the outside of a corner a wall is covered in chevrons that
// point the way.
//
//   uv         m along the wall, and the fraction of the way up it
//   pattern.x  0 on a straight, 1 on the outside of a corner
//   pattern.y  the wall's height, m
//   pattern.z  1 on its top

const float CHEVRON = 5.0; // m from one to the next

// Metres along the wall and up it.
vec2 wall_position() {
    return vec2(uv.x, uv.y * pattern.y);
}

// The cover of the board that the chevrons are on.
float warning_board(vec2 pixels) {
    float from_middle = abs(uv.y - 0.43) * pattern.y;
    return saturate((0.29 * pattern.y - from_middle) * pixels.y + 0.5) *
           saturate(4.0 * pattern.x - 1.0);
}

float chevrons(vec2 pixels) {
    float slant = (uv.x + 2.0 * abs(uv.y - 0.43) * pattern.y) / CHEVRON;
    return stripe_cover(slant, 0.2, min(pixels.x, 0.5 * pixels.y) * CHEVRON);
}
