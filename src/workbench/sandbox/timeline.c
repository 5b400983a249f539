#include "workbench/sandbox/timeline.h"

#include "game/scene/scene_bodies.h"
#include "io/scene_keys.h"
#include "io/tuning_file.h"

// ---- Keyframes

static int spacing(const Keyframes *keyframes) {
    return KEYFRAME_TICKS << keyframes->doublings;
}

static void drop(Keyframes *keyframes, int index) {
    SceneSnapshot *frame = &keyframes->frames.items[index];
    scene_snapshot_free(&keyframes->spare);
    keyframes->spare = *frame;
    keyframes->frames.count--;
    COPY_ITEMS(frame, frame + 1, keyframes->frames.count - index);
}

// Drops the oldest but the first, if the next one still reaches this far back.
static bool drop_oldest(Keyframes *keyframes, double seconds_kept) {
    if (keyframes->frames.count < 3) {
        return false;
    }
    SceneState next = keyframes->frames.items[2].state;
    if (ARRAY_LAST(&keyframes->frames).state.time - next.time < seconds_kept) {
        return false;
    }
    drop(keyframes, 1);
    keyframes->earliest_tick = next.tick + 1;
    return true;
}

static void double_spacing(Keyframes *keyframes) {
    keyframes->doublings++;
    for (int i = keyframes->frames.count - 1; i > 1; i--) {
        if (keyframes->frames.items[i].state.tick % spacing(keyframes) != 0) {
            drop(keyframes, i);
        }
    }
}

// Keeps a snapshot of the present, if one is due.
static void keyframes_note(Keyframes *keyframes, const SceneWorld *world) {
    const int most_doublings = 20;
    if (world->state.tick % spacing(keyframes) != 0) {
        return;
    }
    scene_snapshot_save(&keyframes->spare, world);
    ARRAY_PUSH(&keyframes->frames, keyframes->spare);
    keyframes->spare = (SceneSnapshot){0};
    drop_oldest(keyframes, MAX_REWIND_SECONDS);
    while (keyframes_bytes(keyframes) > KEYFRAME_BUDGET && keyframes->frames.count > 2 &&
           keyframes->doublings < most_doublings) {
        if (!drop_oldest(keyframes, MIN_REWIND_SECONDS)) {
            double_spacing(keyframes);
        }
    }
}

// The last one before this tick, or else the first.
static const SceneSnapshot *keyframes_before(const Keyframes *keyframes, int tick) {
    int index = keyframes->frames.count - 1;
    while (index > 0 && keyframes->frames.items[index].state.tick >= tick) {
        index--;
    }
    return &keyframes->frames.items[index];
}

// Drops those after this tick.
static void keyframes_cut(Keyframes *keyframes, int tick) {
    while (ARRAY_LAST(&keyframes->frames).state.tick > tick) {
        drop(keyframes, keyframes->frames.count - 1);
    }
    if (tick == 0) {
        keyframes->doublings = keyframes->earliest_tick = 0;
    }
}

size_t keyframes_bytes(const Keyframes *keyframes) {
    size_t bytes = 0;
    for (int i = 0; i < keyframes->frames.count; i++) {
        bytes += scene_snapshot_bytes(&keyframes->frames.items[i]);
    }
    return bytes;
}

static void keyframes_free(Keyframes *keyframes) {
    for (int i = 0; i < keyframes->frames.count; i++) {
        scene_snapshot_free(&keyframes->frames.items[i]);
    }
    scene_snapshot_free(&keyframes->spare);
    ARRAY_FREE(&keyframes->frames);
}

// ---- Timeline

static int present(const Timeline *timeline) {
    return timeline->world->state.tick;
}

Timeline timeline_start(SceneWorld *world) {
    Timeline timeline = {.world = world, .gauges = gauges_create(&world->scene)};
    keyframes_note(&timeline.keyframes, world);
    record_note(&timeline.record, world, &timeline.gauges);
    return timeline;
}

void timeline_free(Timeline *timeline) {
    keyframes_free(&timeline->keyframes);
    gauges_free(&timeline->gauges);
    record_free(&timeline->record);
    record_free(&timeline->ghost);
    ARRAY_FREE(&timeline->edits);
    ARRAY_FREE(&timeline->undone);
    scene_world_destroy(timeline->world);
    *timeline = (Timeline){0};
}

static void apply_due_edits(Timeline *timeline) {
    while (timeline->applied < timeline->edits.count &&
           timeline->edits.items[timeline->applied].tick <= present(timeline)) {
        scene_edit_apply(timeline->world, &timeline->edits.items[timeline->applied++].edit);
    }
}

