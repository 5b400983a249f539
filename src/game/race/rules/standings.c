#include "game/race/rules/standings.h"

#define MARK_SPACING 10.0F // m

void standings_begin(Standings *standings, const Racer *racers, int count, float race_length) {
    *standings = (Standings){.count = count};
    for (int i = 0; i < count; i++) {
        standings->order[i] = i;
    }
    ARRAY_RESERVE(&standings->lead_times, (int)(race_length / MARK_SPACING) + 1);
    standings_update(standings, racers, 0);
}

static bool is_ahead(const Racer *a, const Racer *b) {
    if (a->finished || b->finished) {
        return a->finished && (!b->finished || a->finish_time < b->finish_time);
    }
    if (a->retired != b->retired) {
        return b->retired;
    }
    return a->progress > b->progress;
}

// An insertion sort: the order seldom changes, and then it costs one pass.
static void sort_field(int *order, int count, const Racer *racers) {
    for (int i = 1; i < count; i++) {
        int craft = order[i];
        int at = i;
        for (; at > 0 && is_ahead(&racers[craft], &racers[order[at - 1]]); at--) {
            order[at] = order[at - 1];
        }
        order[at] = craft;
    }
}

void standings_update(Standings *standings, const Racer *racers, float time) {
    sort_field(standings->order, standings->count, racers);
    for (int i = 0; i < standings->count; i++) {
        standings->places[standings->order[i]] = i + 1;
    }
    FloatArray *marks = &standings->lead_times;
    const Racer *leader = &racers[standings->order[0]];
    if (!leader->finished && leader->progress >= (float)marks->count * MARK_SPACING) {
        ARRAY_PUSH(marks, time);
    }
}

float standings_gap(const Standings *standings, const Racer *racers, int craft, float time) {
    const Racer *racer = &racers[craft];
    const FloatArray *marks = &standings->lead_times;
    if (racer->finished) {
        return (float)(racer->finish_time - racers[standings->order[0]].finish_time);
    }
    if (standings->places[craft] == 1 || racer->progress < 0 || marks->count == 0) {
        return 0;
    }
    float position = min_float(racer->progress / MARK_SPACING, (float)(marks->count - 1));
    int mark = (int)position;
    float next_time = marks->items[min_int(mark + 1, marks->count - 1)];
    return time - lerp(marks->items[mark], next_time, position - (float)mark);
}

void standings_free(Standings *standings) {
    ARRAY_FREE(&standings->lead_times);
}
