// Saved navmeshes: loading one, paths across it, baking it again, and saving it.
#include "nav/navmesh.h"

#include "base/archive.h"
#include "fuzz/fuzz.h"

enum { MAX_FUZZED_CELLS = 256 }; // A larger mesh is only slower.

static void cross(const NavMesh *mesh) {
    NavQuery *query = nav_query_create(mesh);
    const float radii[] = {0, 0.3F};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        NavRequest request = {{-5, 0, 6}, {8, 3, 0}, radii[i], .reach = 2, .partial = true};
        REQUIRE(isfinite(nav_find_path(query, &request).length), "a path's length");
    }
    nav_query_destroy(query);
}

static void save_and_load(const NavMesh *mesh) {
    size_t size = nav_mesh_save(mesh, NULL, 0);
    unsigned char *bytes = NEW(unsigned char, (int)size);
    nav_mesh_save(mesh, bytes, size);
    NavMesh *loaded = NULL;
    REQUIRE(nav_mesh_load(bytes, size, &loaded) == NAV_OK, "a mesh that was just saved");
    nav_mesh_destroy(loaded);
    free(bytes);
}

// Nearly any change fails the file's hash, so each input is given the right one.
void fuzz_input(const unsigned char *bytes, size_t size) {
    if (size < MAGIC_SIZE + HASH_SIZE) {
        return;
    }
    unsigned char *sealed = NEW(unsigned char, (int)size);
    memory_copy(sealed, bytes, size);
    archive_seal(&(Archive){sealed, .size = size, .at = size - HASH_SIZE}, (const char *)bytes);
    NavMesh *mesh = NULL;
    if (nav_mesh_load(sealed, size, &mesh) == NAV_OK &&
        mesh->columns * mesh->rows <= MAX_FUZZED_CELLS) {
        cross(mesh);
        NavShape pillar = nav_circle((Vec3){-2, 0, 2}, 1);
        nav_mesh_add(mesh, &pillar, NULL);
        nav_mesh_update(mesh, NAV_NO_LIMIT);
        cross(mesh);
        save_and_load(mesh);
    }
    nav_mesh_destroy(mesh);
    free(sealed);
}
