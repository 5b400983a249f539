#include "ui/canvas/utf8.h"

enum { BITS_PER_FOLLOWER = 6, FOLLOWER_MARK = 0x80, FOLLOWER_MASK = 0x3f };

// By how many bytes follow it: the bits that mark a first byte, and the first character too large.
static const int LEADER_MARKS[UTF8_LONGEST + 1] = {0x00, 0xc0, 0xe0, 0xf0, 0xf8};
static const int LIMITS[UTF8_LONGEST - 1] = {0x80, 0x800, 0x10000};

int utf8_next(const char **text) {
    char leader = *(*text)++;
    int followers = 0;
    while (followers < UTF8_LONGEST && (unsigned char)leader >= LEADER_MARKS[followers + 1]) {
        followers++;
    }
    if (utf8_continues(leader) || followers == UTF8_LONGEST) {
        return UTF8_REPLACEMENT;
    }
    int character = (unsigned char)leader - LEADER_MARKS[followers];
    for (int i = 0; i < followers; i++) {
        if (!utf8_continues(**text)) {
            return UTF8_REPLACEMENT;
        }
        character = character << BITS_PER_FOLLOWER | (*(*text)++ & FOLLOWER_MASK);
    }
    return character;
}

int utf8_encode(int character, char *bytes) {
    int followers = 0;
    while (followers < UTF8_LONGEST - 1 && character >= LIMITS[followers]) {
        followers++;
    }
    for (int i = followers; i > 0; i--) {
        bytes[i] = (char)(FOLLOWER_MARK | (character & FOLLOWER_MASK));
        character >>= BITS_PER_FOLLOWER;
    }
    bytes[0] = (char)(LEADER_MARKS[followers] | character);
    return followers + 1;
}
