// One frame of the sandbox: the controls, the ticks that are due, the picture and the panels.
#include "workbench/sandbox/sandbox_state.h"

static bool is_out_of_time(const Sandbox *sandbox) {
    return sandbox->options.is_limited &&
           scene_world_has_reached(sandbox_world(sandbox), sandbox->options.seconds);
}

static bool trace_present(Sandbox *sandbox) {
    return sandbox->options.trace == NULL ||
           scene_trace_note(sandbox->options.trace, sandbox_world(sandbox));
}

// With no window nobody is watching, so neither the pace nor a pause holds it up.
static void run_ticks(Sandbox *sandbox, ScreenStack *screens) {
    Session *session = &sandbox->session;
    bool is_unattended = screens->headless && sandbox->options.is_limited;
    if (is_unattended) {
        session->is_paused = false;
        session->pace = 1;
    }
    int due = sandbox_is_asking(sandbox) ? 0 : session_ticks_due(session, screens->seconds);
    bool can_write = trace_present(sandbox);
    for (; due > 0 && can_write && !session->is_paused && !is_out_of_time(sandbox); due--) {
        session_step(session);
        session->is_paused &= !sandbox->options.is_limited || session->is_refused;
        can_write = trace_present(sandbox);
    }
    if (is_unattended && session->is_refused) {
        screens_fail(screens, &session->refusal);
    } else if (is_out_of_time(sandbox) || !can_write) {
        session->is_paused = true;
        screens_close(screens);
    }
}

static Quality quality_of(const ScreenStack *screens) {
    return screens->high_quality ? QUALITY_HIGH : QUALITY_LOW;
}

static void update(void *self, ScreenStack *screens) {
    Sandbox *sandbox = self;
    if (!screens->headless) {
        files_watch(sandbox);
    }
    controls_update(sandbox);
    run_ticks(sandbox, screens);
    search_show_update(&sandbox->search, sandbox_world(sandbox), screens->seconds);
    controls_follow(sandbox);
}

static void draw(void *self, ScreenStack *screens) {
    Sandbox *sandbox = self;
    Error error;
    if (!renderer_set_quality(sandbox->renderer, quality_of(screens), &error)) {
        screens_fail(screens, &error);
    }
    Arrangement arrangement = panels_arrange(sandbox);
    sandbox->lens = lens_for(screens, arrangement.view, viewpoint_eye(&sandbox->viewpoint),
                             sandbox->viewpoint.target);
    renderer_clear(PANEL_GROUND);
    picture_draw(sandbox);
    panels_draw(sandbox, arrangement);
    if (sandbox->wants_picture) {
        sandbox->wants_picture = false;
        files_export_picture(sandbox);
    }
}

static bool may_quit(void *self, ScreenStack *screens) {
    (void)screens;
    Sandbox *sandbox = self;
    return workbench_may_quit(&sandbox->workbench);
}

static void destroy(void *self) {
    Sandbox *sandbox = self;
    workbench_end(&sandbox->workbench);
    if (sandbox->options.on_close != NULL) {
        sandbox->options.on_close(sandbox->options.context, &sandbox->session);
    }
    files_close_scene(sandbox);
    name_list_free(&sandbox->scene_names);
    art_destroy(sandbox->art);
    renderer_destroy(sandbox->renderer);
    free(sandbox);
}

bool sandbox_open(ScreenStack *screens, SceneWorld *world, Art *art, SandboxOptions options,
                  Error *error) {
    Renderer *renderer = renderer_create(data_path("shaders").text, quality_of(screens), error);
    if (renderer == NULL) {
        scene_world_destroy(world);
        art_destroy(art);
        return false;
    }
    Sandbox *sandbox = NEW(Sandbox, 1);
    *sandbox = (Sandbox){.options = options,
                         .screens = screens,
                         .renderer = renderer,
                         .art = art,
                         .workbench = {&SANDBOX_CLASS, sandbox, screens},
                         .tab = TAB_NONE,
                         .order = {.size = 1, .mass = 1},
                         .blends_ticks = true,
                         .shows_lesson = true};
    if (!files_begin_scene(sandbox, world, error)) {
        art_destroy(art);
        renderer_destroy(renderer);
        free(sandbox);
        return false;
    }
    screens_push(screens, (Screen){sandbox, update, draw, may_quit, destroy});
    return true;
}
