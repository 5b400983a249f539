#include "io/model/model_file.h"

#include "base/matrix.h"
#include "io/model/material.h"
#include "io/text/save.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <sys/stat.h>

// Ordinary files crash assimp unless it validates them.
static const unsigned IMPORT_STEPS = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                     aiProcess_JoinIdenticalVertices | aiProcess_FlipUVs;

static const float FARTHEST_POINT = 1e15F; // In the file's units: squares must stay finite.

typedef struct ModelReading {
    const struct aiScene *scene;
    const char *path;
    Model *model;
    ModelNotes notes;
    int *part_of_material; // An index plus one; 0 until the material is used.
    int triangles;
} ModelReading;

// One mesh where the file places it.
typedef struct PlacedMesh {
    const struct aiMesh *mesh;
    mat4s matrix;
    mat3s normal_matrix;
    bool is_mirrored;
} PlacedMesh;

static int count_triangles(const struct aiMesh *mesh) {
    int count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        count += mesh->mFaces[i].mNumIndices == 3;
    }
    return count;
}

static ModelPart *part_for(ModelReading *reading, const struct aiMesh *mesh) {
    int *slot = &reading->part_of_material[mesh->mMaterialIndex];
    if (*slot == 0) {
        ModelPart part = {0};
        const struct aiMaterial *material = reading->scene->mMaterials[mesh->mMaterialIndex];
        reading->notes.missing_textures +=
            !material_read(&part, reading->scene, material, reading->path);
        reading->notes.parts_without_uvs += mesh->mTextureCoords[0] == NULL;
        ARRAY_PUSH(&reading->model->parts, part);
        *slot = reading->model->parts.count;
    }
    return &reading->model->parts.items[*slot - 1];
}

static vec3s from_assimp(struct aiVector3D v) {
    return (vec3s){.x = v.x, .y = v.y, .z = v.z};
}

// The normal is zero where the file has no usable one.
static ModelVertex read_vertex(const PlacedMesh *placed, unsigned index) {
    const struct aiMesh *mesh = placed->mesh;
    ModelVertex vertex = {.colour = {1, 1, 1, 1}};
    vertex.position =
        from_cglm(glms_mat4_mulv3(placed->matrix, from_assimp(mesh->mVertices[index]), 1));
    if (mesh->mNormals != NULL) {
        Vec3 normal = vec3_unit(
            from_cglm(glms_mat3_mulv(placed->normal_matrix, from_assimp(mesh->mNormals[index]))));
        vertex.normal = vec3_is_finite(normal) ? normal : VEC3_ZERO;
    }
    if (mesh->mTextureCoords[0] != NULL) {
        struct aiVector3D uv = mesh->mTextureCoords[0][index];
        vertex.uv = isfinite(uv.x + uv.y) ? (Vec2){uv.x, uv.y} : (Vec2){0, 0};
    }
    if (mesh->mColors[0] != NULL) {
        struct aiColor4D colour = mesh->mColors[0][index];
        vertex.colour = (Colour){clamp_float(colour.r, 0, 1), clamp_float(colour.g, 0, 1),
                                 clamp_float(colour.b, 0, 1), 1};
    }
    return vertex;
}

// Shares the mesh's vertices between its faces, but for those that need a face's own normal.
static void add_face(ModelReading *reading, ModelPart *part, const PlacedMesh *placed,
                     const unsigned indices[3], int *shared) {
    const unsigned order[3] = {indices[0], indices[placed->is_mirrored ? 2 : 1],
                               indices[placed->is_mirrored ? 1 : 2]};
    ModelVertex corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = read_vertex(placed, order[i]);
    }
    Vec3 across = vec3_cross(vec3_unit(vec3_sub(corners[1].position, corners[0].position)),
                             vec3_unit(vec3_sub(corners[2].position, corners[0].position)));
    for (int i = 0; i < 3; i++) {
        bool lacks_normal = vec3_length_squared(corners[i].normal) == 0;
        if (lacks_normal) {
            corners[i].normal = vec3_unit_or(across, VEC3_UP);
            reading->notes.made_normals++;
        }
        if (lacks_normal || shared[order[i]] == 0) {
            ARRAY_PUSH(&part->vertices, corners[i]);
            shared[order[i]] = part->vertices.count;
        }
        ARRAY_PUSH(&part->corners, shared[order[i]] - 1);
    }
}

