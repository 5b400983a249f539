#include "view/arena/colours.h"

const AilmentLook AILMENT_LOOKS[AILMENTS] = {
    [AILMENT_FUEL] = {"FUEL", "FUEL", "LOW FUEL: less thrust", "THRUST", 0xffd23c},
    [AILMENT_LEAK] = {"SEAL", "SEALANT", "HULL LEAK: losing hull", "MENDING", 0xe8f0ff},
    [AILMENT_HEAT] = {"COOL", "COOLANT", "OVERHEATING: slower fire", "RAPID", 0xff7a2e},
    [AILMENT_CORROSION] = {"PAINT", "PAINT", "CORROSION: weapons wear faster", "NO WEAR", 0x9dff2e},
    [AILMENT_RADIATION] = {"RAD", "ANTIRAD", "RADIATION: boost recharges slowly", "BOOST",
                           0xd45cff},
};

// None is red, which is kept for enemies.
static const unsigned ROOM_COLOURS[] = {0x22e0ff, 0xff4fc3, 0xffc23c, 0x4dff9a, 0x8a6bff,
                                        0x3c8cff, 0xff8a4a, 0xc8ff4a, 0xdde8ff};

const AilmentLook *ailment_look(int ailment) {
    return &AILMENT_LOOKS[wrap_int(ailment, AILMENTS)];
}

Colour ailment_colour(int ailment) {
    return colour_from_hex(ailment_look(ailment)->colour);
}

Colour room_colour(int room) {
    return colour_from_hex(ROOM_COLOURS[wrap_int(room, COUNT_OF(ROOM_COLOURS))]);
}

RoomName room_name(int room) {
    return (RoomName){{(char)('A' + wrap_int(room, 'Z' - 'A' + 1))}};
}
