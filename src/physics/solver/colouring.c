#include "physics/solver/colouring.h"

// Contacts with the ground take colours from the top. They are then solved last and have the last
// word, so a load squeezes a pile together rather than into the floor.
static int take_colour(Solver *solver, const SolverContact *contact) {
    uint32_t *taken = solver->colours_taken.items;
    bool moves_a = contact->a >= solver->first_dynamic_slot;
    bool moves_b = contact->b >= solver->first_dynamic_slot;
    uint32_t vacant = ~(taken[contact->a] | taken[contact->b]);
    if (vacant == 0) {
        return OVERFLOW_COLOUR;
    }
    int colour =
        moves_a && moves_b ? __builtin_ctz(vacant) : COLOUR_COUNT - 1 - __builtin_clz(vacant);
    taken[contact->a] |= (uint32_t)moves_a << colour;
    taken[contact->b] |= (uint32_t)moves_b << colour;
    return colour;
}

// A counting sort: count each key, turn the counts into places, and deal the contacts out.
void colouring_sort_contacts(Solver *solver) {
    ARRAY_RESIZE(&solver->colours_taken, solver->bodies.count);
    memset(solver->colours_taken.items, 0, (size_t)solver->bodies.count * sizeof(uint32_t));
    int places[COUNT_OF(solver->key_starts)] = {0};
    for (int i = 0; i < solver->unsorted.count; i++) {
        SolverContact *contact = &solver->unsorted.items[i];
        int key = colouring_key(take_colour(solver, contact), contact->point_count);
        contact->sort_key = (uint8_t)key;
        places[key + 1]++;
    }
    for (int key = 1; key < COUNT_OF(places); key++) {
        places[key] += places[key - 1];
    }
    COPY_ITEMS(solver->key_starts, places, COUNT_OF(places));
    ARRAY_RESIZE(&solver->contacts, solver->unsorted.count);
    for (int i = 0; i < solver->unsorted.count; i++) {
        const SolverContact *contact = &solver->unsorted.items[i];
        solver->contacts.items[places[contact->sort_key]++] = *contact;
    }
}
