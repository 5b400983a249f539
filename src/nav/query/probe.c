#include "nav/query/probe.h"

void probe_reserve(Probe *probe) {
    ARRAY_RESERVE(&probe->triangles, WORKING_ROOM);
    marks_grow(&probe->visited);
    ARRAY_RESERVE(&probe->cones, WORKING_ROOM);
    ARRAY_RESERVE(&probe->walls, WORKING_ROOM);
    ARRAY_RESERVE(&probe->vertices, WORKING_ROOM);
    ARRAY_RESERVE(&probe->borders, WORKING_ROOM);
}

void probe_free(Probe *probe) {
    ARRAY_FREE(&probe->triangles);
    free(probe->visited.entries);
    ARRAY_FREE(&probe->cones);
    ARRAY_FREE(&probe->walls);
    ARRAY_FREE(&probe->vertices);
    ARRAY_FREE(&probe->borders);
}
