// A bot's answers, and the files that hold the results of heats.
#include "bots/heat.h"
#include "bots/protocol.h"
#include "fuzz/fuzz.h"

static void read_answer(const unsigned char *bytes, size_t size) {
    char *line = NEW(char, size + 1);
    memory_copy(line, bytes, size);
    Command command;
    Error error = {0};
    if (protocol_read_command(line, &command, &error)) {
        REQUIRE(fabsf(command.thrust) <= 1 && fabsf(command.brake) <= 1, line);
        REQUIRE(fabsf(command.steer) <= 1 && fabsf(command.pitch) <= 1, line);
    } else {
        REQUIRE(strpbrk(error.message, "\n\033") == NULL, error.message);
    }
    free(line);
}

// The fingerprint and the heat are those of seeds/heat.json.
static void read_result(const unsigned char *bytes, size_t size) {
    const uint64_t fingerprint = 1;
    const Heat heat = {.number = 1, .count = 2, .bots = {0, 1}};
    static Track track;
    Track *tracks[] = {&track};
    const char *const bots[] = {"a", "b"};
    const Tournament tournament = {.bots = bots, .bot_count = 2, .tracks = {tracks, 1}};
    const ByteArray file = {(unsigned char *)bytes, (int)size};
    HeatResult result;
    Error error = {0};
    if (fuzz_check_outcome(
            heat_file_read(FUZZ_FILE, &file, fingerprint, &tournament, &heat, &result, &error),
            &error)) {
        for (int i = 0; i < result.count; i++) {
            const BotResult *finish = &result.finishes[i];
            REQUIRE(finish->place >= 1 && finish->place <= heat.count, "a place on the grid");
            REQUIRE(isfinite(finish->time) && strpbrk(finish->retired, "\n\033") == NULL,
                    "a finish");
        }
    }
}

void fuzz_input(const unsigned char *bytes, size_t size) {
    read_answer(bytes, size);
    read_result(bytes, size);
}
