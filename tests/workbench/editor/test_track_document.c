// Saving a hand-written track: each expected file is the original with the edit made by hand.
#include "io/track_file.h"
#include "level/track/track.h"
#include "support/test.h"
#include "workbench/editor/draft.h"

#define HEAD "# My notes\n[track]\nname = Mine\n[road]\n# Clockwise would be dull.\n"
#define START "point = 0 0 140 9 9   ; start straight\n"
#define PAD "  pad = 0.50 -2 ; on the line\n"
#define RING "  ring = 0.25 0 0 22\n"
#define CREST "Point=200.1230,  2.0456, 140, 9, 9, -10\n"
#define HAIRPIN "# point = 250 2 100 9 9   (alternative, keep)\npoint = 340 4 0 9 9\n"
#define BACK "point = 200 4 -140 9 9\npoint = -200 0 -140 9 9\n"
#define HOME "point = -340 0 0 9 9\npoint = -200 0 140 9 9 # last\n"
#define TRACK HEAD START RING PAD CREST HAIRPIN BACK HOME
#define SHORT_CUT                                                                                  \
    "\n[shortcut] ; risky\npoint = 200 2 140 5 5\npoint = 240 3 0 5 5\npoint = 200 4 -140 5 5\n"

static Error error;
static Draft draft;

static TrackPoint *open_track(const char *text) {
    ASSERT_THAT(draft_open(&draft, test_scratch_file("lap.track", text), &error), "%s",
                error.message);
    return draft.description.routes[TRACK_MAIN_ROUTE].items;
}

// The caller frees it.
static char *save_as(const char *name) {
    ByteArray bytes;
    const char *path = test_scratch_path(name);
    ASSERT_THAT(draft_save(&draft, path, &error), "%s", error.message);
    ck_assert(file_read(&bytes, path, MAX_TEXT_FILE_SIZE, &error));
    ARRAY_PUSH(&bytes, 0);
    return (char *)bytes.items;
}

static void assert_saves_as(const char *expected) {
    char *saved = save_as("lap.track");
    ck_assert_str_eq(saved, expected);
    free(saved);
}

static void assert_edit_gives(const char *expected) {
    ck_assert(draft_rebuild(&draft, &error));
    assert_saves_as(expected);
    draft_free(&draft);
}

static TrackPlace place_after(int point, float t) {
    return track_place_of_anchor(draft.track, (TrackAnchor){TRACK_MAIN_ROUTE, point, t});
}

TEST(a_track_that_is_not_edited_keeps_its_bytes) {
    const char *const texts[] = {TRACK SHORT_CUT, "\xef\xbb\xbf[road]\r\n" START CREST BACK
                                                  "point = -340 0 0 9 9 0 1"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        open_track(texts[i]);
        assert_edit_gives(texts[i]);
    }
}

TEST(the_format_version_rises_only_when_an_edit_needs_it) {
    const char *const stamps[] = {"", "# hover track format 1\n", "# hover track format 2\n"};
    for (int i = 0; i < COUNT_OF(stamps); i++) {
        Path text = path_format("%s[road]\n" START BACK HOME, stamps[i]);
        TrackPoint *points = open_track(text.text);
        points[0].walls = WALLS_NONE;
        ck_assert(draft_rebuild(&draft, &error));
        assert_saves_as("# hover track format 2\n[road]\n"
                        "point = 0 0 140 9 9 0 1 road none   ; start straight\n" BACK HOME);
        ck_assert(draft_undo(&draft));
        assert_edit_gives(text.text);
    }
}

TEST(an_edit_changes_only_its_own_value) {
    TrackPoint *points = open_track(TRACK);
    points[0].grip = 0.5F;
    points[1].position.y = 3;
    draft.description.features.items[0].kind = FEATURE_CRATE;
    assert_edit_gives(HEAD "point = 0 0 140 9 9 0 0.5   ; start straight\n" RING
                           "  crate = 0.50 -2 ; on the line\n"
                           "Point=200.1230,  3, 140, 9, 9, -10\n" HAIRPIN BACK HOME);
}

TEST(a_new_point_adds_one_line) {
    open_track(TRACK);
    int index = edit_insert_point(&draft.description, draft.track, place_after(1, 0.5F));
    draft.description.routes[0].items[index] = (TrackPoint){{290, 3, 90}, 8, 8, .grip = 1};
    assert_edit_gives(HEAD START RING PAD CREST "point = 290 3 90 8 8\n" HAIRPIN BACK HOME);
}

TEST(a_deleted_point_leaves_its_comments_and_undo_brings_it_back_after_a_save) {
    open_track(TRACK);
    ck_assert(edit_remove_point(&draft.description, 0, 6) &&
              edit_remove_point(&draft.description, 0, 2));
    ck_assert(draft_rebuild(&draft, &error));
    assert_saves_as(HEAD START RING PAD CREST "# point = 250 2 100 9 9   (alternative, keep)\n" BACK
                                              "point = -340 0 0 9 9\n# last\n");
    ck_assert(draft_undo(&draft));
    assert_edit_gives(TRACK);
}

