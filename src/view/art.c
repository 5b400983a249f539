#include "view/art.h"

#include "base/memory.h"
#include "render/mesh_builder.h"

// ---- Livery

static const struct {
    unsigned body, stripe, flame;
} TEAMS[] = {
    {0xff3b30, 0xf4f4f0, 0x58c8ff}, {0x2f8cff, 0xffd93b, 0x6aa8ff}, {0xffc81e, 0x20222c, 0xffa23c},
    {0x2ee07a, 0xe6ff9a, 0x5cffb4}, {0xf0f2f6, 0xff5a1e, 0x9ad8ff}, {0xc05cff, 0x3cf0e6, 0xd27cff},
    {0xff8a1e, 0x18306e, 0xff8046}, {0x28dcdc, 0xff3c96, 0x50f0ff},
};

Livery livery_of(int craft) {
    // Each further eight keep the bodies and pass the stripes along, so 64 pairs differ.
    int team = craft % COUNT_OF(TEAMS);
    int stripe_team = (team + craft / COUNT_OF(TEAMS)) % COUNT_OF(TEAMS);
    return (Livery){.body = colour_from_hex(TEAMS[team].body),
                    .stripe = colour_from_hex(TEAMS[stripe_team].stripe),
                    .flame = colour_from_hex(TEAMS[team].flame)};
}

// ---- Art

#define PLAIN_NOZZLE_RADIUS 0.2F // m

// Grows the box of the nozzle that a triangle belongs to, or starts a new one. Returns the count.
static int gather(Aabb *boxes, int count, Aabb triangle) {
    for (int i = 0; i < count; i++) {
        if (aabb_overlap(boxes[i], triangle)) {
            boxes[i] = aabb_union(boxes[i], triangle);
            return count;
        }
    }
    if (count < MAX_NOZZLES) {
        boxes[count++] = triangle;
    }
    return count;
}

static int gather_part(Aabb *boxes, int count, const ModelPart *part) {
    for (int first = 0; first + 2 < part->corners.count; first += 3) {
        Aabb triangle = AABB_EMPTY;
        for (int i = first; i < first + 3; i++) {
            triangle =
                aabb_include(triangle, part->vertices.items[part->corners.items[i]].position);
        }
        count = gather(boxes, count, triangle);
    }
    return count;
}

int art_find_nozzles(const Model *model, Nozzle nozzles[MAX_NOZZLES]) {
    Aabb boxes[MAX_NOZZLES];
    int count = 0;
    for (int i = 0; i < model->parts.count; i++) {
        if (strcmp(model->parts.items[i].material, "exhaust") == 0) {
            count = gather_part(boxes, count, &model->parts.items[i]);
        }
    }
    for (int i = 0; i < count; i++) {
        nozzles[i] = (Nozzle){aabb_centre(boxes[i]), aabb_size(boxes[i]).x / 2};
    }
    if (count == 0) {
        nozzles[count++] = (Nozzle){{0, 0, model_bounds(model).max.z}, PLAIN_NOZZLE_RADIUS};
    }
    return count;
}

static CraftArt craft_art(const Model *model) {
    CraftArt art = {.mesh = mesh_from_model(model)};
    art.nozzle_count = art_find_nozzles(model, art.nozzles);
    return art;
}

// A dark plate with three arrowheads and a lit rim on each side.
static Mesh *pad_mesh(void) {
    MeshBuilder builder = builder_start();
    builder.paint = (Paint){.colour = colour_scale(WHITE, 0.25F), .tinted = 1, .glow = 1};
    builder_box(&builder, VEC3_ZERO, (Vec3){1, 1, 1});
    builder.paint = (Paint){.colour = WHITE, .tinted = 1, .glow = 1.2F};
    builder_box(&builder, (Vec3){-0.5F, 0.2F, 0}, (Vec3){0.05F, 1, 1});
    builder_box(&builder, (Vec3){0.5F, 0.2F, 0}, (Vec3){0.05F, 1, 1});
    for (int i = 0; i < 3; i++) {
        const float height = 0.8F;
        float tip = -0.48F + 0.27F * (float)i;
        builder.paint.tinted = 0.4F + 0.3F * (float)i;
        builder_quad(&builder, (Vec3){0, height, tip}, (Vec3){-0.4F, height, tip + 0.25F},
                     (Vec3){-0.4F, height, tip + 0.41F}, (Vec3){0, height, tip + 0.16F});
        builder_quad(&builder, (Vec3){0, height, tip}, (Vec3){0, height, tip + 0.16F},
                     (Vec3){0.4F, height, tip + 0.41F}, (Vec3){0.4F, height, tip + 0.25F});
    }
    return mesh_finish(&builder);
}

Art *art_create(const ArtModels *models) {
    Art *art = NEW(Art, 1);
    for (int i = 0; i < CRAFT_VARIANTS; i++) {
        art->craft[i] = craft_art(&models->craft[i]);
    }
    if (models->own_craft.parts.count > 0) {
        art->own_craft = craft_art(&models->own_craft);
    }
    for (int i = 0; i < PROP_COUNT; i++) {
        art->props[i] = mesh_from_model(&models->props[i]);
    }
    art->pad = pad_mesh();
    art->ball = mesh_sphere();
    return art;
}

void art_destroy(Art *art) {
    if (art == NULL) {
        return;
    }
    for (int i = 0; i < CRAFT_VARIANTS; i++) {
        mesh_destroy(art->craft[i].mesh);
    }
    for (int i = 0; i < PROP_COUNT; i++) {
        mesh_destroy(art->props[i]);
    }
    mesh_destroy(art->own_craft.mesh);
    mesh_destroy(art->pad);
    mesh_destroy(art->ball);
    free(art);
}

const CraftArt *art_for_craft(const Art *art, int craft, int variant) {
    bool own = craft == 0 && art->own_craft.mesh != NULL;
    return own ? &art->own_craft : &art->craft[wrap_int(variant, CRAFT_VARIANTS)];
}
