#include "view/livery.h"

#include "base/memory.h"

static const struct {
    unsigned body, stripe, flame;
} TEAMS[] = {
    {0xff3b30, 0xf4f4f0, 0x58c8ff}, {0x2f8cff, 0xffd93b, 0x6aa8ff}, {0xffc81e, 0x20222c, 0xffa23c},
    {0x2ee07a, 0xe6ff9a, 0x5cffb4}, {0xf0f2f6, 0xff5a1e, 0x9ad8ff}, {0xc05cff, 0x3cf0e6, 0xd27cff},
    {0xff8a1e, 0x18306e, 0xff8046}, {0x28dcdc, 0xff3c96, 0x50f0ff},
};

Livery livery_of(int craft) {
    // Each further eight keep the bodies and pass the stripes along, so 64 pairs differ.
    int team = craft % COUNT_OF(TEAMS);
    int stripe_team = (team + craft / COUNT_OF(TEAMS)) % COUNT_OF(TEAMS);
    return (Livery){.body = colour_from_hex(TEAMS[team].body),
                    .stripe = colour_from_hex(TEAMS[stripe_team].stripe),
                    .flame = colour_from_hex(TEAMS[team].flame)};
}
