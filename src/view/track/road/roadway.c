#include "view/track/road/roadway.h"

enum { STRETCH_SECTIONS = 48, LONGEST_FINE_SPAN = 4, LONGEST_COARSE_SPAN = 16 };

#define FINE_TOLERANCE 0.03F  // m
#define COARSE_TOLERANCE 0.6F // m
#define COARSE_BELOW 115.0F   // pixels of radius: about 300 m off, in a picture 720 high
#define LAMP_RANGE 260.0F     // m

static void build_stretch(Stretch *stretch, int first) {
    int end = min_int(first + STRETCH_SECTIONS, route_step_count(stretch->route));
    int longest = stretch->fine ? LONGEST_FINE_SPAN : LONGEST_COARSE_SPAN;
    float tolerance = stretch->fine ? FINE_TOLERANCE : COARSE_TOLERANCE;
    stretch->deck = stretch->barriers = stretch->fittings = builder_start();
    for (int from = first, to = first; from < end; from = to) {
        to = span_end(stretch->route, from, min_int(from + longest, end), tolerance);
        stretch_add_span(stretch, from, to);
    }
    for (int i = first; i < end; i++) {
        stretch_add_fittings(stretch, i);
    }
    if (first == 0 && stretch->route->closed) {
        stretch_add_start(stretch);
    }
}

static void add_piece(Roadway *roadway, Surface surface, MeshBuilder *fine, MeshBuilder *coarse) {
    Mesh *mesh = mesh_finish(fine);
    mesh_set_coarser(mesh, mesh_finish(coarse), COARSE_BELOW);
    ARRAY_PUSH(&roadway->pieces, (RoadPiece){mesh, surface});
}

static void add_route(Roadway *roadway, const Track *track, int route) {
    RouteNotes notes = route_notes(track, route);
    Stretch coarse = {track, &track->routes[route], notes.items, &track->description.palette,
                      .lamps = &roadway->lamps};
    Stretch fine = coarse;
    fine.fine = true;
    for (int first = 0; first < route_step_count(coarse.route); first += STRETCH_SECTIONS) {
        build_stretch(&fine, first);
        build_stretch(&coarse, first);
        add_piece(roadway, SURFACE_ROAD, &fine.deck, &coarse.deck);
        add_piece(roadway, SURFACE_BARRIER, &fine.barriers, &coarse.barriers);
        add_piece(roadway, SURFACE_PLAIN, &fine.fittings, &coarse.fittings);
    }
    ARRAY_FREE(&notes);
}

Roadway roadway_build(const Track *track) {
    const TrackPalette *palette = &track->description.palette;
    Roadway roadway = {.edge = palette->edge, .accent = palette->accent};
    for (int route = 0; route < track->route_count; route++) {
        add_route(&roadway, track, route);
    }
    return roadway;
}

void roadway_draw(const Roadway *roadway, Renderer *renderer) {
    Instance instance = instance_at(TRANSFORM_IDENTITY, roadway->edge);
    instance.accent = roadway->accent;
    for (int i = 0; i < roadway->pieces.count; i++) {
        instance.surface = roadway->pieces.items[i].surface;
        renderer_draw(renderer, roadway->pieces.items[i].mesh, &instance);
    }
    Vec3 eye = renderer_camera(renderer)->pose.position;
    for (int i = 0; i < roadway->lamps.count; i++) {
        Lamp lamp = roadway->lamps.items[i];
        lamp.colour.a = ramp(vec3_distance(lamp.position, eye), LAMP_RANGE, LAMP_RANGE / 2);
        renderer_sprite(renderer, lamp.position, lamp.radius, (Glow){lamp.colour});
    }
}

void roadway_free(Roadway *roadway) {
    for (int i = 0; i < roadway->pieces.count; i++) {
        mesh_destroy(roadway->pieces.items[i].mesh);
    }
    ARRAY_FREE(&roadway->pieces);
    ARRAY_FREE(&roadway->lamps);
}
