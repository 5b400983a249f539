#include "io/model_file.h"
#include "support/test.h"

#include <stdio.h>

// Two triangles on the same three points. They differ only in their second UV set.
static const float POSITIONS[6][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0},
                                      {0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
static const float UV_SETS[2][6][2] = {{{0}}, {{0, 0}, {1, 0}, {0, 1}, {2, 3}, {-1, 2}, {1, 1}}};

static const char DOCUMENT[] =
    "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_texture_transform'], 'scene': 0,"
    "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{"
    "'material': 0, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}}]}],"
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1,"
    "'extensions': {'KHR_texture_transform':"
    "{'offset': [%f, %f], 'scale': [%f, %f], 'rotation': %f}}}}}],"
    "'textures': [{'source': 0}], 'images': [{'uri': 'skin.png'}],"
    "'buffers': [{'uri': 'mesh.bin', 'byteLength': 168}],"
    "'bufferViews': [{'buffer': 0, 'byteLength': 168}], 'accessors': ["
    "{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'},"
    "{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC2', 'byteOffset': 72},"
    "{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC2', 'byteOffset': 120}]}";

static const char *write_gltf(Vec2 offset, Vec2 scale, float rotation) {
    FILE *buffer = fopen(test_scratch_path("mesh.bin"), "wb");
    fwrite(POSITIONS, sizeof POSITIONS, 1, buffer);
    fwrite(UV_SETS, sizeof UV_SETS, 1, buffer);
    fclose(buffer);
    char text[2 * sizeof DOCUMENT];
    snprintf(text, sizeof text, DOCUMENT, (double)offset.x, (double)offset.y, (double)scale.x,
             (double)scale.y, (double)rotation);
    for (char *quote = strchr(text, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return test_scratch_file("mesh.gltf", text);
}

// The extension defines uv' = translation * rotation * scale * uv.
PROPERTY(a_gltf_texture_transform_is_as_its_specification_says, 20) {
    Random random = random_seeded(SEED);
    Vec2 offset = {random_between(&random, -2, 2), random_between(&random, -2, 2)};
    Vec2 scale = {random_between(&random, -3, 3), random_between(&random, -3, 3)};
    float rotation = random_between(&random, -PI, PI);
    Model model;
    Error error;
    ASSERT_THAT(model_load(&model, write_gltf(offset, scale, rotation), NULL, &error), "%s",
                error.message);
    const ModelPart *part = &model.parts.items[0];
    ck_assert_int_eq(part->corners.count, 6);
    for (int i = 0; i < 6; i++) {
        float u = scale.x * UV_SETS[1][i][0];
        float v = scale.y * UV_SETS[1][i][1];
        Vec2 uv = part->vertices.items[part->corners.items[i]].uv;
        ASSERT_NEAR(uv.x, offset.x + cosf(rotation) * u + sinf(rotation) * v, 1e-4);
        ASSERT_NEAR(uv.y, offset.y - sinf(rotation) * u + cosf(rotation) * v, 1e-4);
    }
    model_free(&model);
}
