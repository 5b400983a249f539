// Data as bytes that are the same on every machine.
//
// After eight letters that name the format, all is 32-bit little-endian words, and the last two are
// the FNV-1a hash of what precedes them. Each transfer function serves both directions, so that
// saving and loading cannot disagree.
#pragma once

#include "base/hash.h"
#include "base/memory.h"

enum { MAGIC_SIZE = 8, WORD_SIZE = 4, HASH_SIZE = 8 }; // bytes

typedef struct Archive {
    unsigned char *out;      // Where to save, or NULL only to measure.
    const unsigned char *in; // What to load; NULL when saving.
    size_t size, at;         // bytes
    bool failed;             // What is being loaded makes no sense.
} Archive;

static inline void require(Archive *archive, bool condition) {
    archive->failed = archive->failed || !condition;
}

// Each of these returns what it has loaded, or else the value that it was given.
static inline uint32_t transfer_word(Archive *archive, uint32_t word) {
    bool fits = archive->at + WORD_SIZE <= archive->size;
    if (archive->in != NULL) {
        require(archive, fits);
        word = 0;
    }
    for (int i = 0; i < WORD_SIZE && fits; i++) {
        if (archive->in != NULL) {
            word |= (uint32_t)archive->in[archive->at + (size_t)i] << 8 * i;
        } else {
            archive->out[archive->at + (size_t)i] = (unsigned char)(word >> 8 * i);
        }
    }
    archive->at += WORD_SIZE;
    return word;
}

static inline int transfer_int(Archive *archive, int value, int low, int high) {
    value = (int)transfer_word(archive, (uint32_t)value);
    require(archive, value >= low && value <= high);
    return clamp_int(value, low, high);
}

// Every item takes a word at least, so damage cannot ask for much more memory than the bytes take.
static inline int transfer_count(Archive *archive, int count) {
    size_t left = archive->size > archive->at ? (archive->size - archive->at) / WORD_SIZE : 0;
    count = transfer_int(archive, count, 0, INT32_MAX);
    require(archive, archive->in == NULL || (size_t)count <= left);
    return archive->failed ? 0 : count;
}

static inline float transfer_float(Archive *archive, float value) {
    uint32_t word = 0;
    memcpy(&word, &value, sizeof word);
    word = transfer_word(archive, word);
    memcpy(&value, &word, sizeof word);
    require(archive, !isnan(value));
    return value;
}

static inline void transfer_floats(Archive *archive, float *const *values, int count) {
    for (int i = 0; i < count; i++) {
        *values[i] = transfer_float(archive, *values[i]);
    }
}

#define TRANSFER_FLOATS(archive, ...)                                                              \
    transfer_floats(archive, (float *[]){__VA_ARGS__}, COUNT_OF(((float *[]){__VA_ARGS__})))

static inline uint64_t transfer_long(Archive *archive, uint64_t value) {
    uint64_t low = transfer_word(archive, (uint32_t)value);
    return low | (uint64_t)transfer_word(archive, (uint32_t)(value >> 32)) << 32;
}

// Ends what is being saved, which must have had room, by giving it its name and its hash.
static inline void archive_seal(Archive *archive, const char *magic) {
    memcpy(archive->out, magic, MAGIC_SIZE);
    transfer_long(archive, hash_bytes(HASH_START, archive->out, archive->at));
}

// Ready to load the first word, unless it has failed for the wrong name or hash.
static inline Archive archive_open(const void *bytes, size_t size, const char *magic) {
    if (size < MAGIC_SIZE + WORD_SIZE + HASH_SIZE || memcmp(bytes, magic, MAGIC_SIZE) != 0) {
        return (Archive){.failed = true};
    }
    Archive archive = {.in = bytes, .size = size - HASH_SIZE, .at = MAGIC_SIZE};
    Archive end = {.in = bytes, .size = size, .at = archive.size};
    require(&archive, transfer_long(&end, 0) == hash_bytes(HASH_START, bytes, archive.size));
    return archive;
}