static void add_mesh(ModelReading *reading, const struct aiMesh *mesh, mat4s matrix) {
    int triangles = count_triangles(mesh);
    reading->triangles += triangles;
    if (triangles == 0 || reading->triangles > MODEL_TRIANGLE_LIMIT) {
        return;
    }
    mat3s linear = glms_mat4_pick3(matrix);
    PlacedMesh placed = {.mesh = mesh,
                         .matrix = matrix,
                         .normal_matrix = glms_mat3_transpose(glms_mat3_inv(linear)),
                         .is_mirrored = glms_mat3_det(linear) < 0};
    ModelPart *part = part_for(reading, mesh);
    int *shared = NEW(int, mesh->mNumVertices); // For each vertex, its index in the part plus one.
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 3) {
            add_face(reading, part, &placed, mesh->mFaces[i].mIndices, shared);
        }
    }
    free(shared);
}

static void add_node(ModelReading *reading, const struct aiNode *node, mat4s parent) {
    mat4s rows;
    memcpy(&rows, &node->mTransformation, sizeof rows);
    mat4s matrix = glms_mat4_mul(parent, glms_mat4_transpose(rows));
    for (unsigned i = 0; i < node->mNumMeshes && reading->triangles <= MODEL_TRIANGLE_LIMIT; i++) {
        add_mesh(reading, reading->scene->mMeshes[node->mMeshes[i]], matrix);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        add_node(reading, node->mChildren[i], matrix);
    }
}

static bool has_sane_points(const Model *model) {
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        for (int j = 0; j < part->vertices.count; j++) {
            if (!(vec3_length(part->vertices.items[j].position) < FARTHEST_POINT)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_scene(ModelReading *reading, Error *error) {
    const struct aiScene *scene = reading->scene;
    if ((scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) == 0 && scene->mRootNode != NULL) {
        reading->part_of_material = NEW(int, scene->mNumMaterials);
        add_node(reading, scene->mRootNode, glms_mat4_identity());
        free(reading->part_of_material);
    }
    if (reading->triangles == 0) {
        return error_set(error, "the model has no triangles, so there is nothing to draw");
    }
    if (reading->triangles > MODEL_TRIANGLE_LIMIT) {
        return error_set(error, "more triangles than the limit of %d", MODEL_TRIANGLE_LIMIT);
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        reading->notes.stored_triangles += count_triangles(scene->mMeshes[i]);
    }
    return has_sane_points(reading->model) ||
           error_set(error, "a vertex is not a number, or absurdly far away");
}

static bool check_file(const char *path, Error *error) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return error_at(error, path, 0, "cannot open: %s", strerror(errno));
    }
    save_note_input(path);
    if (!S_ISREG(facts.st_mode)) {
        return error_at(error, path, 0, "this is a folder, pipe or device, not a file");
    }
    return facts.st_size <= MODEL_SIZE_LIMIT ||
           error_at(error, path, 0, "the file is larger than the limit of %d MB",
                    MODEL_SIZE_LIMIT >> 20);
}

bool model_load(Model *model, const char *path, ModelNotes *notes, Error *error) {
    *model = (Model){0};
    if (!check_file(path, error)) {
        return false;
    }
    ModelReading reading = {
        .scene = aiImportFile(path, IMPORT_STEPS), .path = path, .model = model};
    if (reading.scene == NULL) {
        return error_at(error, path, 0, "cannot read it as a model: %s", aiGetErrorString());
    }
    bool is_read = read_scene(&reading, error);
    aiReleaseImport(reading.scene);
    if (!is_read) {
        model_free(model);
        return error_at(error, path, 0, "%s", error->message);
    }
    if (notes != NULL) {
        *notes = reading.notes;
    }
    return true;
}
