// A short queue of things to do, most urgent first.
#include "base/array.h"
#include "hover/ai.h"

bool ai_actions_add(AiActions *queue, AiAction action) {
    int place = 0;
    while (place < queue->count && queue->actions[place].priority >= action.priority) {
        place++;
    }
    if (place == AI_MOST_ACTIONS) {
        return false;
    }
    queue->count = min_int(queue->count + 1, AI_MOST_ACTIONS);
    COPY_ITEMS(&queue->actions[place + 1], &queue->actions[place], queue->count - place - 1);
    queue->actions[place] = action;
    return true;
}

const AiAction *ai_actions_current(const AiActions *queue) {
    return queue->count > 0 ? &queue->actions[0] : NULL;
}

void ai_actions_finish(AiActions *queue) {
    if (queue->count > 0) {
        queue->count--;
        COPY_ITEMS(&queue->actions[0], &queue->actions[1], queue->count);
    }
}

void ai_actions_advance(AiActions *queue, float time_step) {
    if (queue->count == 0) {
        return;
    }
    queue->actions[0].time_left -= time_step;
    if (queue->actions[0].time_left <= 0) {
        ai_actions_finish(queue);
    }
}
