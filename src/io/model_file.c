// Reads a model through assimp, fits it to a size, and welds its triangles for collision.
#include "io/model_file.h"

#include "base/matrix.h"
#include "io/model_material.h"

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/postprocess.h>

// ---- Meshes and nodes

// Ordinary files crash assimp unless it validates them.
enum { IMPORT_STEPS = aiProcess_ValidateDataStructure | aiProcess_Triangulate };

#define MAX_COORDINATE 1e15F // In the file's units: squares must stay finite.

typedef struct ModelReading {
    ModelSource source;
    Model *model;
    ModelNotes notes;
    int *part_of_material;  // An index plus one; 0 until the material is used.
    PartMappings *mappings; // For each material.
} ModelReading;

// One mesh where the file places it.
typedef struct PlacedMesh {
    const struct aiMesh *mesh;
    mat4s matrix;
    mat3s normal_matrix;
    bool is_mirrored;
    const PartMappings *mappings;
    ModelFormat format;
} PlacedMesh;

static int count_triangles(const struct aiMesh *mesh) {
    int count = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        count += mesh->mFaces[i].mNumIndices == 3;
    }
    return count;
}

// Adds to `count` each mesh under the node, as often as it is placed. Stops once past the limit.
static int count_placed_triangles(const struct aiScene *scene, const struct aiNode *node,
                                  int count) {
    for (unsigned i = 0; i < node->mNumMeshes && count <= MAX_MODEL_TRIANGLES; i++) {
        count += count_triangles(scene->mMeshes[node->mMeshes[i]]);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count = count_placed_triangles(scene, node->mChildren[i], count);
    }
    return count;
}

static ModelPart *part_for(ModelReading *reading, const struct aiMesh *mesh) {
    int *slot = &reading->part_of_material[mesh->mMaterialIndex];
    if (*slot == 0) {
        ModelPart part = {0};
        const struct aiMaterial *material = reading->source.scene->mMaterials[mesh->mMaterialIndex];
        reading->mappings[mesh->mMaterialIndex] =
            material_read(&part, &reading->source, material, &reading->notes);
        reading->notes.parts_without_uvs += mesh->mTextureCoords[0] == NULL;
        if (mesh->mTextureCoords[0] == NULL && part.texture.image.pixels != NULL) {
            material_warn(&reading->source, &reading->notes, "a mesh has a texture but no UVs");
        }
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
    vertex.uv = material_uv(&placed->mappings->texture, mesh, index);
    vertex.emissive_uv = material_uv(&placed->mappings->emissive_map, mesh, index);
    if (mesh->mColors[0] != NULL) {
        vertex.colour = material_colour(placed->format, mesh->mColors[0][index]);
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
    if (count_triangles(mesh) == 0) {
        return;
    }
    mat3s linear = glms_mat4_pick3(matrix);
    PlacedMesh placed = {.mesh = mesh,
                         .matrix = matrix,
                         .normal_matrix = glms_mat3_transpose(glms_mat3_inv(linear)),
                         .is_mirrored = glms_mat3_det(linear) < 0,
                         .mappings = &reading->mappings[mesh->mMaterialIndex],
                         .format = reading->source.format};
    ModelPart *part = part_for(reading, mesh);
    int *shared = NEW(int, mesh->mNumVertices); // For each vertex, its index in the part plus one.
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices == 3) {
            add_face(reading, part, &placed, mesh->mFaces[i].mIndices, shared);
        }
    }
    free(shared);
}

static mat4s node_matrix(const struct aiNode *node) {
    mat4s rows;
    memcpy(&rows, &node->mTransformation, sizeof rows);
    return glms_mat4_transpose(rows);
}

// `matrix` takes the node's own axes to the model's.
static void add_node(ModelReading *reading, const struct aiNode *node, mat4s matrix) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        add_mesh(reading, reading->source.scene->mMeshes[node->mMeshes[i]], matrix);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        const struct aiNode *child = node->mChildren[i];
        add_node(reading, child, glms_mat4_mul(matrix, node_matrix(child)));
    }
}

// ---- The whole file

// NULL where the scene has no entry of that name and type.
static const void *find_metadata(const struct aiScene *scene, const char *key,
                                 enum aiMetadataType type) {
    const struct aiMetadata *metadata = scene->mMetaData;
    for (unsigned i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) == 0 && metadata->mValues[i].mType == type) {
            return metadata->mValues[i].mData;
        }
    }
    return NULL;
}

