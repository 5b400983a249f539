// The race that runs behind the title, with a director who cuts between its cameras.
#pragma once

#include "app/screens/match/driving.h"
#include "app/screens/match/spectacle.h"
#include "app/screens/shell.h"

// It must stay where it was started.
typedef struct Demo {
    Track *track;
    Run *run;
    Driving driving;
    Spectacle spectacle;
} Demo;

// Whether or not it starts, release it with demo_free.
bool demo_start(Demo *demo, const Shell *shell, const Tuning *tuning, uint64_t seed, Error *error);
void demo_free(Demo *demo);

void demo_update(Demo *demo, Stage *stage);
void demo_draw(Demo *demo, Renderer *renderer, Stage *stage);
