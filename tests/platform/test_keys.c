#include "platform/input.h"
#include "support/test.h"

TEST(several_keys_are_held_at_once_and_let_go_one_by_one) {
    KeyMap keys = {0};
    key_map_press(&keys, 'w');
    key_map_press(&keys, KEY_LEFT);
    key_map_end_frame(&keys);
    key_map_release(&keys, KEY_LEFT);
    ck_assert(key_map_is_down(&keys, 'w'));
    ck_assert(!key_map_is_down(&keys, KEY_LEFT));
}

TEST(a_key_released_as_a_capital_lets_go) {
    KeyMap keys = {0};
    key_map_press(&keys, 'w');
    key_map_end_frame(&keys);
    key_map_release(&keys, 'W');
    ck_assert(!key_map_is_down(&keys, 'w'));
}

TEST(a_tap_within_one_frame_counts_for_that_frame_alone) {
    KeyMap keys = {0};
    key_map_press(&keys, KEY_SPACE);
    key_map_release(&keys, KEY_SPACE);
    ck_assert(key_map_is_down(&keys, KEY_SPACE));
    key_map_end_frame(&keys);
    ck_assert(!key_map_is_down(&keys, KEY_SPACE));
}

TEST(a_repeat_is_not_a_new_press) {
    KeyMap keys = {0};
    ck_assert(key_map_press(&keys, 'a'));
    ck_assert(!key_map_press(&keys, 'a'));
}

TEST(opposite_keys_cancel) {
    KeyMap keys = {0};
    key_map_press(&keys, 'a');
    ck_assert_float_eq(key_map_axis(&keys, 'a', 'd'), -1);
    key_map_press(&keys, 'd');
    ck_assert_float_eq(key_map_axis(&keys, 'a', 'd'), 0);
}

TEST(every_key_is_found_again_by_its_name) {
    for (Key key = ' '; key < KEY_COUNT; key++) {
        Key found;
        bool is_capital = key >= 'A' && key <= 'Z';
        ASSERT_THAT(key_from_name(key_name(key).text, &found) && (found == key || is_capital),
                    "key %d is named \"%s\"", key, key_name(key).text);
    }
    ck_assert(!key_from_name("Any", &(Key){0}));
}
