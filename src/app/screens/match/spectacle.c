#include "app/screens/match/spectacle.h"

bool spectacle_init(Spectacle *spectacle, const Art *art, const MatchKit *kit, Error *error) {
    *spectacle = (Spectacle){.viewer_count = 1, .shows_hud = true};
    Dressing dressing;
    if (!dressing_create(&dressing, kit, error)) {
        return false;
    }
    spectacle->view = match_view_create(art, dressing.scenery);
    spectacle->hud = hud_create(dressing.hud);
    return true;
}

void spectacle_free(Spectacle *spectacle) {
    match_view_destroy(spectacle->view);
    hud_destroy(spectacle->hud);
    ARRAY_FREE(&spectacle->lines);
    *spectacle = (Spectacle){0};
}

void spectacle_notice(Spectacle *spectacle, const GameFrame *frame) {
    match_view_notice(spectacle->view, frame);
    hud_notice(spectacle->hud, frame);
    match_sound_notice(&spectacle->sound, frame);
}

// Every camera but the trackside one travels with its craft.
static Ear ear_of(const CameraRig *rig, Camera camera, const GameFrame *frame) {
    bool travels = rig->mode != CAMERA_TRACKSIDE && frame->craft.count > 0;
    int craft = rig->motion.craft;
    return (Ear){camera.pose, travels ? frame->craft.items[craft].velocity : VEC3_ZERO, craft};
}

static void draw_hud(Spectacle *spectacle, HudPane pane, int index) {
    pane.compact = spectacle->viewer_count > 1;
    canvas_zoom(pane.canvas, pane.compact ? SPLIT_ZOOM : 1);
    pane.area = canvas_bounds(pane.canvas);
    pane.area.height /= (float)spectacle->viewer_count;
    pane.area.y = pane.area.height * (float)index;
    if (index > 0) {
        canvas_rect(pane.canvas, (Rect){0, pane.area.y - 2, pane.area.width, 4}, THEME_INK);
    }
    hud_draw(spectacle->hud, &pane);
    canvas_zoom(pane.canvas, 1);
}

void spectacle_draw(Spectacle *spectacle, Renderer *renderer, Canvas *canvas,
                    const GameFrame *frame, int width, int height) {
    for (int i = 0; i < spectacle->viewer_count; i++) {
        Viewer *viewer = &spectacle->viewers[i];
        Viewport viewport = match_view_split(width, height, i, spectacle->viewer_count);
        viewport.width += (int)(2 * spectacle->aside * (float)width); // The rest falls outside.
        Shot shot = {&viewer->rig, viewport, spectacle->ghost, &spectacle->lines};
        Camera camera = match_view_draw(spectacle->view, renderer, frame, shot);
        spectacle->hearing.ears[i] = ear_of(&viewer->rig, camera, frame);
        if (spectacle->shows_hud) {
            HudPane pane = {.canvas = canvas,
                            .frame = frame,
                            .craft = viewer->rig.craft,
                            .camera = camera,
                            .keys = viewer->keys};
            draw_hud(spectacle, pane, i);
        }
    }
}

void spectacle_sound(Spectacle *spectacle, Sound *sound, const GameFrame *frame) {
    spectacle->hearing.ear_count = spectacle->viewer_count;
    match_sound_play(&spectacle->sound, sound, &spectacle->hearing, frame);
}