static ModelFormat format_of(const struct aiScene *scene) {
    const struct aiString *importer = find_metadata(scene, AI_METADATA_SOURCE_FORMAT, AI_AISTRING);
    const char *name = importer != NULL ? importer->data : "";
    if (strstr(name, "glTF") != NULL) {
        return MODEL_GLTF;
    }
    return strstr(name, "FBX") != NULL ? MODEL_FBX : MODEL_OTHER;
}

static Quat fbx_to_upright(const struct aiScene *scene) {
    static const UpAxis AXES[] = {UP_AXIS_X, UP_AXIS_Y, UP_AXIS_Z};
    const int32_t *axis = find_metadata(scene, "UpAxis", AI_INT32);
    const int32_t *sign = find_metadata(scene, "UpAxisSign", AI_INT32);
    bool is_declared = axis != NULL && *axis >= 0 && *axis < COUNT_OF(AXES);
    Quat rotation = rotation_to_y_up(is_declared ? AXES[*axis] : UP_AXIS_Y);
    bool is_inverted = sign != NULL && *sign < 0;
    return is_inverted ? quat_mul(quat_from_axis_angle(VEC3_RIGHT, PI), rotation) : rotation;
}

// An FBX file's root has no transform of its own. From 5.4 assimp puts the file's axes and unit
// there, and before that nothing, so Hover sets it aside and stands the model up itself.
static mat4s root_matrix(ModelReading *reading) {
    const struct aiScene *scene = reading->source.scene;
    if (reading->source.format != MODEL_FBX) {
        return node_matrix(scene->mRootNode);
    }
    Quat rotation = reading->notes.to_upright = fbx_to_upright(scene);
    return glms_quat_mat4(glms_quat_init(rotation.x, rotation.y, rotation.z, rotation.w));
}

static bool has_sane_points(const Model *model) {
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        for (int j = 0; j < part->vertices.count; j++) {
            if (!(vec3_length(part->vertices.items[j].position) < MAX_COORDINATE)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_scene(ModelReading *reading, Error *error) {
    const struct aiScene *scene = reading->source.scene;
    bool is_whole = (scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) == 0 && scene->mRootNode != NULL;
    int triangles = is_whole ? count_placed_triangles(scene, scene->mRootNode, 0) : 0;
    if (triangles == 0) {
        return error_set(error, "the model has no triangles, so there is nothing to draw");
    }
    if (triangles > MAX_MODEL_TRIANGLES) {
        return error_set(error, "more triangles than the limit of %d", MAX_MODEL_TRIANGLES);
    }
    reading->part_of_material = NEW(int, scene->mNumMaterials);
    reading->mappings = NEW(PartMappings, scene->mNumMaterials);
    add_node(reading, scene->mRootNode, root_matrix(reading));
    free(reading->mappings);
    free(reading->part_of_material);
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        reading->notes.stored_triangles += count_triangles(scene->mMeshes[i]);
    }
    return has_sane_points(reading->model) ||
           error_set(error, "a vertex is not a number, or absurdly far away");
}

// assimp 5.2 joins vertices that differ only in colour or in a later UV set.
static const struct aiScene *import_scene(const char *path, struct aiFileIO *io) {
    const struct aiScene *scene = aiImportFileEx(path, IMPORT_STEPS, io);
    if (scene == NULL) {
        return NULL;
    }
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        if (scene->mMeshes[i]->mTextureCoords[1] != NULL || scene->mMeshes[i]->mColors[0] != NULL) {
            return scene;
        }
    }
    return aiApplyPostProcessing(scene, aiProcess_JoinIdenticalVertices);
}

static bool read_file(ModelReading *reading, Error *error) {
    ModelSource *source = &reading->source;
    const LinkedFiles *files = &source->files;
    struct aiFileIO io = linked_files_io(&source->files);
    source->scene = import_scene(files->model_path, &io);
    if (source->scene == NULL) {
        return error_set(error, "cannot read it as a model: %s", aiGetErrorString());
    }
    // assimp goes on to a library that is named after the model, which may serve instead.
    if (files->missing_library.text[0] != '\0' && files->libraries.count == 0) {
        material_warn(source, &reading->notes, "the materials in \"%s\" cannot be found",
                      path_base_name(files->missing_library.text));
    }
    source->format = reading->notes.format = format_of(source->scene);
    bool is_read = read_scene(reading, error);
    aiReleaseImport(source->scene);
    return is_read;
}

bool model_load(Model *model, const char *path, ModelNotes *notes, Error *error) {
    *model = (Model){0};
    if (!file_check_input(path, MAX_MODEL_FILE_SIZE, error)) {
        return false;
    }
    ModelReading reading = {
        .source.files.model_path = path, .model = model, .notes.to_upright = QUAT_IDENTITY};
    bool is_read = read_file(&reading, error);
    linked_files_free(&reading.source.files);
    if (!is_read) {
        model_free(model);
        return error_at(error, path, 0, "%s", error->message);
    }
    if (notes != NULL) {
        *notes = reading.notes;
    }
    return true;
}

bool model_is_named(const char *path) {
    const char *extension = strrchr(path_base_name(path), '.');
    return extension != NULL && aiIsExtensionSupported(extension) == AI_TRUE;
}

void model_print_warnings(const ModelNotes *notes) {
    for (int i = 0; i < notes->warning_count; i++) {
        fprintf(stderr, "%s\n", notes->warnings[i].message);
    }
}

// ---- Fitting a model to a size

const char *const UP_AXIS_NAMES[] = {"y", "z", "x", NULL};

Quat rotation_to_y_up(UpAxis up) {
    switch (up) {
    case UP_AXIS_Z:
        return quat_from_axis_angle(VEC3_RIGHT, -PI / 2);
    case UP_AXIS_X:
        return quat_from_axis_angle((Vec3){0, 0, 1}, PI / 2);
    default:
        return QUAT_IDENTITY;
    }
}

// Each point p becomes scale * rotation * (p - centre).
static void move_vertices(Model *model, Vec3 centre, Quat rotation, float scale) {
    for (int i = 0; i < model->parts.count; i++) {
        ModelPart *part = &model->parts.items[i];
        for (int j = 0; j < part->vertices.count; j++) {
            ModelVertex *vertex = &part->vertices.items[j];
            vertex->position =
                vec3_scale(quat_rotate(rotation, vec3_sub(vertex->position, centre)), scale);
            vertex->normal = quat_rotate(rotation, vertex->normal);
        }
    }
}

void model_fit(Model *model, ModelFit fit) {
    Quat rotation = quat_mul(quat_from_axis_angle(VEC3_UP, fit.turn), fit.to_upright);
    move_vertices(model, aabb_centre(model_bounds(model)), rotation, 1);

    Aabb bounds = model_bounds(model);
    float scale = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float extent = vec3_component(aabb_size(bounds), axis);
        if (extent > SHORTEST_DIRECTION) {
            scale = min_float(scale, vec3_component(fit.size, axis) / extent);
        }
    }
    move_vertices(model, aabb_centre(bounds), QUAT_IDENTITY, isfinite(scale) ? scale : 1);
}

