#include "io/scene/scene_trace.h"

#include "io/text/print.h"

bool scene_trace_open(SceneTrace *trace, const char *path, int every, Error *error) {
    *trace = (SceneTrace){.every = every};
    if (path == NULL) {
        return true;
    }
    if (!save_begin(&trace->saving, path, error)) {
        return false;
    }
    fputs("time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n", trace->saving.file);
    return true;
}

static void write_row(FILE *file, const char *time, const SceneWorld *world, int body) {
    PhysicsBodyState state;
    physics_body_state(world->engine->world, scene_world_handle(world, body), &state);
    Vec3 at = state.centre_of_mass;
    Quat q = state.pose.rotation;
    Vec3 v = state.velocity;
    Vec3 w = state.spin;
    const float cells[] = {at.x, at.y, at.z, q.x, q.y, q.z, q.w, v.x, v.y, v.z, w.x, w.y, w.z};
    fprintf(file, "%s,", time);
    print_text_cell(file, world->scene.bodies.items[body].label.name);
    print_float_cells(file, cells, COUNT_OF(cells));
    fputc('\n', file);
}

bool scene_trace_note(SceneTrace *trace, const SceneWorld *world) {
    FILE *file = trace->saving.file;
    int tick = world->state.tick;
    if (file == NULL || tick < trace->next_tick || tick % trace->every != 0) {
        return true;
    }
    trace->next_tick = tick + 1;
    char time[NUMBER_TEXT_SIZE];
    print_double(time, world->state.time);
    for (int i = 0; i < world->bodies.count; i++) {
        if (scene_world_moves(world, i)) {
            write_row(file, time, world, i);
        }
    }
    return !ferror(file);
}

bool scene_trace_finish(SceneTrace *trace, Error *error) {
    return trace->saving.file == NULL || save_finish(&trace->saving, error);
}
