// For tests that give a ScreenStack its frames with no App.
#pragma once

#include "ui/screen_stack.h"

static inline void screens_update(ScreenStack *screens) {
    Screen top = screens_begin_frame(screens);
    top.update(top.self, screens);
}
