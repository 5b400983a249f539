#include "app/screens/match/driving.h"

Driving driving_begin(Run *run, const Bindings seats[SEAT_COUNT]) {
    const MatchSetup *setup = &run->kit.setup;
    Driving driving = {
        .run = run, .seats = seats, .clock = {.tick_seconds = 1.0 / TICKS_PER_SECOND}};
    while (driving.player_count < min_int(setup->entrant_count, SEAT_COUNT - SEAT_FIRST) &&
           setup->entrants[driving.player_count].pilot == PILOT_OUTSIDE) {
        driving.player_count++;
    }
    return driving;
}

void driving_free(Driving *driving) {
    frame_free(&driving->blend);
}

const Bindings *driving_bindings(const Driving *driving, int player) {
    return &driving->seats[driving->player_count > 1 ? SEAT_FIRST + player : SEAT_ALONE];
}

bool driving_is_done(const Driving *driving) {
    return run_is_over(driving->run) || run_is_out_of_time(driving->run);
}

void driving_tick(Driving *driving, const Command *commands) {
    run_step(driving->run, commands);
    driving->on_tick(driving->listener, &driving->run->current);
}

// The joystick is the last player's.
static void read_commands(Driving *driving, const Input *input, Command *commands) {
    for (Key key = 0; key < KEY_COUNT; key++) {
        driving->keys.held[key] = input->keys.held[key];
        driving->keys.tapped[key] |= input->keys.tapped[key];
    }
    for (int player = 0; player < driving->player_count; player++) {
        commands[player] = command_from_keys(&driving->keys, driving_bindings(driving, player));
        if (player == driving->player_count - 1) {
            commands[player] = command_add_joystick(commands[player], &input->joystick);
        }
    }
}

// The frame's length decides only how many ticks run, never how long one is.
void driving_advance(Driving *driving, const Input *input, double seconds) {
    Command commands[MOST_CRAFT] = {0};
    read_commands(driving, input, commands);
    int due = clock_advance(&driving->clock, seconds);
    for (int tick = 0; tick < due && !run_is_out_of_time(driving->run); tick++) {
        driving_tick(driving, commands);
        key_map_end_frame(&driving->keys);
    }
}

const GameFrame *driving_frame(Driving *driving) {
    float share = run_is_out_of_time(driving->run) ? 1 : clock_blend(&driving->clock);
    frame_blend(&driving->blend, &driving->run->previous, &driving->run->current, share);
    return &driving->blend;
}
