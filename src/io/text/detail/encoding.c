#include "io/text/detail/encoding.h"

enum {
    REPLACEMENT = 0xfffd,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    PAST_SURROGATES = 0xe000,
    PAST_UNICODE = 0x110000,
};

// The first code point that takes 1, 2, 3 and 4 bytes, and the bits that lead each length.
static const uint32_t FIRST_OF_LENGTH[] = {0, 0, 0x80, 0x800, 0x10000};
static const unsigned char LEAD_OF_LENGTH[] = {0, 0, 0xc0, 0xe0, 0xf0};

// Windows-1252 is Latin-1 but for the bytes from 0x80 to 0x9f.
static const uint16_t WINDOWS_1252[32] = {
    0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178,
};

Decoder decoder_for(const void *bytes, size_t size) {
    const unsigned char *b = size > 0 ? bytes : "";
    Decoder decoder = {b, b + size, ENCODING_BYTES};
    if (size < 2) {
        return decoder;
    }
    bool has_pairs = size >= 4 && size % 2 == 0;
    if ((b[0] == 0xff && b[1] == 0xfe) || (has_pairs && b[0] && !b[1] && b[2] && !b[3])) {
        decoder.encoding = ENCODING_UTF16_LITTLE;
    } else if ((b[0] == 0xfe && b[1] == 0xff) || (has_pairs && !b[0] && b[1] && !b[2] && b[3])) {
        decoder.encoding = ENCODING_UTF16_BIG;
    }
    return decoder;
}

static bool is_surrogate(uint32_t code) {
    return code >= HIGH_SURROGATES && code < PAST_SURROGATES;
}

// Takes a well-formed character of several bytes, or nothing.
static bool take_utf8(Decoder *decoder, uint32_t *code) {
    const unsigned char *at = decoder->at;
    int length = UTF8_LONGEST;
    while (at[0] < LEAD_OF_LENGTH[length]) {
        length--;
    }
    if (length < 2 || decoder->end - at < length) {
        return false;
    }
    *code = (uint32_t)(at[0] - LEAD_OF_LENGTH[length]);
    for (int i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) {
            return false;
        }
        *code = *code << 6 | (at[i] & 0x3fU);
    }
    if (*code < FIRST_OF_LENGTH[length] || *code >= PAST_UNICODE || is_surrogate(*code)) {
        return false;
    }
    decoder->at += length;
    return true;
}

static uint32_t take_utf16_unit(Decoder *decoder) {
    if (decoder->end - decoder->at < 2) {
        decoder->at = decoder->end;
        return REPLACEMENT;
    }
    uint32_t first = *decoder->at++;
    uint32_t second = *decoder->at++;
    return decoder->encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t take_utf16(Decoder *decoder) {
    uint32_t high = take_utf16_unit(decoder);
    if (!is_surrogate(high)) {
        return high;
    }
    Decoder ahead = *decoder;
    uint32_t low = take_utf16_unit(&ahead);
    if (high >= LOW_SURROGATES || low < LOW_SURROGATES || low >= PAST_SURROGATES) {
        return REPLACEMENT;
    }
    *decoder = ahead;
    return FIRST_OF_LENGTH[4] + ((high - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
}

uint32_t decoder_next(Decoder *decoder) {
    if (decoder->encoding != ENCODING_BYTES) {
        return take_utf16(decoder);
    }
    uint32_t code = 0;
    if (*decoder->at >= 0x80 && take_utf8(decoder, &code)) {
        return code;
    }
    code = *decoder->at++;
    return code >= 0x80 && code <= 0x9f ? WINDOWS_1252[code - 0x80] : code;
}

int code_to_utf8(uint32_t code, unsigned char bytes[UTF8_LONGEST]) {
    int length = 1;
    while (length < UTF8_LONGEST && code >= FIRST_OF_LENGTH[length + 1]) {
        length++;
    }
    for (int i = length - 1; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    bytes[0] = (unsigned char)(LEAD_OF_LENGTH[length] | code);
    return length;
}

bool code_is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7f && code <= 0x9f);
}
