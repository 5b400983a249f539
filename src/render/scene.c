#include "render/scene.h"

Environment environment_default(void) {
    const Colour night = {0.045F, 0.06F, 0.11F, 1};
    return (Environment){.toward_sun = vec3_unit((Vec3){0.45F, 0.8F, 0.35F}),
                         .sun = {0.56F, 0.54F, 0.5F, 1},
                         .light_from_above = {0.38F, 0.41F, 0.5F, 1},
                         .light_from_below = {0.24F, 0.24F, 0.3F, 1},
                         .fog = night,
                         .background = night,
                         .shadow_reach = 60};
}
