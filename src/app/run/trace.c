#include "app/run/trace.h"

#include "game/clock.h"
#include "io/text/print.h"

bool trace_open(Trace *trace, const char *path, int every, TrackOrigin origin, Error *error) {
    *trace = (Trace){.every = every, .origin = origin};
    if (!save_begin(&trace->saving, path, error)) {
        return false;
    }
    fputs("time,craft,x,y,z,vx,vy,vz,thrust,steer\n", trace->saving.file);
    return true;
}

bool trace_is_due(const Trace *trace, int tick) {
    return trace->saving.file != NULL && tick >= 0 && tick % trace->every == 0;
}

// A float near the origin prints short; with an origin added, it needs a double's digits.
static void write_coordinate(FILE *file, float local, double origin) {
    char text[NUMBER_TEXT_SIZE];
    if (origin == 0) {
        print_float(text, local);
    } else {
        print_double(text, origin + (double)local);
    }
    fprintf(file, ",%s", text);
}

void trace_write(Trace *trace, const GameFrame *frame) {
    FILE *file = trace->saving.file;
    char time[NUMBER_TEXT_SIZE];
    print_double(time, (double)frame->tick / TICKS_PER_SECOND);
    for (int id = 0; id < frame->craft.count; id++) {
        const CraftFrame *craft = &frame->craft.items[id];
        fprintf(file, "%s,%d", time, id);
        write_coordinate(file, craft->pose.position.x, trace->origin.x);
        write_coordinate(file, craft->pose.position.y, trace->origin.y);
        write_coordinate(file, craft->pose.position.z, trace->origin.z);
        const float rest[] = {craft->velocity.x, craft->velocity.y, craft->velocity.z,
                              craft->command.thrust, craft->command.steer};
        print_float_cells(file, rest, COUNT_OF(rest));
        fputc('\n', file);
    }
}

bool trace_finish(Trace *trace, Error *error) {
    bool saved = trace->saving.file == NULL || save_finish(&trace->saving, error);
    *trace = (Trace){0};
    return saved;
}

void trace_abandon(Trace *trace) {
    save_abandon(&trace->saving);
    *trace = (Trace){0};
}
