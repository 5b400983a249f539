#include "bots/schedule.h"

#include "base/digest.h"
#include "base/random.h"
#include "io/text/folders.h"
#include "io/track/track_file.h"
#include "io/tuning/tuning_file.h"

#include <unistd.h>

enum { SEED_BITS = 53 }; // As many as every JSON reader keeps.

static int divide_rounding_up(int total, int share) {
    return (total + share - 1) / share;
}

static int group_count(const Tournament *tournament) {
    return divide_rounding_up(tournament->bot_count, HEAT_SIZE);
}

// The size of the largest group, so that every bot has the same number of heats.
static int turn_count(const Tournament *tournament) {
    return divide_rounding_up(tournament->bot_count, group_count(tournament));
}

int schedule_heat_count(const Tournament *tournament) {
    return tournament->tracks.count * tournament->rounds * group_count(tournament) *
           turn_count(tournament);
}

// The heat's index is a number with three digits: the turn of the grid, the group, and the meeting,
// which is one round on one track. All the heats of a meeting share its seed and its draw.
Heat schedule_heat(const Tournament *tournament, int number) {
    int groups = group_count(tournament);
    int turns = turn_count(tournament);
    int index = number - 1;
    int turn = index % turns;
    int group = index / turns % groups;
    int meeting = index / turns / groups;
    Random random =
        random_seeded(digest_int(digest_int(DIGEST_START, (int64_t)tournament->seed), meeting));
    Heat heat = {.number = number,
                 .track = meeting % tournament->tracks.count,
                 .seed = random_bits(&random) >> (64 - SEED_BITS)};
    int draw[MOST_BOTS];
    random_shuffled_indices(&random, draw, tournament->bot_count);
    // The bots are dealt to the groups like cards.
    heat.count = divide_rounding_up(tournament->bot_count - group, groups);
    for (int slot = 0; slot < heat.count; slot++) {
        heat.bots[slot] = draw[group + groups * ((slot + turn) % heat.count)];
    }
    return heat;
}

MatchKit schedule_kit(const Tournament *tournament, const Heat *heat) {
    MatchKit kit = {.setup = match_default_setup(heat->seed, heat->count, 0),
                    .tuning = tournament->tuning,
                    .track = tournament->tracks.items[heat->track]};
    kit.setup.laps = tournament->laps;
    kit.setup.items = tournament->items;
    for (int slot = 0; slot < heat->count; slot++) {
        text_copy(kit.setup.entrants[slot].name, NAME_SIZE,
                  path_stem(tournament->bots[heat->bots[slot]]).text);
    }
    return kit;
}

static uint64_t digest_text(uint64_t digest, const char *text) {
    return digest_bytes(digest, text, strlen(text) + 1);
}

// A file too large or too private to read is known by its path alone. Once a bot has been made
// executable, the heats in which it could not start are out of date.
static uint64_t digest_bot(uint64_t digest, const char *path) {
    ByteArray contents = {0};
    Error ignored;
    file_read(&contents, path, TEXT_SIZE_LIMIT, &ignored);
    digest = digest_bytes(digest_text(digest, path), contents.items, (size_t)contents.count);
    ARRAY_FREE(&contents);
    return access(path, X_OK) == 0 ? digest : digest_text(digest, "not executable");
}

uint64_t schedule_fingerprint(const Tournament *tournament) {
    const int64_t settings[] = {SIMULATION_VERSION, (int64_t)tournament->seed, tournament->laps,
                                tournament->items, tournament->bot_count};
    uint64_t digest = digest_bytes(DIGEST_START, settings, sizeof settings);
    for (int i = 0; i < tournament->bot_count; i++) {
        digest = digest_bot(digest, tournament->bots[i]);
    }
    for (int i = 0; i < tournament->tracks.count; i++) {
        char *text = track_description_to_text(&tournament->tracks.items[i]->description);
        digest = digest_text(digest, text);
        free(text);
    }
    for (TuningTable which = 0; which < TUNING_TABLES; which++) {
        char *text = tuning_table_to_text(&tournament->tuning, which);
        digest = digest_text(digest, text);
        free(text);
    }
    return digest;
}
