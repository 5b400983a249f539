// How an agent decides: a behaviour tree chooses, a state machine carries the choice out, and a
// queue of actions takes interruptions.
#include "base/memory.h"
#include "hover/ai.h"

// ---- The behaviour tree
// Colledanchise and Ögren, Behavior Trees in Robotics and AI, 2018. No node here is ever "running":
// whatever takes time is a state of the machine.

typedef struct Traversal {
    const AiNode *nodes;
    int node_count;
    const void *agent;
    int choice;
} Traversal;

static bool run_node(Traversal *traversal, int node);

// Runs a node's children in order until one gives `outcome`, and says whether one did.
static bool some_child_gives(Traversal *traversal, int parent, bool outcome) {
    int depth = traversal->nodes[parent].depth;
    for (int row = parent + 1; row < traversal->node_count && traversal->nodes[row].depth > depth;
         row++) {
        if (traversal->nodes[row].depth == depth + 1 && run_node(traversal, row) == outcome) {
            return true;
        }
    }
    return false;
}

static bool succeeds(Traversal *traversal, int node) {
    const AiNode *row = &traversal->nodes[node];
    switch (row->type) {
    case AI_SELECTOR:
        return some_child_gives(traversal, node, true);
    case AI_SEQUENCE:
        return !some_child_gives(traversal, node, false);
    case AI_IF:
        return row->test(traversal->agent);
    case AI_UNLESS:
        return !row->test(traversal->agent);
    case AI_CHOOSE:
        traversal->choice = row->choice;
        return true;
    }
    return false;
}

// A branch that fails takes back whatever it chose.
static bool run_node(Traversal *traversal, int node) {
    int choice_before = traversal->choice;
    bool success = succeeds(traversal, node);
    if (!success) {
        traversal->choice = choice_before;
    }
    return success;
}

int ai_tree_choose(const AiNode *nodes, int node_count, const void *agent) {
    Traversal traversal = {nodes, node_count, agent, AI_NO_CHOICE};
    if (node_count > 0) {
        run_node(&traversal, 0);
    }
    return traversal.choice;
}

// ---- The finite state machine

// Leaves the present state, if it was ever entered, and enters another.
static void change_state(AiMachine *machine, const AiState *states, int next, void *agent) {
    if (machine->entered && states[machine->state].exit != NULL) {
        states[machine->state].exit(agent);
    }
    *machine = (AiMachine){.state = next, .entered = true};
    if (states[next].enter != NULL) {
        states[next].enter(agent);
    }
}

// Every state sees  enter, update, update, ..., exit  in that order. Asking for the state that the
// machine is already in changes nothing.
void ai_machine_step(AiMachine *machine, const AiState *states, int wanted, void *agent,
                     float time_step) {
    if (!machine->entered) {
        change_state(machine, states, machine->state, agent);
    }
    if (wanted != AI_NO_CHOICE && wanted != machine->state && !states[machine->state].committed) {
        change_state(machine, states, wanted, agent);
    }
    machine->time += time_step;
    int next = states[machine->state].update(agent, time_step);
    if (next != AI_NO_CHOICE && next != machine->state) {
        change_state(machine, states, next, agent);
    }
}

// ---- The action queue
// A short priority queue, most urgent first.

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
