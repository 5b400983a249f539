// Tracks and circuits in every format, from the file to the built road.
#include "fuzz/fuzz.h"
#include "io/track_file.h"

static void require_finite(const TriangleList *mesh) {
    for (int i = 0; i < mesh->points.count; i++) {
        REQUIRE(isfinite(vec3_length(mesh->points.items[i])), "in the track's mesh");
    }
}

// A replay holds its track as text, so any track that races must come back from that the same.
static void require_same_when_saved(const Track *track) {
    Error error = {0};
    char *saved = track_description_to_text(&track->description);
    Track *again = track_load_text(saved, strlen(saved), FUZZ_FILE, &error);
    REQUIRE(again != NULL, error.message);
    REQUIRE(again != NULL && again->length == track->length, saved);
    track_free(again);
    free(saved);
}

void fuzz_input(const unsigned char *bytes, size_t size) {
    Error error = {0};
    Track *track = track_load_text((const char *)bytes, size, FUZZ_FILE, &error);
    if (fuzz_check_outcome(track != NULL, &error)) {
        require_finite(&track->road_mesh);
        require_finite(&track->wall_mesh);
        require_same_when_saved(track);
    }
    track_free(track);
}
