#include "app/cli/arguments.h"
#include "app/cli/common_options.h"
#include "app/commands/commands.h"
#include "io/model/model_file.h"

static json_t *describe_parts(const Model *model) {
    json_t *parts = json_array();
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        json_array_append_new(parts,
                              json_pack("{ss si si sb}", "material", part->material, "triangles",
                                        part->corners.count / 3, "vertices", part->vertices.count,
                                        "textured", part->texture.image.pixels != NULL));
    }
    return parts;
}

static void print_as_json(const Model *model, ModelNotes notes) {
    Vec3 size = aabb_size(model_bounds(model));
    print_json(json_pack("{si si s[fff] si si si so}", "triangles", notes.stored_triangles,
                         "placed_triangles", model_triangle_count(model), "size", (double)size.x,
                         (double)size.y, (double)size.z, "made_normals", notes.made_normals,
                         "parts_without_uvs", notes.parts_without_uvs, "missing_textures",
                         notes.missing_textures, "parts", describe_parts(model)));
}

static void print_for_people(const Model *model, ModelNotes notes) {
    Vec3 size = aabb_size(model_bounds(model));
    printf("Triangles  %d (%d as placed)\n", notes.stored_triangles, model_triangle_count(model));
    printf("Size       %g x %g x %g, in the file's units\n", (double)size.x, (double)size.y,
           (double)size.z);
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        printf("Part       \"%s\": %d triangles%s\n", part->material, part->corners.count / 3,
               part->texture.image.pixels != NULL ? ", textured" : "");
    }
    if (notes.made_normals > 0) {
        printf("Normals    %d were missing, and were made from their faces\n", notes.made_normals);
    }
    if (notes.parts_without_uvs > 0) {
        printf("UVs        missing in %d of the parts\n", notes.parts_without_uvs);
    }
    if (notes.missing_textures > 0) {
        printf("Textures   %d could not be read; plain colours stand in\n", notes.missing_textures);
    }
}

static int run(const Arguments *arguments, Error *error) {
    Model model;
    ModelNotes notes;
    if (!model_load(&model, arguments_operand(arguments, 0, ""), &notes, error)) {
        return EXIT_FAILURE;
    }
    model_print_warnings(&notes);
    if (arguments_has(arguments, "--json")) {
        print_as_json(&model, notes);
    } else {
        print_for_people(&model, notes);
    }
    model_free(&model);
    return EXIT_SUCCESS;
}

const Subcommand MODEL_INFO_COMMAND = {
    .name = "model info",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Describe a 3D model file",
    .options = {JSON_OPTIONS},
    .examples = {"model info ship.glb", "model info ship.obj --json"},
    .run = run,
};
