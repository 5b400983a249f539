// The enemies' meshes. Each is modelled for a radius of 1 m, with its nose toward -z; its armour
// takes an instance's tint, and its lights the accent.
#pragma once

#include "game/arena/enemy_spec.h"
#include "render/mesh/mesh.h"

typedef struct EnemyModels {
    Mesh *bodies[ENEMY_KINDS];
    Mesh *crest;       // Worn by the leader of a pack.
    Mesh *core, *wing; // Debris, each within a cube of 1 m.
} EnemyModels;

EnemyModels enemy_models_build(void);
void enemy_models_free(EnemyModels *models);