// A snapshot is taken before the edits of its tick, and a row of the record after them.
void timeline_step(Timeline *timeline) {
    scene_world_step(timeline->world);
    bool is_new = present(timeline) > timeline->end_tick;
    if (is_new) {
        timeline->end_tick = present(timeline);
        keyframes_note(&timeline->keyframes, timeline->world);
        record_forget_before(&timeline->record, timeline_earliest(timeline));
    }
    apply_due_edits(timeline);
    if (is_new) {
        record_note(&timeline->record, timeline->world, &timeline->gauges);
    }
}

static void run_to(Timeline *timeline, int tick) {
    while (present(timeline) < tick) {
        timeline_step(timeline);
    }
}

// At least one step is always taken again, which brings back its contacts and counts.
static void replay_to(Timeline *timeline, int tick) {
    scene_snapshot_restore(keyframes_before(&timeline->keyframes, tick), timeline->world);
    timeline->applied = 0;
    while (timeline->applied < timeline->edits.count &&
           timeline->edits.items[timeline->applied].tick < present(timeline)) {
        timeline->applied++;
    }
    apply_due_edits(timeline);
    run_to(timeline, tick);
}

void timeline_seek(Timeline *timeline, int tick) {
    tick = clamp_int(tick, timeline_earliest(timeline), timeline->end_tick);
    int snapshot_tick = keyframes_before(&timeline->keyframes, tick)->state.tick;
    if (present(timeline) >= snapshot_tick && present(timeline) <= tick) {
        run_to(timeline, tick);
    } else {
        replay_to(timeline, tick);
    }
}

// What came after this tick becomes the ghost.
static void give_up_future(Timeline *timeline, int tick) {
    if (timeline->end_tick > tick) {
        record_copy(&timeline->ghost, &timeline->record);
        keyframes_cut(&timeline->keyframes, tick);
        timeline->end_tick = tick;
    }
}

static void measure_again(Timeline *timeline) {
    record_cut(&timeline->record, present(timeline));
    record_note(&timeline->record, timeline->world, &timeline->gauges);
}

void timeline_begin_gesture(Timeline *timeline) {
    timeline->gesture++;
}

// While time stands still, only the end of a drag matters.
static bool replaces_last(const Timeline *timeline, const StampedEdit *next) {
    const StampedEdit *last = timeline->edits.count > 0 ? &ARRAY_LAST(&timeline->edits) : NULL;
    return last != NULL && last->tick == next->tick && last->gesture == next->gesture &&
           last->edit.kind == EDIT_GRAB && next->edit.kind == EDIT_GRAB;
}

// Some edits give a whole set of figures. This is the one that would leave them as they are.
static SceneEdit edit_of_no_change(const SceneWorld *world, SceneEdit edit) {
    if (edit.kind == EDIT_SETTINGS) {
        edit.settings = world->state.settings;
    } else if (edit.kind == EDIT_PROPERTIES) {
        edit.properties = world->bodies.items[edit.body].properties;
    } else if (edit.kind == EDIT_TUNE && scene_body_craft(world, edit.body) != NULL) {
        edit.spec = scene_body_craft(world, edit.body)->spec;
    }
    return edit;
}

// A three-way merge: each field that `mine` has not changed from `base` is taken from `theirs`.
static void merge_fields(const Field *fields, int count, void *mine, const void *base,
                         const void *theirs) {
    for (const Field *field = fields; field < fields + count; field++) {
        if (field_is_equal(field, mine, base)) {
            memcpy((char *)mine + field->offset, (const char *)theirs + field->offset, field->size);
        }
    }
}

static void merge_edit(SceneEdit *mine, const SceneEdit *base, const SceneEdit *theirs) {
    if (mine->kind == EDIT_SETTINGS) {
        merge_fields(WORLD_KEYS.fields, WORLD_KEYS.count, &mine->settings, &base->settings,
                     &theirs->settings);
    } else if (mine->kind == EDIT_TUNE) {
        const TableFormat *table = &TUNING_FORMATS[TABLE_CRAFT];
        merge_fields(table->fields, table->field_count, &mine->spec, &base->spec, &theirs->spec);
    } else if (mine->kind == EDIT_PROPERTIES) {
        BodyRecord merged = {.body.properties = mine->properties};
        merge_fields(BODY_KEYS[SCENE_SOLID].fields, BODY_KEYS[SCENE_SOLID].count, &merged,
                     &(BodyRecord){.body.properties = base->properties},
                     &(BodyRecord){.body.properties = theirs->properties});
        mine->properties = merged.body.properties;
    }
}