// ---- Vertex welding

typedef struct WeldPoint {
    Vec3 point;
    int index; // Its place in the list of corners.
} WeldPoint;

typedef ARRAY(WeldPoint) WeldPoints;

static int compare_corners(const void *first, const void *second) {
    for (int axis = 0; axis < 3; axis++) {
        float a = vec3_component(((const WeldPoint *)first)->point, axis);
        float b = vec3_component(((const WeldPoint *)second)->point, axis);
        if (a != b) {
            return a < b ? -1 : 1;
        }
    }
    return 0;
}

static WeldPoints list_corners(const Model *model) {
    WeldPoints corners = {0};
    ARRAY_RESERVE(&corners, 3 * model_triangle_count(model));
    for (int i = 0; i < model->parts.count; i++) {
        const ModelPart *part = &model->parts.items[i];
        for (int j = 0; j < part->corners.count; j++) {
            WeldPoint corner = {part->vertices.items[part->corners.items[j]].position,
                                corners.count};
            ARRAY_PUSH(&corners, corner);
        }
    }
    return corners;
}

bool model_load_triangles(TriangleList *triangles, const char *path, Error *error) {
    *triangles = (TriangleList){0};
    Model model;
    ModelNotes notes;
    if (!model_load(&model, path, &notes, error)) {
        return false;
    }
    if (notes.missing_textures > 0) {
        model_print_warnings(&notes);
    }
    // Sorting brings equal points together.
    WeldPoints corners = list_corners(&model);
    qsort(corners.items, (size_t)corners.count, sizeof(WeldPoint), compare_corners);
    ARRAY_RESIZE(&triangles->corners, corners.count);
    for (int i = 0; i < corners.count; i++) {
        if (i == 0 || compare_corners(&corners.items[i - 1], &corners.items[i]) != 0) {
            ARRAY_PUSH(&triangles->points, corners.items[i].point);
        }
        triangles->corners.items[corners.items[i].index] = triangles->points.count - 1;
    }
    ARRAY_FREE(&corners);
    model_free(&model);
    return true;
}
