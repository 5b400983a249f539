// Bridges for a flat circuit. Each stretch that runs through crossings is a deck, which is level.
// In driving order each deck takes the lowest storey that no deck across it has taken, so the start
// stays on the ground, and three roads that meet at one spot get three storeys.
#include "level/track/stages/stages.h"

#define STOREY_HEIGHT 8.0F // m
#define RAMP_LENGTH 180.0F // m; at 70 m/s its crest lifts a craft by 7 m/s^2

enum { SHORTEST_RAMP_STEPS = 24, NO_STOREY = -1 };

typedef struct Deck {
    int first, last; // Sections; the first deck may begin before the start line, below 0.
    int storey;
} Deck;

typedef ARRAY(Deck) Decks;

// Crossings that are too close for a ramp between them share a deck.
static Decks find_decks(const TrackRoute *route) {
    int count = route->sections.count;
    Decks decks = {0};
    for (int i = 0; i < count; i++) {
        if ((route->sections.items[i].flags & SECTION_CROSSING) == 0) {
            continue;
        }
        if (decks.count == 0 || i - ARRAY_LAST(&decks).last > SHORTEST_RAMP_STEPS) {
            ARRAY_PUSH(&decks, (Deck){i, i, NO_STOREY});
        }
        ARRAY_LAST(&decks).last = i;
    }
    if (decks.count > 1 &&
        decks.items[0].first + count - ARRAY_LAST(&decks).last <= SHORTEST_RAMP_STEPS) {
        decks.items[0].first = ARRAY_LAST(&decks).first - count;
        decks.count--;
    }
    return decks;
}

static const Deck *deck_holding(const Decks *decks, int section) {
    for (int i = 1; i < decks->count; i++) {
        if (section >= decks->items[i].first && section <= decks->items[i].last) {
            return &decks->items[i];
        }
    }
    return &decks->items[0];
}

static bool is_storey_taken(const Decks *decks, const Crossings *crossings, const Deck *deck,
                            int storey) {
    for (int i = 0; i < crossings->count; i++) {
        const Deck *a = deck_holding(decks, crossings->items[i].first);
        const Deck *b = deck_holding(decks, crossings->items[i].second);
        if ((a == deck && b->storey == storey) || (b == deck && a->storey == storey)) {
            return true;
        }
    }
    return false;
}

// Lifts a deck, and the road from it to the next, which ramps down from one and up to the other.
static void lift(TrackRoute *route, Deck deck, Deck next) {
    int gap = wrap_int(next.first - deck.last - 1, route->sections.count) + 1;
    float ramp_steps = min_float(RAMP_LENGTH / TRACK_SECTION_SPACING, (float)gap);
    for (int i = deck.first; i < deck.last + gap; i++) {
        float leaving = ease(ramp((float)(i - deck.last), ramp_steps, 0));
        float nearing = ease(ramp((float)(deck.last + gap - i), ramp_steps, 0));
        float storeys = leaving * (float)deck.storey + nearing * (float)next.storey;
        route->sections.items[route_index(route, i)].centre.y += storeys * STOREY_HEIGHT;
    }
}

void route_raise_bridges(TrackRoute *route, const Crossings *crossings) {
    Decks decks = find_decks(route);
    for (int i = 0; i < decks.count; i++) {
        int storey = 0;
        while (is_storey_taken(&decks, crossings, &decks.items[i], storey)) {
            storey++;
        }
        decks.items[i].storey = storey;
    }
    for (int i = 0; i < decks.count; i++) {
        lift(route, decks.items[i], decks.items[(i + 1) % decks.count]);
    }
    ARRAY_FREE(&decks);
}