TEST(rows_that_move_take_their_comments) {
    open_track(TRACK);
    edit_move_start(&draft.description, draft.track, place_after(3, 0));
    draft.description.features.items[0].anchor.point = 0;
    assert_edit_gives(HEAD "point = 200 4 -140 9 9\n" PAD
                           "point = -200 0 -140 9 9\n" HOME START RING CREST HAIRPIN);
}

TEST(a_short_cut_is_removed_with_its_heading) {
    open_track(TRACK SHORT_CUT);
    ck_assert(edit_remove_point(&draft.description, 1, 0));
    assert_edit_gives(TRACK "\n; risky\n");
}

TEST(a_setting_is_changed_in_place_or_added) {
    open_track(TRACK);
    text_copy(draft.description.name, NAME_SIZE, "Mine; all mine");
    text_copy(draft.description.idea, TRACK_IDEA_SIZE, "Fast.");
    draft.description.palette.sun = colour_from_hex(0x102030);
    assert_edit_gives("# My notes\n[track]\nname = \"Mine; all mine\"\nidea = Fast.\n[road]\n"
                      "# Clockwise would be dull.\n" START RING PAD CREST HAIRPIN BACK HOME
                      "\n[palette]\nsun = #102030\n");
}

static void edit_at_random(Random *random) {
    enum { INSERT, REMOVE, START_LINE, REVERSE, SHORT, FEATURE, DRAG, UNDO, EDIT_COUNT };
    TrackDescription *description = &draft.description;
    int route = random_below(random, description->route_count);
    int point = random_below(random, description->routes[route].count - 1);
    TrackPlace place = place_after(random_below(random, description->routes[0].count), 0.5F);
    int edit = random_below(random, EDIT_COUNT);
    if (edit == INSERT) {
        edit_insert_point(description, draft.track, place);
    } else if (edit == REMOVE) {
        edit_remove_point(description, route, point);
    } else if (edit == START_LINE) {
        edit_move_start(description, draft.track, place);
    } else if (edit == REVERSE) {
        edit_reverse(description);
    } else if (edit == SHORT) {
        edit_add_short_cut(description, draft.track, place_after(0, 0.2F), place);
    } else if (edit == FEATURE) {
        edit_add_landmark(description, LANDMARK_DISH, (TrackAnchor){route, point, 0.5F, 40});
    } else if (edit == DRAG && description->features.count > 0) {
        description->features.items[0].anchor = (TrackAnchor){route, point, 0.5F, 1};
    } else {
        draft_undo(&draft);
        return;
    }
    draft_rebuild(&draft, &error);
    draft_commit(&draft);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// The plain writer is the reference. The order of the fittings after one point means nothing.
static Text plain_text(const TrackDescription *description) {
    Text text;
    char *bytes = track_description_to_text(description);
    ck_assert(text_from_bytes(&text, "plain", bytes, strlen(bytes), &error));
    free(bytes);
    for (int first = 0, end = 0; first < text.lines.count; first = ++end) {
        while (end < text.lines.count && text.lines.items[end][0] == ' ') {
            end++;
        }
        qsort(text.lines.items + first, (size_t)(end - first), sizeof(char *), compare_lines);
    }
    return text;
}

// Under another name too, which would give a file with no [palette] other colours.
PROPERTY(any_edits_read_back_and_keep_every_comment, 8) {
    const char *const comments[] = {"# My notes",    "# Clockwise",         "; start straight",
                                    "; on the line", "(alternative, keep)", "# last",
                                    "; risky"};
    Random random = random_seeded(SEED);
    open_track(TRACK SHORT_CUT);
    for (int step = 0; step < 12; step++) {
        edit_at_random(&random);
        char *saved = save_as(step % 2 == 0 ? "lap.track" : "other.track");
        for (int i = 0; i < COUNT_OF(comments); i++) {
            ASSERT_CONTAINS(saved, comments[i]);
        }
        TrackDescription read;
        ASSERT_THAT(track_description_read(draft.path.text, TRACK_AS_GIVEN, &read, &error), "%s",
                    error.message);
        Text expected = plain_text(&draft.description);
        Text got = plain_text(&read);
        ck_assert_int_eq(got.lines.count, expected.lines.count);
        for (int i = 0; i < got.lines.count; i++) {
            ck_assert_str_eq(got.lines.items[i], expected.lines.items[i]);
        }
        text_free(&got);
        text_free(&expected);
        track_description_free(&read);
        free(saved);
    }
    draft_free(&draft);
}
