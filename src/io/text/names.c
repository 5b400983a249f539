#include "io/text/names.h"

#include "base/scalar.h"

#include <ctype.h>
#include <string.h>

enum { KEY_SIZE = 128 };

// All that counts in a name.
typedef struct NameKey {
    char letters[KEY_SIZE];
    int length;
} NameKey;

static NameKey key_of(const char *name) {
    NameKey key = {.length = 0};
    const unsigned char *start = (const unsigned char *)name + strspn(name, " \t");
    for (const unsigned char *at = start; *at != '\0' && key.length < KEY_SIZE - 1; at++) {
        bool is_leading_sign = at == start && (*at == '-' || *at == '+');
        if (isalnum(*at) || *at >= 0x80 || is_leading_sign) {
            key.letters[key.length++] = (char)tolower(*at);
        }
    }
    return key;
}

bool names_match(const char *a, const char *b) {
    return strcmp(key_of(a).letters, key_of(b).letters) == 0;
}

int names_find(const char *name, const char *const *valid, int count) {
    for (int i = 0; i < count; i++) {
        if (names_match(name, valid[i])) {
            return i;
        }
    }
    return -1;
}

// The fewest letters to add, drop, change or swap with a neighbour to turn a into b.
static int count_slips(const NameKey *a, const NameKey *b) {
    int slips[KEY_SIZE][KEY_SIZE]; // Between the first i letters of a and the first j of b.
    for (int i = 0; i <= a->length; i++) {
        for (int j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            int changed = slips[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]);
            slips[i][j] = min_int(changed, min_int(slips[i - 1][j], slips[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1]) {
                slips[i][j] = min_int(slips[i][j], slips[i - 2][j - 2] + 1);
            }
        }
    }
    return slips[a->length][b->length];
}

int names_nearest(const char *name, const char *const *valid, int count) {
    const int letters_per_slip = 3;
    NameKey key = key_of(name);
    int nearest = -1;
    int fewest = KEY_SIZE;
    for (int i = 0; i < count; i++) {
        NameKey other = key_of(valid[i]);
        int slips = count_slips(&key, &other);
        int shared = min_int(key.length, other.length);
        bool starts_alike =
            shared >= letters_per_slip && memcmp(key.letters, other.letters, (size_t)shared) == 0;
        bool is_near = slips <= max_int(key.length, other.length) / letters_per_slip;
        if ((is_near || starts_alike) && slips < fewest) {
            nearest = i;
            fewest = slips;
        }
    }
    return nearest;
}

bool names_refuse(const char *what, const char *name, const char *const *valid, int count,
                  Error *error) {
    int nearest = names_nearest(name, valid, count);
    error_set(error, "unknown %s \"%.80s\"", what, name);
    if (nearest >= 0) {
        return error_set(error, "%s; did you mean \"%s\"?", error->message, valid[nearest]);
    }
    const int most_listed = 40;
    for (int i = 0; i < min_int(count, most_listed); i++) {
        error_set(error, "%s%s%s", error->message, i == 0 ? "; use one of: " : ", ", valid[i]);
    }
    return false;
}
