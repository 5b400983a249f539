#include "io/replay/replay.h"

#include "io/replay/stored_kit.h"
#include "io/text/text.h"

#include <ctype.h>

#define ZLIB_CONST
#include <zlib.h>

enum { BYTES_PER_READ = 1 << 16, MOST_VERSION_DIGITS = 6 };

// Leaves the reader after the heading's line.
static bool read_heading(Reader *file, const char *name, Error *error) {
    size_t length = strlen(REPLAY_HEADING);
    if (reader_size(*file) < length || memcmp(file->next, REPLAY_HEADING, length) != 0) {
        return error_at(error, name, 0, "this is not a Hover replay");
    }
    file->next += length;
    int format = 0;
    for (int i = 0; i < MOST_VERSION_DIGITS && reader_size(*file) > 0 && isdigit(*file->next);
         i++) {
        format = 10 * format + (*file->next++ - '0');
    }
    if (format > REPLAY_FORMAT) {
        return error_at(error, name, 0,
                        "this replay is in format %d, from a newer Hover; this one reads up to %d",
                        format, REPLAY_FORMAT);
    }
    bool is_whole = format > 0 && reader_size(*file) > 0 && *file->next++ == '\n';
    return is_whole || error_at(error, name, 0, "the replay's first line is damaged");
}

// A stream that stops early gives all that it can.
static bool unpack(ByteArray *bytes, Reader file, const char *name, Error *error) {
    z_stream unpacker = {.next_in = file.next, .avail_in = (uInt)reader_size(file)};
    int status = inflateInit(&unpacker);
    while (status == Z_OK && bytes->count < REPLAY_MOST_BYTES) {
        ARRAY_RESERVE(bytes, bytes->count + BYTES_PER_READ);
        unpacker.next_out = bytes->items + bytes->count;
        unpacker.avail_out = (uInt)min_int(BYTES_PER_READ, REPLAY_MOST_BYTES - bytes->count);
        status = inflate(&unpacker, Z_NO_FLUSH);
        bytes->count = (int)unpacker.total_out;
    }
    inflateEnd(&unpacker);
    if (status == Z_OK) {
        return error_at(error, name, 0, "the replay unpacks to more than the limit of %d MB",
                        REPLAY_MOST_BYTES >> 20);
    }
    return status == Z_STREAM_END || status == Z_BUF_ERROR ||
           error_at(error, name, 0, "the replay is damaged: its packed data fails its check");
}

Reader replay_records_from(const Replay *replay, int offset) {
    return (Reader){replay->bytes.items + offset, replay->bytes.items + replay->bytes.count};
}

static int offset_of(const Replay *replay, Reader reader) {
    return (int)(reader.next - replay->bytes.items);
}

static bool read_kit(Replay *replay, const char *name, Error *error) {
    Reader reader = replay_records_from(replay, 0);
    replay->simulation_version = bytes_get_between(&reader, 1, INT32_MAX);
    Reader kit = bytes_get_block(&reader);
    replay->records_offset = offset_of(replay, reader);
    if (reader.failed) {
        return error_at(error, name, 0, "the replay is cut short before its match begins");
    }
    return stored_kit_get(&kit, name, &replay->kit, &replay->track, error);
}

// Finds the frames. Each belongs to the tick whose hash it follows.
static bool index_samples(Replay *replay, const char *name, Error *error) {
    Reader reader = replay_records_from(replay, replay->records_offset);
    replay->first_tick = -COUNTDOWN_TICKS;
    replay->last_tick = replay->first_tick - 1;
    int tick = replay->last_tick;
    Record record = {0};
    for (int offset = replay->records_offset;
         record.type != RECORD_END && record_get(&reader, replay->kit.setup.entrant_count, &record);
         offset = offset_of(replay, reader)) {
        if (record.type == RECORD_HASH) {
            tick++;
        }
        if (tick - replay->first_tick > REPLAY_MOST_TICKS) {
            return error_at(error, name, 0, "the replay is longer than the limit of %d hours",
                            REPLAY_MOST_TICKS / TICKS_PER_SECOND / 3600);
        }
        if (record.type == RECORD_FRAME && tick > replay->last_tick) {
            ARRAY_PUSH(&replay->samples, (ReplaySample){tick, offset});
            replay->last_tick = tick;
        }
    }
    replay->cut_short = record.type != RECORD_END;
    return (replay->samples.count > 0 && replay->samples.items[0].tick == replay->first_tick) ||
           error_at(error, name, 0, "the replay is cut short before its first frame");
}

bool replay_read(Replay *replay, const char *name, const void *bytes, size_t size, Error *error) {
    *replay = (Replay){0};
    Reader file = {bytes, size > 0 ? (const unsigned char *)bytes + size : bytes};
    bool read = read_heading(&file, name, error) && unpack(&replay->bytes, file, name, error) &&
                read_kit(replay, name, error) && index_samples(replay, name, error);
    if (!read) {
        replay_free(replay);
    }
    return read;
}

bool replay_load(Replay *replay, const char *path, Error *error) {
    ByteArray file = {0};
    bool read = file_read(&file, path, REPLAY_MOST_BYTES, error) &&
                replay_read(replay, path, file.items, (size_t)file.count, error);
    ARRAY_FREE(&file);
    return read;
}

void replay_free(Replay *replay) {
    track_free(replay->track);
    ARRAY_FREE(&replay->bytes);
    ARRAY_FREE(&replay->samples);
    *replay = (Replay){0};
}
