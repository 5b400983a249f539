#include "ai/flight/prey.h"

int prey_choose(const PreyRegister *listing, const AiMemory *memory) {
    int best = NO_PREY;
    float best_value = 0;
    for (int i = 0; i < memory->count; i++) {
        const AiContact *contact = &memory->contacts[i];
        if (!contact->known || contact->id >= MOST_PREY) {
            continue;
        }
        const Prey *prey = &listing->prey[contact->id];
        if (!prey->hidden && prey->hunters < listing->most_hunters && prey->value > best_value) {
            best = contact->id;
            best_value = prey->value;
        }
    }
    return best;
}

void prey_claim(PreyRegister *listing, int *claim, int prey) {
    if (*claim != NO_PREY) {
        listing->prey[*claim].hunters--;
    }
    if (prey != NO_PREY) {
        listing->prey[prey].hunters++;
    }
    *claim = prey;
}

void prey_debug_lines(const Prey *prey, Vec3 position, DebugLines *lines) {
    Colour colour = prey->hidden ? (Colour){0.6F, 0.6F, 0.6F, 1} : (Colour){1, 0.3F, 0.8F, 1};
    Vec3 top = vec3_add_scaled(position, VEC3_UP, prey->value);
    debug_line(lines, position, top, colour);
    for (int i = 1; i <= prey->hunters; i++) {
        debug_circle(lines, top, VEC3_UP, (float)i, colour);
    }
}
