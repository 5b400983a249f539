#include "bots/heat.h"
#include "bots/league.h"
#include "bots/protocol.h"
#include "support/test.h"

enum { BOTS = 30 };

PROPERTY(every_bot_has_as_many_heats_and_starts_from_every_place_of_its_group, BOTS) {
    Tournament tournament = {.bot_count = 1 + (int)SEED, .seed = SEED, .rounds = 1};
    tournament.tracks.count = 1;
    int heats[BOTS] = {0};
    unsigned slots[BOTS] = {0};
    int group_size[BOTS] = {0};
    for (int number = 1; number <= schedule_heat_count(&tournament); number++) {
        Heat heat = schedule_heat(&tournament, number);
        for (int slot = 0; slot < heat.count; slot++) {
            heats[heat.bots[slot]]++;
            slots[heat.bots[slot]] |= 1U << slot;
            group_size[heat.bots[slot]] = heat.count;
        }
    }
    for (int bot = 0; bot < tournament.bot_count; bot++) {
        ASSERT_THAT(heats[bot] == heats[0] && heats[0] > 0, "bot %d has %d heats", bot, heats[bot]);
        ASSERT_THAT(slots[bot] == (1U << group_size[bot]) - 1, "bot %d missed a slot", bot);
    }
}

TEST(the_league_ranks_by_points_and_then_by_time) {
    Tournament tournament = {.bot_count = 3};
    League league = league_begin(&tournament);
    league_add(&league,
               &(HeatResult){3, {{0, 3, false, 0, "crashed"}, {1, 1, true, 50}, {2, 2, true, 51}}});
    league_add(&league,
               &(HeatResult){3, {{0, 3, false, 0, ""}, {1, 2, true, 60}, {2, 1, true, 52}}});
    league_rank(&league);
    ck_assert(league.items[0].bot == 2 && league.items[0].points == 18);
    ck_assert(league.items[1].bot == 1 && league.items[1].points == 18);
    ck_assert(league.items[2].heats == 2 && league.items[2].retired == 1 &&
              league.items[2].points == 0);
    ARRAY_FREE(&league);
}

TEST(an_answer_may_leave_keys_out_and_its_numbers_are_kept_in_range) {
    Command command;
    Error error;
    ck_assert(
        protocol_read_command("{\"thrust\": 7, \"steer\": -0.5, \"fire\": 1}\r", &command, &error));
    ck_assert(command.thrust == 1 && command.steer == -0.5F && command.fire && !command.boost);
    ck_assert(!protocol_read_command("{\"steer\": \"left\"}", &command, &error));
    ASSERT_CONTAINS(error.message, "\"steer\" must be a number");
    ck_assert(!protocol_read_command("{\"steer\": NaN}", &command, &error));
    ck_assert(!protocol_read_command("[1]", &command, &error));
}

TEST(the_sample_of_the_first_heat_format_opens_for_its_own_heat_alone) {
    static Track track = {.description.name = "Aurora"};
    Track *tracks[] = {&track};
    const char *const bots[] = {"/bin/false", "report/examples/bot.py"};
    Tournament tournament = {.bots = bots, .bot_count = 2, .tracks = {tracks, 1}};
    Heat heat = {.number = 1, .seed = 4608880489582311, .count = 2, .bots = {1, 0}};
    HeatResult result;
    Error error;
    const char *path = "tests/samples/heat-1.json";
    ASSERT_THAT(heat_file_load(path, 1, &tournament, &heat, &result, &error), "%s", error.message);
    ck_assert(result.is_from_earlier_release);
    ck_assert(result.finishes[0].finished && !result.finishes[1].finished);
    heat.seed++;
    ck_assert(!heat_file_load(path, 1, &tournament, &heat, &result, &error));
}
