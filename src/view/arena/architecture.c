#include "render/mesh_builder.h"
#include "view/arena/arena_art.h"
#include "view/decor.h"

enum { SPIRES_ROUND_ABOUT = 22, TOWER_SIDES = 6 };

#define LAMP ((Paint){.colour = WHITE, .tinted = 1, .glow = 1.2F})

static const float LINTEL_HEIGHT = 2.2F; // m
static const float CROWN_RADIUS = 10;    // m, of the landmark on top of a tower
static const float SIGN_GAP = 0.06F;     // m between a sign and its wall

// One room's meshes while they are being built.
typedef struct RoomBuilder {
    const Arena *arena;
    int room;
    Paint steel;
    MeshBuilder walls, fittings;
} RoomBuilder;

static void add_sight(Architecture *architecture, MeshBuilder *builder, Instance instance) {
    Mesh *mesh = mesh_finish(builder);
    ARRAY_PUSH(&architecture->meshes, mesh);
    ARRAY_PUSH(&architecture->skyline.sights, (Sight){mesh, instance});
}

static void add_level_quad(MeshBuilder *builder, Aabb box, float height) {
    builder_quad(builder, (Vec3){box.min.x, height, box.min.z},
                 (Vec3){box.min.x, height, box.max.z}, (Vec3){box.max.x, height, box.max.z},
                 (Vec3){box.max.x, height, box.min.z});
}

// See shaders/barrier.frag for what the vertices carry.
static void add_wall_face(MeshBuilder *builder, WallFace face, Vec3 normal) {
    float length = vec2_distance(face.from, face.to);
    float start = face.from.x + face.from.y;
    const Vec2 uvs[] = {{start, 0}, {start, 1}, {start + length, 1}, {start + length, 0}};
    int first = builder->vertices.count;
    for (int i = 0; i < COUNT_OF(uvs); i++) {
        Vec3 corner = vec3_from_plan(i < 2 ? face.from : face.to, uvs[i].y * ARENA_WALL_HEIGHT);
        int index = builder_vertex(builder, corner, normal, uvs[i]);
        builder->vertices.items[index].pattern[1] = ARENA_WALL_HEIGHT;
    }
    builder_join_quad(builder, first, first + 1, first + 2, first + 3);
}

// The faces that look into this room.
static void add_walls(RoomBuilder *builder, const WallOutline *wall) {
    Aabb bounds = arena_room_bounds(builder->arena, builder->room);
    for (int i = 0; i < wall->points.count; i++) {
        WallFace face = outline_face(wall, i);
        Vec2 normal = vec2_unit(vec2_perpendicular(vec2_sub(face.from, face.to)));
        Vec3 middle = vec3_from_plan(vec2_add(vec2_lerp(face.from, face.to, 0.5F), normal), 1);
        if (aabb_contains(bounds, middle) &&
            arena_room_at(builder->arena, middle) == builder->room) {
            add_wall_face(&builder->walls, face, vec3_from_plan(normal, 0));
        }
    }
}

// A beam over the door, and on this room's side of it the letter and colour of the room beyond.
static void add_door(RoomBuilder *builder, const Door *door, int beyond) {
    MeshBuilder *mesh = &builder->fittings;
    Vec3 centre = arena_door_centre(builder->arena, door);
    Vec3 across = vec3_cross(arena_door_along(builder->arena, door), VEC3_UP);
    Vec3 inward = vec3_sub(aabb_centre(arena_room_bounds(builder->arena, builder->room)), centre);
    mesh->pose = (Transform){
        centre, quat_facing(vec3_scale(across, -sign_of(vec3_dot(across, inward))), VEC3_UP)};
    float width = ARENA_CELL_SIZE * (float)(1 + (door->narrow ? NARROW_DOOR : WIDE_DOOR)) -
                  ARENA_WALL_THICKNESS;
    float front = ARENA_WALL_THICKNESS / 2;
    mesh->paint = builder->steel;
    builder_box(mesh, (Vec3){0, ARENA_WALL_HEIGHT + LINTEL_HEIGHT / 2, front / 2},
                (Vec3){width + 3, LINTEL_HEIGHT, front});
    mesh->paint = paint_light(room_colour(beyond));
    builder_box(mesh, (Vec3){0, ARENA_WALL_HEIGHT, front}, (Vec3){width + 1, 0.3F, 0.3F});
    for (int side = -1; side <= 1; side += 2) {
        builder_box(mesh, (Vec3){(float)side * (width / 2 + 0.35F), ARENA_WALL_HEIGHT / 2, front},
                    (Vec3){0.3F, ARENA_WALL_HEIGHT, 0.3F});
    }
    mesh->pose.position = transform_to_world(
        mesh->pose, (Vec3){0, ARENA_WALL_HEIGHT + 0.57F * LINTEL_HEIGHT, front + SIGN_GAP});
    lettering_add(mesh, room_name(beyond).text, (Vec2){width, 0.6F * LINTEL_HEIGHT});
}

