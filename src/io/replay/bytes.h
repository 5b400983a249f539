// Numbers as bytes that mean the same on every machine.
#pragma once

#include "base/array.h"

// Seven bits a byte, lowest first, with the sign in the lowest bit: small numbers take one byte.
void bytes_put_int(ByteArray *bytes, int64_t value);

// Four bytes, lowest first.
void bytes_put_word(ByteArray *bytes, uint32_t word);
void bytes_put_float(ByteArray *bytes, float value);

// Its length, and then its bytes.
void bytes_put_block(ByteArray *bytes, const void *block, size_t size);

// Reading past the end gives zeros and sets `failed`, so a caller checks once, afterwards.
typedef struct Reader {
    const unsigned char *next, *end;
    bool failed;
} Reader;

int64_t bytes_get_int(Reader *reader);

// A number outside the range also fails the reader, and reads as `lowest`.
int bytes_get_between(Reader *reader, int lowest, int highest);

uint32_t bytes_get_word(Reader *reader);
float bytes_get_float(Reader *reader);

// A reader of that block alone.
Reader bytes_get_block(Reader *reader);

static inline size_t reader_size(Reader reader) {
    return (size_t)(reader.end - reader.next);
}
