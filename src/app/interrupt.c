#include "app/interrupt.h"

#include <signal.h>
#include <stddef.h>

static volatile sig_atomic_t requested;

static void note_request(int signal_number) {
    (void)signal_number;
    requested = 1;
}

void interrupt_watch(void) {
    struct sigaction action = {.sa_handler = note_request, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN) { // Not under nohup.
        sigaction(SIGHUP, &action, NULL);
    }
}

bool interrupt_requested(void) {
    return requested != 0;
}
