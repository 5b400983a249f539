#include "io/replay/stored_kit.h"

#include "io/text/folders.h"
#include "io/track/track_file.h"
#include "io/tuning/tuning_file.h"

static void put_setup(ByteArray *bytes, const MatchSetup *setup) {
    bytes_put_int(bytes, setup->mode);
    bytes_put_int(bytes, (int64_t)setup->seed);
    bytes_put_int(bytes, setup->laps);
    bytes_put_int(bytes, setup->difficulty);
    bytes_put_int(bytes, setup->adaptive);
    bytes_put_int(bytes, setup->items);
    bytes_put_int(bytes, setup->entrant_count);
    for (int i = 0; i < setup->entrant_count; i++) {
        const Entrant *entrant = &setup->entrants[i];
        bytes_put_block(bytes, entrant->name, strlen(entrant->name));
        bytes_put_int(bytes, entrant->pilot);
        bytes_put_int(bytes, entrant->variant);
        bytes_put_int(bytes, entrant->personality);
        bytes_put_int(bytes, entrant->grid_slot);
    }
}

static void get_entrant(Reader *reader, Entrant *entrant) {
    Reader block = bytes_get_block(reader);
    char name[NAME_SIZE] = {0};
    memory_copy(name, block.next,
                reader_size(block) < NAME_SIZE ? reader_size(block) : NAME_SIZE - 1);
    text_copy(entrant->name, sizeof entrant->name, name);
    entrant->pilot = (Pilot)bytes_get_between(reader, PILOT_OPPONENT, PILOT_OUTSIDE);
    entrant->variant = bytes_get_between(reader, 0, MOST_TABLE_ROWS - 1);
    entrant->personality = bytes_get_between(reader, 0, INT32_MAX);
    entrant->grid_slot = bytes_get_between(reader, 0, MOST_CRAFT - 1);
}

static void get_setup(Reader *reader, MatchSetup *setup) {
    *setup = (MatchSetup){.threads = 1};
    setup->mode = (MatchMode)bytes_get_between(reader, MODE_RACE, MODE_SURVIVAL);
    setup->seed = (uint64_t)bytes_get_int(reader);
    setup->laps = bytes_get_between(reader, 0, MOST_LAPS);
    setup->difficulty = (Difficulty)bytes_get_between(reader, DIFFICULTY_EASY, DIFFICULTY_EXPERT);
    setup->adaptive = bytes_get_between(reader, 0, 1);
    setup->items = bytes_get_between(reader, 0, 1);
    setup->entrant_count = bytes_get_between(reader, 1, MOST_CRAFT);
    for (int i = 0; i < setup->entrant_count; i++) {
        get_entrant(reader, &setup->entrants[i]);
    }
}

static void put_and_free_text(ByteArray *bytes, char *text) {
    bytes_put_block(bytes, text, strlen(text));
    free(text);
}

static bool get_table(Reader *reader, const char *file, MatchKit *kit, TuningTable which,
                      Error *error) {
    Reader block = bytes_get_block(reader);
    Path name = path_format("%s(%s)", file, TUNING_FILE_NAMES[which]);
    Text text;
    if (!text_from_bytes(&text, name.text, block.next, reader_size(block), error)) {
        return false;
    }
    bool read = tuning_read_table(&kit->tuning, which, &text, error);
    text_free(&text);
    return read;
}

void stored_kit_put(ByteArray *bytes, const MatchKit *kit) {
    put_setup(bytes, &kit->setup);
    for (TuningTable which = 0; which < TUNING_TABLES; which++) {
        put_and_free_text(bytes, tuning_table_to_text(&kit->tuning, which));
    }
    if (kit->setup.mode == MODE_RACE) {
        put_and_free_text(bytes, track_description_to_text(&kit->track->description));
    } else {
        bytes_put_int(bytes, kit->arena.span);
        bytes_put_int(bytes, kit->arena.rooms);
    }
}

static bool get_track(Reader *reader, const char *file, Track **track, Error *error) {
    Reader block = bytes_get_block(reader);
    Path name = path_format("%s(track)", file);
    *track = track_load_text((const char *)block.next, reader_size(block), name.text, error);
    return *track != NULL;
}

bool stored_kit_get(Reader *reader, const char *file, MatchKit *kit, Track **track, Error *error) {
    *kit = (MatchKit){0};
    get_setup(reader, &kit->setup);
    bool read = !reader->failed || error_at(error, file, 0, "the replay's setup is damaged");
    for (TuningTable which = 0; read && which < TUNING_TABLES; which++) {
        read = get_table(reader, file, kit, which, error);
    }
    if (read && kit->setup.mode == MODE_RACE) {
        read = get_track(reader, file, track, error);
        kit->track = *track;
    } else if (read) {
        kit->arena.span = bytes_get_between(reader, 0, INT32_MAX);
        kit->arena.rooms = bytes_get_between(reader, 0, INT32_MAX);
    }
    return read;
}