static void add_shelter(RoomBuilder *builder, const ArenaMarker *spot) {
    MeshBuilder *mesh = &builder->fittings;
    const float eaves = SHELTER_EDGE / 2;
    for (int side = 0; side < 4; side++) {
        mesh->pose =
            (Transform){spot->position, quat_from_axis_angle(VEC3_UP, PI / 2 * (float)side)};
        mesh->paint = LAMP;
        builder_box(mesh, (Vec3){0, ARENA_WALL_HEIGHT, eaves / 2}, (Vec3){eaves, 0.12F, 0.35F});
        builder_box(mesh, (Vec3){0, ARENA_WALL_HEIGHT + ROOF_THICKNESS, eaves},
                    (Vec3){SHELTER_EDGE, 0.15F, 0.15F});
        add_level_quad(
            mesh,
            (Aabb){{1.5F - eaves / 1.2F, 0, eaves - 0.4F}, {eaves / 1.2F - 1.5F, 0, eaves - 0.15F}},
            0.03F);
        mesh->pose.position = transform_to_world(
            mesh->pose, (Vec3){0, ARENA_WALL_HEIGHT + ROOF_THICKNESS + 0.9F, eaves});
        lettering_add(mesh, "SHELTER", (Vec2){eaves, 1.1F});
    }
    Aabb roof = arena_roof(spot);
    mesh->pose = TRANSFORM_IDENTITY;
    mesh->paint = builder->steel;
    builder_box(mesh, aabb_centre(roof), aabb_size(roof));
}

// A ribbed column, with the room's letter on each side of its plinth.
static void add_tower(RoomBuilder *builder, const ArenaMarker *spot) {
    MeshBuilder *mesh = &builder->fittings;
    const float plinth = (ARENA_CELL_SIZE + ARENA_WALL_THICKNESS) / 2;
    const float storey = (LANDMARK_HEIGHT - ARENA_WALL_HEIGHT) / 4;
    mesh->pose = (Transform){spot->position, QUAT_IDENTITY};
    for (int i = 0; i < 4; i++) {
        float foot = ARENA_WALL_HEIGHT + storey * (float)i;
        float radius = LANDMARK_RADIUS * (1.3F - 0.2F * (float)i);
        const Vec2 outline[] = {{radius, foot},
                                {0.7F * radius, foot + 0.8F * storey},
                                {0.85F * radius, foot + 0.9F * storey},
                                {0.85F * radius, foot + storey}};
        mesh->paint = builder->steel;
        builder_lathe(mesh, outline, 3, TOWER_SIDES);
        mesh->paint = LAMP;
        builder_lathe(mesh, outline + 2, 2, TOWER_SIDES);
    }
    for (int side = 0; side < 4; side++) {
        Transform face = {spot->position, quat_from_axis_angle(VEC3_UP, PI / 2 * (float)side)};
        mesh->pose = (Transform){
            transform_to_world(face, (Vec3){0, ARENA_WALL_HEIGHT / 2, plinth + SIGN_GAP}),
            face.rotation};
        lettering_add(mesh, room_name(builder->room).text, (Vec2){plinth, plinth * 0.8F});
    }
}

static void add_fittings(RoomBuilder *builder) {
    const Arena *arena = builder->arena;
    for (int i = 0; i < arena->plan.doors.count; i++) {
        const Door *door = &arena->plan.doors.items[i];
        if (door->rooms[0] == builder->room || door->rooms[1] == builder->room) {
            add_door(builder, door, door->rooms[0] + door->rooms[1] - builder->room);
        }
    }
    for (int i = 0; i < arena->markers[MARKER_SHELTER].count; i++) {
        if (arena->markers[MARKER_SHELTER].items[i].room == builder->room) {
            add_shelter(builder, &arena->markers[MARKER_SHELTER].items[i]);
        }
    }
    add_tower(builder, &arena->markers[MARKER_LANDMARK].items[builder->room]);
}

