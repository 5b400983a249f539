// The instruments of one craft: speed, boost and hull, and the item that it holds.
#pragma once

#include "view/hud/hud.h"

void dashboard_draw(const HudPane *pane);
