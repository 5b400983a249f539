#include "support/test.h"
#include "workbench/editor/draft.h"

static Error error;

static Draft open_in_a_new_home(const char *name) {
    setenv("XDG_DATA_HOME", test_scratch_path("data"), 1);
    setenv("XDG_STATE_HOME", test_scratch_path("state"), 1);
    Draft draft;
    ASSERT_THAT(draft_open(&draft, name, &error), "%s", error.message);
    return draft;
}

static float height_of(const Draft *draft) {
    return draft->description.routes[0].items[2].position.y;
}

static void raise_to(Draft *draft, float height) {
    draft->description.routes[0].items[2].position.y = height;
    ck_assert(draft_rebuild(draft, &error));
}

TEST(a_whole_drag_is_undone_at_once) {
    Draft draft = open_in_a_new_home(NULL);
    raise_to(&draft, 1);
    raise_to(&draft, 2);
    draft_commit(&draft);
    ck_assert(draft_is_unsaved(&draft) && draft_undo(&draft));
    ck_assert(height_of(&draft) == 0 && !draft_is_unsaved(&draft) && !draft_undo(&draft));
    ck_assert(draft_redo(&draft));
    ASSERT_NEAR(draft.track->bounds.max.y, 2, 0.01);

    ck_assert(draft_undo(&draft));
    raise_to(&draft, 3);
    ck_assert(!draft_redo(&draft));
    draft_free(&draft);
}

TEST(a_change_that_makes_no_road_is_taken_back) {
    Draft draft = open_in_a_new_home(NULL);
    draft.description.routes[0].items[2].position.x = 1e6F;
    ck_assert(!draft_rebuild(&draft, &error));
    ck_assert(draft.description.routes[0].items[2].position.x == 340 && !draft_is_unsaved(&draft));
    draft_free(&draft);
}

TEST(a_title_becomes_a_file_among_the_users_tracks) {
    Draft draft = open_in_a_new_home("aurora");
    ck_assert_str_eq(draft.path.text, "");
    Path path;
    ck_assert(!draft_path_for("Aurora", &path, &error));
    ASSERT_CONTAINS(error.message, "built-in");
    ck_assert(!draft_path_for(" ./ ", &path, &error));
    ck_assert(draft_path_for("../Côte d'Or 2!", &path, &error));
    ASSERT_CONTAINS(path.text, "/data/hover/tracks/côte-d-or-2.track");

    raise_to(&draft, 5);
    ck_assert(draft_save(&draft, path.text, &error) && !draft_is_unsaved(&draft));
    draft_free(&draft);
    ck_assert(draft_open(&draft, "côte-d-or-2", &error) && height_of(&draft) == 5);
    ck_assert_str_eq(draft.path.text, path.text);
    draft_free(&draft);
}

TEST(a_failed_save_leaves_the_work_unsaved) {
    Draft draft = open_in_a_new_home(NULL);
    raise_to(&draft, 5);
    Path under_a_file = path_format("%s/mine.track", test_scratch_file("not-a-folder", ""));
    ck_assert(!draft_save(&draft, under_a_file.text, &error) && draft_is_unsaved(&draft));
    draft_free(&draft);
}

TEST(a_bare_centre_line_opens_at_the_width_that_is_asked_for) {
    Draft draft;
    const char *path = test_scratch_file("line.csv", "0,0\n400,0\n400,400\n0,400\n");
    ASSERT_THAT(draft_open_with_width(&draft, path, 24, &error), "%s", error.message);
    ASSERT_NEAR(section_width(route_section(&draft.track->routes[0], 80)), 24, 0.5);
    draft_free(&draft);
}