// Play goes with the future that is given up, but the work that was done there happens now.
// `next` was made without knowledge of that work, and is kept from undoing it.
static void bring_work_forward(Timeline *timeline, SceneEdit *next) {
    StampedEdits *edits = &timeline->edits;
    int kept = timeline->applied;
    for (int i = timeline->applied; i < edits->count; i++) {
        if (edits->items[i].effort == EFFORT_WORK) {
            edits->items[kept] = edits->items[i];
            edits->items[kept++].tick = present(timeline);
        }
    }
    edits->count = kept;
    SceneEdit before = edit_of_no_change(timeline->world, *next);
    apply_due_edits(timeline);
    SceneEdit after = edit_of_no_change(timeline->world, *next);
    merge_edit(next, &before, &after);
}

void timeline_edit(Timeline *timeline, SceneEdit edit, Effort effort) {
    StampedEdit stamped = {present(timeline), timeline->gesture, effort, edit};
    give_up_future(timeline, stamped.tick);
    bring_work_forward(timeline, &stamped.edit);
    timeline->undone.count = 0;
    if (replaces_last(timeline, &stamped)) {
        timeline->applied = --timeline->edits.count;
    }
    ARRAY_PUSH(&timeline->edits, stamped);
    apply_due_edits(timeline);
    measure_again(timeline);
}

// Moves the last gesture from one list to the other, and so reverses it.
static void move_gesture(StampedEdits *to, StampedEdits *from) {
    int gesture = ARRAY_LAST(from).gesture;
    while (from->count > 0 && ARRAY_LAST(from).gesture == gesture) {
        ARRAY_PUSH(to, ARRAY_LAST(from));
        from->count--;
    }
}

static bool is_within_reach(const Timeline *timeline, int tick) {
    return tick == 0 || tick >= timeline_earliest(timeline);
}

// The list of edits has changed from this tick on.
static void run_afresh_from(Timeline *timeline, int tick) {
    give_up_future(timeline, tick);
    replay_to(timeline, tick);
    measure_again(timeline);
}

bool timeline_undo(Timeline *timeline) {
    if (timeline->edits.count == 0) {
        return false;
    }
    move_gesture(&timeline->undone, &timeline->edits);
    int tick = ARRAY_LAST(&timeline->undone).tick;
    if (!is_within_reach(timeline, tick)) {
        move_gesture(&timeline->edits, &timeline->undone);
        return false;
    }
    run_afresh_from(timeline, tick);
    return true;
}

bool timeline_redo(Timeline *timeline) {
    if (timeline->undone.count == 0 ||
        !is_within_reach(timeline, ARRAY_LAST(&timeline->undone).tick)) {
        return false;
    }
    int tick = ARRAY_LAST(&timeline->undone).tick;
    move_gesture(&timeline->edits, &timeline->undone);
    run_afresh_from(timeline, tick);
    run_to(timeline, ARRAY_LAST(&timeline->edits).tick);
    return true;
}

bool timeline_edit_lasts(const StampedEdit *stamped) {
    switch (stamped->edit.kind) {
    case EDIT_ENTER:
    case EDIT_PLACE:
    case EDIT_LAUNCH:
        return stamped->effort == EFFORT_WORK;
    case EDIT_GRAB:
    case EDIT_DRIVE:
        return false;
    default:
        return true;
    }
}

void timeline_restart(Timeline *timeline) {
    StampedEdits *edits = &timeline->edits;
    bool is_same_run = edits->count == 0 || ARRAY_LAST(edits).tick == 0;
    int kept = 0;
    for (int i = 0; i < edits->count; i++) {
        if (timeline_edit_lasts(&edits->items[i])) {
            edits->items[kept] = edits->items[i];
            edits->items[kept++].tick = 0;
        }
    }
    is_same_run &= kept == edits->count && timeline_earliest(timeline) == 0;
    edits->count = kept;
    timeline->undone.count = 0;
    if (is_same_run) {
        replay_to(timeline, 0);
    } else {
        run_afresh_from(timeline, 0);
    }
}

int timeline_work_mark(const Timeline *timeline) {
    for (int i = timeline->edits.count - 1; i >= 0; i--) {
        if (timeline->edits.items[i].effort == EFFORT_WORK) {
            return timeline->edits.items[i].gesture;
        }
    }
    return 0;
}

size_t timeline_bytes(const Timeline *timeline) {
    return keyframes_bytes(&timeline->keyframes) + record_bytes(&timeline->record) +
           record_bytes(&timeline->ghost) +
           (size_t)(timeline->edits.capacity + timeline->undone.capacity) * sizeof(StampedEdit);
}
