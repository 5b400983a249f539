// A state machine over a constant table of states.
#include "hover/ai.h"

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
