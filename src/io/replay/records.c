#include "io/replay/records.h"

#include "io/replay/columns.h"

enum { LEFT_AIR_BRAKE = 1, RIGHT_AIR_BRAKE = 2, BOOST = 4, FIRE = 8, RESCUE = 16, RETIRE = 32 };

void record_put_command(ByteArray *bytes, int craft, Command command) {
    bytes_put_int(bytes, RECORD_COMMAND);
    bytes_put_int(bytes, craft);
    bytes_put_float(bytes, command.thrust);
    bytes_put_float(bytes, command.brake);
    bytes_put_float(bytes, command.steer);
    bytes_put_float(bytes, command.pitch);
    bytes_put_int(bytes, command.left_air_brake * LEFT_AIR_BRAKE +
                             command.right_air_brake * RIGHT_AIR_BRAKE + command.boost * BOOST +
                             command.fire * FIRE + command.rescue * RESCUE +
                             command.retire * RETIRE);
}

static Command get_command(Reader *reader) {
    Command command = {0};
    command.thrust = bytes_get_float(reader);
    command.brake = bytes_get_float(reader);
    command.steer = bytes_get_float(reader);
    command.pitch = bytes_get_float(reader);
    int64_t buttons = bytes_get_int(reader);
    command.left_air_brake = buttons & LEFT_AIR_BRAKE;
    command.right_air_brake = buttons & RIGHT_AIR_BRAKE;
    command.boost = buttons & BOOST;
    command.fire = buttons & FIRE;
    command.rescue = buttons & RESCUE;
    command.retire = buttons & RETIRE;
    return command;
}

void record_put_hash(ByteArray *bytes, uint64_t state_hash) {
    bytes_put_int(bytes, RECORD_HASH);
    bytes_put_word(bytes, record_hash_of(state_hash));
}

void record_put_end(ByteArray *bytes) {
    bytes_put_int(bytes, RECORD_END);
}

void record_put_event(ByteArray *bytes, const GameEvent *event, IntArray *scratch) {
    bytes_put_int(bytes, RECORD_EVENT);
    columns_from_event(scratch, event);
    for (int i = 0; i < scratch->count; i++) {
        bytes_put_int(bytes, scratch->items[i]);
    }
}

static GameEvent get_event(Reader *reader, int craft_count) {
    int row[EVENT_COLUMNS];
    for (int i = 0; i < EVENT_COLUMNS; i++) {
        row[i] = bytes_get_between(reader, INT32_MIN, INT32_MAX);
    }
    return columns_to_event(row, craft_count);
}

// Most numbers do not change, so a change of 0 is followed by how many more there are like it.
void record_put_frame(ByteArray *bytes, const IntArray *row, const IntArray *row_before,
                      ByteArray *scratch) {
    scratch->count = 0;
    bytes_put_int(scratch, row->count);
    int unchanged = 0;
    for (int i = 0; i < row->count; i++) {
        int64_t change =
            (int64_t)row->items[i] - (i < row_before->count ? row_before->items[i] : 0);
        if (change == 0) {
            unchanged++;
            continue;
        }
        if (unchanged > 0) {
            bytes_put_int(scratch, 0);
            bytes_put_int(scratch, unchanged - 1);
        }
        bytes_put_int(scratch, change);
        unchanged = 0;
    }
    bytes_put_int(bytes, RECORD_FRAME);
    bytes_put_block(bytes, scratch->items, (size_t)scratch->count);
}

bool record_apply_changes(Reader changes, IntArray *row) {
    int count = bytes_get_between(&changes, 0, columns_most());
    while (row->count < count) {
        ARRAY_PUSH(row, 0);
    }
    row->count = count;
    for (int i = 0; i < count && reader_size(changes) > 0 && !changes.failed; i++) {
        int64_t change = bytes_get_int(&changes);
        // Unsigned, so that a damaged change wraps round and does not overflow.
        row->items[i] = (int)(uint32_t)((uint64_t)row->items[i] + (uint64_t)change);
        if (change == 0) {
            i += bytes_get_between(&changes, 0, count);
        }
    }
    return !changes.failed;
}

bool record_get(Reader *reader, int craft_count, Record *record) {
    record->type = (RecordType)bytes_get_between(reader, RECORD_COMMAND, RECORD_END);
    if (record->type == RECORD_COMMAND) {
        record->craft = bytes_get_between(reader, 0, craft_count - 1);
        record->command = get_command(reader);
    } else if (record->type == RECORD_EVENT) {
        record->event = get_event(reader, craft_count);
    } else if (record->type == RECORD_FRAME) {
        record->changes = bytes_get_block(reader);
    } else if (record->type == RECORD_HASH) {
        record->hash = bytes_get_word(reader);
    }
    return !reader->failed;
}
