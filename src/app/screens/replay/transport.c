#include "app/screens/replay/transport.h"

#include "game/clock.h"
#include "view/hud/parts.h"

enum { SLOWEST_PACE = -3, FASTEST_PACE = 2, SEEK_TICKS = 5 * TICKS_PER_SECOND, TEXT_RISE = 14 };

static double speed_of(const Transport *transport) {
    return ldexp(1, transport->pace);
}

static int repeated_axis(const Input *input, Key less, Key more) {
    return input_repeats(input, more) - input_repeats(input, less);
}

static void obey_keys(Transport *transport, const Input *input) {
    bool toggles = input_pressed(input, KEY_SPACE);
    if (input_pressed(input, KEY_HOME) || (toggles && transport->position == transport->last)) {
        transport->position = transport->first;
    } else if (input_pressed(input, KEY_END)) {
        transport->position = transport->last;
    }
    int step = repeated_axis(input, ',', '.');
    transport->paused = (transport->paused != toggles) || step != 0;
    transport->position += step + SEEK_TICKS * repeated_axis(input, KEY_LEFT, KEY_RIGHT);
    transport->pace = clamp_int(transport->pace + repeated_axis(input, KEY_DOWN, KEY_UP),
                                SLOWEST_PACE, FASTEST_PACE);
}

void transport_advance(Transport *transport, const Input *input, float seconds) {
    obey_keys(transport, input);
    if (!transport->paused) {
        double played = fmin((double)seconds, LONGEST_FRAME_SECONDS) * speed_of(transport);
        transport->position += played * TICKS_PER_SECOND;
    }
    transport->position = fmin(fmax(transport->position, transport->first), transport->last);
    transport->paused |= transport->position == transport->last;
}

void transport_draw(Transport *transport, Stage *stage, Rect bar) {
    float position = (float)transport->position;
    NumberRange range = {(float)transport->first, (float)transport->last + 1, .step = 1};
    if (ui_scrubber(stage->ui, bar, "timeline", &position, range)) {
        transport->position = fmin((double)position, transport->last);
    }
    TextStyle style = {.font = FONT_BOLD, .size = TEXT_SMALL, .shadow = true};
    canvas_textf(stage->canvas, (Vec2){bar.x, bar.y - TEXT_RISE}, style, "%s  x%g",
                 transport->paused ? "PAUSED" : "REPLAY", speed_of(transport));
    style.align = ALIGN_RIGHT;
    canvas_textf(stage->canvas, (Vec2){bar.x + bar.width, bar.y - TEXT_RISE}, style, "%s / %s",
                 hud_time_text(transport->position / TICKS_PER_SECOND, 1).text,
                 hud_time_text(transport->last / TICKS_PER_SECOND, 1).text);
}
