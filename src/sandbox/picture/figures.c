#include "sandbox/picture/figures.h"

#include "collide/geometry/quickhull.h"
#include "render/mesh/shapes.h"

enum { ROUND_DETAIL = 6, PAWN_SIDES = 8 };

#define SPIN_CONTRAST 0.25F

static void add_hull(MeshBuilder *builder, const Vec3Array *points) {
    TriangleHull hull;
    if (!quickhull(points->items, points->count, 0, &hull)) {
        return;
    }
    for (int i = 0; i < hull.triangle_count; i++) {
        const int *corners = hull.triangles[i].corners;
        builder_triangle(builder, hull.corners[corners[0]], hull.corners[corners[1]],
                         hull.corners[corners[2]]);
    }
}

static void add_both_sides(MeshBuilder *builder, const TriangleList *list) {
    const Vec3 *points = list->points.items;
    for (const int *c = list->corners.items; c < list->corners.items + list->corners.count;
         c += 3) {
        builder_triangle(builder, points[c[0]], points[c[1]], points[c[2]]);
        builder_triangle(builder, points[c[0]], points[c[2]], points[c[1]]);
    }
}

static void add_shape(MeshBuilder *builder, const Scene *scene, const SceneShape *shape) {
    if (shape->kind == SCENE_BOX) {
        builder_box(builder, VEC3_ZERO, shape->size);
    } else if (shape->kind == SCENE_SPHERE || shape->kind == SCENE_CAPSULE) {
        builder_capsule(builder, shape->radius, shape->length, ROUND_DETAIL, SPIN_CONTRAST);
    } else if (shape->kind == SCENE_HULL) {
        add_hull(builder, &scene->geometries.items[shape->geometry].triangles.points);
    } else if (shape->kind == SCENE_MESH) {
        add_both_sides(builder, &scene->geometries.items[shape->geometry].triangles);
    }
    for (int i = 0; i < shape->part_count; i++) {
        const ScenePart *part = &scene->parts.items[shape->first_part + i];
        float shade = i % 2 == 0 ? 1 : 0.7F;
        builder->pose = scene_place_pose(part->place);
        builder->paint.colour = (Colour){shade, shade, shade, 1};
        add_shape(builder, scene, &part->shape);
    }
}

static Mesh *finish(MeshBuilder *builder) {
    Mesh *mesh = mesh_from_builder(builder);
    builder_free(builder);
    return mesh;
}

// Of radius 1, with a visor on the side that it faces.
static Mesh *make_pawn(void) {
    static const Vec2 outline[] = {{1, 0}, {0.55F, 1.5F}, {0.8F, 2.2F}, {0, 2.9F}};
    MeshBuilder builder = builder_start();
    builder_lathe(&builder, outline, COUNT_OF(outline), PAWN_SIDES);
    builder.paint = PAINT_ACCENT_LIGHT;
    builder_box(&builder, (Vec3){0, 2.1F, -0.65F}, (Vec3){0.9F, 0.35F, 0.6F});
    return finish(&builder);
}

// A cube of 1 m whose faces darken toward their corners, so that stacked blocks stand apart.
static Mesh *make_block(void) {
    const Colour corner_shade = {0.68F, 0.68F, 0.72F, 1};
    MeshBuilder builder = builder_start();
    for (int face = 0; face < 6; face++) {
        float side = face < 3 ? 1 : -1;
        Vec3 normal = {face % 3 == 0 ? side : 0, face % 3 == 1 ? side : 0,
                       face % 3 == 2 ? side : 0};
        Vec3 along = vec3_perpendicular(normal);
        builder.paint.colour = WHITE;
        int middle = builder_vertex(&builder, vec3_scale(normal, 0.5F), normal, (Vec2){0, 0});
        builder.paint.colour = corner_shade;
        for (int i = 0; i < 4; i++) {
            Vec3 next = vec3_cross(normal, along);
            Vec3 corner = vec3_scale(vec3_add(normal, vec3_add(along, next)), 0.5F);
            builder_vertex(&builder, corner, normal, (Vec2){0, 0});
            along = next;
        }
        for (int i = 0; i < 4; i++) {
            builder_join_triangle(&builder, middle, middle + 1 + i, middle + 1 + (i + 1) % 4);
        }
    }
    return finish(&builder);
}

void figures_prepare(Figures *figures) {
    if (figures->box == NULL) {
        figures->box = mesh_box();
        figures->block = make_block();
        figures->ball = mesh_sphere();
        figures->pawn = make_pawn();
    }
}

const Mesh *figures_mesh(Figures *figures, const SceneWorld *world, int body, Vec3 *scale) {
    const SceneShape *shape = &world->scene.bodies.items[body].shape;
    if (shape->kind == SCENE_BOX || shape->kind == SCENE_SPHERE) {
        *scale = shape->kind == SCENE_BOX ? shape->size
                                          : (Vec3){shape->radius, shape->radius, shape->radius};
        return shape->kind == SCENE_BOX ? figures->box : figures->ball;
    }
    *scale = (Vec3){1, 1, 1};
    body = world->originals.items[body];
    while (figures->by_body.count <= body) {
        ARRAY_PUSH(&figures->by_body, NULL);
    }
    if (figures->by_body.items[body] == NULL) {
        MeshBuilder builder = builder_start();
        add_shape(&builder, &world->scene, shape);
        figures->by_body.items[body] = finish(&builder);
    }
    return figures->by_body.items[body];
}

void figures_free(Figures *figures) {
    for (int i = 0; i < figures->by_body.count; i++) {
        mesh_destroy(figures->by_body.items[i]);
    }
    mesh_destroy(figures->box);
    mesh_destroy(figures->block);
    mesh_destroy(figures->ball);
    mesh_destroy(figures->pawn);
    ARRAY_FREE(&figures->by_body);
    ARRAY_FREE(&figures->lines);
    ARRAY_FREE(&figures->points);
    ARRAY_FREE(&figures->tags);
    frame_free(&figures->frame);
    *figures = (Figures){0};
}
