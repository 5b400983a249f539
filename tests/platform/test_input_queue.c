#include "platform/input.h"
#include "support/test.h"

static const Modifiers PLAIN;

TEST(keys_typed_during_one_slow_frame_come_one_a_frame_in_order) {
    InputQueue queue = {0};
    Input input = {0};
    for (const char *key = "abba"; *key != '\0'; key++) {
        input_queue_key_down(&queue, *key, *key, PLAIN);
        input_queue_key_up(&queue, *key);
    }
    char typed[6] = {0};
    for (int frame = 0; frame < 5; frame++) {
        input_queue_poll(&queue, &input, 1);
        typed[frame] = (char)(input.stroke.repeated ? '?' : input.stroke.character);
    }
    ck_assert_str_eq(typed, "abba");
}

TEST(repeats_do_not_pile_up) {
    InputQueue queue = {0};
    for (int i = 0; i < 30; i++) {
        input_queue_key_down(&queue, KEY_DOWN, 0, PLAIN);
    }
    ck_assert_int_eq(queue.event_count, 1);
}

TEST(a_lost_release_is_mended_but_a_fresh_press_is_kept) {
    const bool nothing_held[KEY_COUNT] = {0};
    InputQueue queue = {0};
    Input input = {0};
    input_queue_key_down(&queue, KEY_TAB, 0, PLAIN);
    input_queue_sync_keys(&queue, nothing_held);
    input_queue_poll(&queue, &input, 1);
    ck_assert(input.keys.held[KEY_TAB]);
    input_queue_sync_keys(&queue, nothing_held);
    input_queue_poll(&queue, &input, 1);
    ck_assert(!input_held(&input, KEY_TAB));
}

TEST(a_drag_within_one_frame_still_presses_moves_and_releases) {
    InputQueue queue = {0};
    Input input = {0};
    input_queue_button(&queue, MOUSE_LEFT, true, (Vec2){20, 20}, PLAIN);
    input_queue_button(&queue, MOUSE_LEFT, false, (Vec2){220, 20}, PLAIN);
    float pressed_at = 0;
    float dragged = 0;
    for (int frame = 0; frame < 10 && !input.mouse.released[MOUSE_LEFT]; frame++) {
        input_queue_poll(&queue, &input, 2);
        pressed_at = input.mouse.pressed[MOUSE_LEFT] ? input.mouse.position.x : pressed_at;
        dragged += input.mouse.held[MOUSE_LEFT] ? input.mouse.motion.x : 0;
    }
    ck_assert(input.mouse.released[MOUSE_LEFT]);
    ck_assert_float_eq(pressed_at, 10);
    ck_assert_float_eq(dragged, 100);
}
