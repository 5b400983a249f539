#include "game/match.h"

#include "base/hash.h"
#include "base/random.h"

#include <assert.h>
#include <stdio.h>

// Opponents are named after stars.
static const char *const CALL_SIGNS[] = {"Vega",  "Rigel", "Altair",  "Deneb",  "Sirius",  "Mira",
                                         "Spica", "Izar",  "Antares", "Castor", "Nashira", "Alcor"};

static Entrant opponent(int number, int first_variant) {
    // Craft and personality turn at different rates, so that every pairing comes up.
    int variant = (first_variant + number + number / CRAFT_VARIANTS) % CRAFT_VARIANTS;
    Entrant entrant = {.pilot = PILOT_OPPONENT, .variant = variant, .personality = number};
    const char *call_sign = CALL_SIGNS[number % COUNT_OF(CALL_SIGNS)];
    int round = number / COUNT_OF(CALL_SIGNS);
    if (round == 0) {
        snprintf(entrant.name, sizeof entrant.name, "%s", call_sign);
    } else {
        snprintf(entrant.name, sizeof entrant.name, "%s %d", call_sign, round + 1);
    }
    return entrant;
}

MatchSetup match_default_setup(uint64_t seed, int players, int opponents) {
    assert(players >= 0 && opponents >= 0 && players + opponents <= MAX_CRAFT);
    MatchSetup setup = {.seed = seed,
                        .laps = DEFAULT_LAPS,
                        .difficulty = DIFFICULTY_NORMAL,
                        .adaptive = true,
                        .items = true,
                        .threads = 1,
                        .entrant_count = players + opponents};
    for (int i = 0; i < players; i++) {
        setup.entrants[i] = (Entrant){.pilot = PILOT_OUTSIDE, .grid_slot = opponents + i};
        snprintf(setup.entrants[i].name, NAME_SIZE, players == 1 ? "Player" : "Player %d", i + 1);
    }
    Random random = random_seeded(seed);
    int first_variant = random_below(&random, CRAFT_VARIANTS);
    int grid_slots[MAX_CRAFT];
    random_shuffled_indices(&random, grid_slots, opponents);
    for (int i = 0; i < opponents; i++) {
        setup.entrants[players + i] = opponent(i, first_variant);
        setup.entrants[players + i].grid_slot = grid_slots[i];
    }
    return setup;
}

void match_begin(Match *match, const MatchClass *class, const MatchSetup *setup) {
    *match = (Match){
        .class = class, .setup = *setup, .tick = -COUNTDOWN_TICKS, .phase = PHASE_COUNTDOWN};
}

void match_step(Match *match, const Command *commands) {
    match->class->step(match, commands);
    match->tick++;
    if (match->tick == 0) {
        match->phase = PHASE_RUNNING;
    }
}

// A call comes on each whole second. "3" is a tick late, since events follow steps and no step
// comes before it.
static void announce_countdown(const Match *match, GameFrame *frame) {
    int steps_taken = match->tick + COUNTDOWN_TICKS;
    int ticks_left = steps_taken == 1 ? COUNTDOWN_TICKS : -match->tick;
    if (steps_taken > 0 && ticks_left >= 0 && ticks_left % TICKS_PER_SECOND == 0) {
        GameEvent call = {.kind = EVENT_COUNTDOWN,
                          .craft = NO_CRAFT,
                          .other = NO_CRAFT,
                          .value = (float)ticks_left / TICKS_PER_SECOND};
        ARRAY_PUSH(&frame->events, call);
    }
}

void match_capture(const Match *match, GameFrame *frame) {
    frame->tick = match->tick;
    frame->time = (float)match_seconds(match);
    frame->mode = match->setup.mode;
    frame->phase = match->phase;
    frame->craft.count = frame->objects.count = frame->events.count = 0;
    match->class->capture(match, frame);
    announce_countdown(match, frame);
}

uint64_t match_state_hash(const Match *match) {
    return hash_int(match->class->state_hash(match), match->tick);
}

void match_debug_lines(const Match *match, unsigned overlays, DebugLines *lines) {
    match->class->debug_lines(match, overlays, lines);
}

void match_destroy(Match *match) {
    if (match != NULL) {
        match->class->destroy(match);
    }
}
