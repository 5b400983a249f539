// Walks a behaviour tree that is written as an outline.
#include "hover/ai.h"

typedef struct Walk {
    const AiNode *nodes;
    int node_count;
    const void *agent;
    int choice;
} Walk;

static bool run_node(Walk *walk, int node);

// Runs a node's children in order until one gives `outcome`, and says whether one did.
static bool some_child_gives(Walk *walk, int parent, bool outcome) {
    int depth = walk->nodes[parent].depth;
    for (int row = parent + 1; row < walk->node_count && walk->nodes[row].depth > depth; row++) {
        if (walk->nodes[row].depth == depth + 1 && run_node(walk, row) == outcome) {
            return true;
        }
    }
    return false;
}

static bool succeeds(Walk *walk, int node) {
    const AiNode *row = &walk->nodes[node];
    switch (row->type) {
    case AI_SELECTOR:
        return some_child_gives(walk, node, true);
    case AI_SEQUENCE:
        return !some_child_gives(walk, node, false);
    case AI_IF:
        return row->test(walk->agent);
    case AI_UNLESS:
        return !row->test(walk->agent);
    case AI_CHOOSE:
        walk->choice = row->choice;
        return true;
    }
    return false;
}

// A branch that fails takes back whatever it chose.
static bool run_node(Walk *walk, int node) {
    int choice_before = walk->choice;
    bool success = succeeds(walk, node);
    if (!success) {
        walk->choice = choice_before;
    }
    return success;
}

int ai_tree_choose(const AiNode *nodes, int node_count, const void *agent) {
    Walk walk = {nodes, node_count, agent, AI_NO_CHOICE};
    if (node_count > 0) {
        run_node(&walk, 0);
    }
    return walk.choice;
}
