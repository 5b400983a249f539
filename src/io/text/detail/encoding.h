// Turns the encodings that editors and spreadsheets use into UTF-8.
#pragma once

#include "base/array.h"

#include <stdbool.h>

enum { UTF8_LONGEST = 4 }; // Bytes in one character.

typedef enum Encoding { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

// Walks through the characters of some bytes.
typedef struct Decoder {
    const unsigned char *at, *end;
    Encoding encoding;
} Decoder;

// Tells UTF-16 by its byte-order mark, or by the zero half of its first characters.
Decoder decoder_for(const void *bytes, size_t size);

// The next code point. Among ENCODING_BYTES, whatever is not UTF-8 is Windows-1252.
uint32_t decoder_next(Decoder *decoder);

// Returns how many bytes it wrote.
int code_to_utf8(uint32_t code, unsigned char bytes[UTF8_LONGEST]);

bool code_is_control(uint32_t code);
