#include "io/replay/bytes.h"

enum { MORE_FOLLOWS = 0x80, BITS_IN_A_BYTE = 8, DIGIT_BITS = 7 };

// Folding makes 0, -1, 1, -2, 2 into 0, 1, 2, 3, 4.
void bytes_put_int(ByteArray *bytes, int64_t value) {
    uint64_t rest = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
    for (; rest >= MORE_FOLLOWS; rest >>= DIGIT_BITS) {
        ARRAY_PUSH(bytes, (unsigned char)(rest | MORE_FOLLOWS));
    }
    ARRAY_PUSH(bytes, (unsigned char)rest);
}

void bytes_put_word(ByteArray *bytes, uint32_t word) {
    for (size_t i = 0; i < sizeof word; i++) {
        ARRAY_PUSH(bytes, (unsigned char)(word >> (BITS_IN_A_BYTE * i)));
    }
}

void bytes_put_float(ByteArray *bytes, float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    bytes_put_word(bytes, word);
}

void bytes_put_block(ByteArray *bytes, const void *block, size_t size) {
    bytes_put_int(bytes, (int64_t)size);
    int start = bytes->count;
    ARRAY_RESIZE(bytes, start + (int)size);
    memory_copy(bytes->items + start, block, size);
}

static unsigned get_byte(Reader *reader) {
    reader->failed |= reader->next == reader->end;
    return reader->failed ? 0 : *reader->next++;
}

int64_t bytes_get_int(Reader *reader) {
    uint64_t folded = 0;
    unsigned byte = MORE_FOLLOWS;
    for (size_t shift = 0; byte >= MORE_FOLLOWS; shift += DIGIT_BITS) {
        reader->failed |= shift >= BITS_IN_A_BYTE * sizeof folded;
        byte = get_byte(reader);
        folded |= byte == 0 ? 0 : (uint64_t)(byte % MORE_FOLLOWS) << shift;
    }
    int64_t size = (int64_t)(folded >> 1);
    return folded % 2 == 1 ? -size - 1 : size;
}

int bytes_get_between(Reader *reader, int lowest, int highest) {
    int64_t value = bytes_get_int(reader);
    reader->failed |= value < lowest || value > highest;
    return reader->failed ? lowest : (int)value;
}

uint32_t bytes_get_word(Reader *reader) {
    uint32_t word = 0;
    for (size_t i = 0; i < sizeof word; i++) {
        word |= get_byte(reader) << (BITS_IN_A_BYTE * i);
    }
    return word;
}

float bytes_get_float(Reader *reader) {
    uint32_t word = bytes_get_word(reader);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

Reader bytes_get_block(Reader *reader) {
    int64_t size = bytes_get_int(reader);
    reader->failed |= size < 0 || (size_t)size > reader_size(*reader);
    Reader block = {reader->next, reader->next + (reader->failed ? 0 : size), reader->failed};
    reader->next = block.end;
    return block;
}
