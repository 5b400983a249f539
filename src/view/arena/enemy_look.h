// Enemies and their debris, as a frame gives them.
#pragma once

#include "game/frame.h"
#include "render/renderer.h"
#include "view/arena/enemy_models.h"

void enemy_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *enemy,
                     float time);
void debris_look_draw(Renderer *renderer, const EnemyModels *models, const ObjectFrame *piece);