static void add_room(Architecture *architecture, const Arena *arena, const TrackPalette *palette,
                     int room) {
    RoomBuilder builder = {
        arena, room, {palette->wall, .gloss = 0.4F}, builder_start(), builder_start()};
    Instance instance = instance_at(TRANSFORM_IDENTITY, room_colour(room));
    builder.walls.paint =
        paint_matt(colour_scale(colour_lerp(palette->wall, instance.tint, 0.1F), 1.4F));
    for (int i = 0; i < arena->walls.count; i++) {
        add_walls(&builder, &arena->walls.items[i]);
    }
    add_fittings(&builder);
    add_sight(architecture, &builder.fittings, instance);
    instance.surface = SURFACE_BARRIER;
    add_sight(architecture, &builder.walls, instance);

    MeshBuilder floor = builder_start();
    floor.paint = paint_matt(colour_lerp(palette->road, instance.tint, 0.05F));
    add_level_quad(&floor, arena_room_bounds(arena, room), 0);
    instance.surface = SURFACE_GRID;
    instance.accent = colour_scale(instance.tint, 0.75F);
    add_sight(architecture, &floor, instance);
}

static void add_wall_tops(Architecture *architecture, const Arena *arena,
                          const TrackPalette *palette) {
    MeshBuilder tops = builder_start();
    for (int i = 0; i < arena->bars.count; i++) {
        add_level_quad(&tops, arena->bars.items[i], ARENA_WALL_HEIGHT);
    }
    add_sight(architecture, &tops, instance_at(TRANSFORM_IDENTITY, palette->wall));
}

static Sight lit_structure(const Mesh *mesh, Vec3 position, float scale, Colour tint,
                           Colour accent) {
    return (Sight){mesh, {{position, QUAT_IDENTITY}, {scale, scale, scale}, tint, accent}};
}

static void add_crowns(Skyline *skyline, const Arena *arena, const TrackPalette *palette) {
    static const LandmarkKind CROWNS[] = {LANDMARK_RING, LANDMARK_CRYSTAL, LANDMARK_DISH,
                                          LANDMARK_STATION};
    for (int i = 0; i < COUNT_OF(CROWNS); i++) {
        skyline->landmarks[CROWNS[i]] = structure_landmark(CROWNS[i], arena->seed);
    }
    for (int room = 0; room < arena->plan.rooms.count; room++) {
        Vec3 top = vec3_add_scaled(arena->markers[MARKER_LANDMARK].items[room].position, VEC3_UP,
                                   LANDMARK_HEIGHT + 0.85F * CROWN_RADIUS);
        Sight crown =
            lit_structure(skyline->landmarks[CROWNS[room % COUNT_OF(CROWNS)]], top,
                          CROWN_RADIUS / STRUCTURE_RADIUS, palette->wall, room_colour(room));
        crown.spin = (Vec3){0, 0.3F, 0};
        ARRAY_PUSH(&skyline->sights, crown);
    }
}

static void add_city(Skyline *skyline, const Arena *arena, const TrackPalette *palette) {
    Random random = random_seeded(arena->seed);
    for (int i = 0; i < SPIRE_KINDS; i++) {
        skyline->spires[i] = structure_spire(arena->seed + (uint64_t)i);
    }
    for (int i = 0; i < SPIRES_ROUND_ABOUT; i++) {
        float angle = 2 * PI * ((float)i + random_between(&random, 0, 0.8F)) / SPIRES_ROUND_ABOUT;
        float distance = 1.5F * arena->half_span + random_between(&random, 150, 520);
        Vec3 place = {distance * cosf(angle), random_between(&random, -50, 10),
                      distance * sinf(angle)};
        Sight spire = lit_structure(
            skyline->spires[i % SPIRE_KINDS], place, random_between(&random, 0.7F, 1.1F),
            colour_scale(palette->wall, 0.6F), i % 3 ? palette->edge : palette->accent);
        spire.instance.surface = SURFACE_WINDOWS;
        ARRAY_PUSH(&skyline->sights, spire);
    }
}

Architecture architecture_build(const Arena *arena, const TrackPalette *palette) {
    Architecture architecture = {0};
    for (int room = 0; room < arena->plan.rooms.count; room++) {
        add_room(&architecture, arena, palette, room);
    }
    add_wall_tops(&architecture, arena, palette);
    add_crowns(&architecture.skyline, arena, palette);
    add_city(&architecture.skyline, arena, palette);
    return architecture;
}

void architecture_free(Architecture *architecture) {
    for (int i = 0; i < architecture->meshes.count; i++) {
        mesh_destroy(architecture->meshes.items[i]);
    }
    ARRAY_FREE(&architecture->meshes);
    skyline_free(&architecture->skyline);
}
