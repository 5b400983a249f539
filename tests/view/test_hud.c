// The HUD's text, its order of craft and its map.
#include "game/clock.h"
#include "support/test.h"
#include "view/hud.h"
#include "view/race/race_hud.h"

static void assert_time_reads(double seconds, int decimals, const char *wanted) {
    TimeText time = hud_time_text(seconds, decimals);
    ck_assert_str_eq(time.text, wanted);
}

TEST(a_time_is_rounded_before_it_is_cut_into_minutes) {
    assert_time_reads(67.254, 2, "1:07.25");
    assert_time_reads(59.999, 2, "1:00.00");
    assert_time_reads(3600.5, 3, "60:00.500");
    assert_time_reads(9, 0, "0:09");
    assert_time_reads(0, 2, "–:––");
    assert_time_reads(NAN, 2, "–:––");
}

TEST(places_have_their_english_endings) {
    const int places[] = {1, 2, 3, 4, 11, 12, 13, 21, 62};
    const char *const endings[] = {"st", "nd", "rd", "th", "th", "th", "th", "st", "nd"};
    for (int i = 0; i < COUNT_OF(places); i++) {
        ck_assert_str_eq(hud_ordinal_ending(places[i]), endings[i]);
    }
}

TEST(craft_are_listed_by_place_and_then_by_id) {
    GameFrame frame = {0};
    for (int id = 0; id < 4; id++) {
        ARRAY_PUSH(&frame.craft, (CraftFrame){.place = (int[]){4, 2, 1, 2}[id]});
    }
    int order[MAX_CRAFT];
    hud_order_by_place(&frame, order);
    ck_assert_mem_eq(order, ((int[]){2, 1, 3, 0}), 4 * sizeof(int));
    frame_free(&frame);
}

// For four seconds, a craft moves on at a speed in m/s while it bounces to and fro by 4 m.
static bool seems_stuck(float speed, float thrust, bool has_started) {
    TrackDescription oval = track_description_oval();
    Track *track = track_build(&oval, "oval", &(Error){0});
    Hud *hud = hud_create(race_hud_create(track));
    GameFrame frame = {.mode = MODE_RACE, .phase = has_started ? PHASE_RUNNING : PHASE_COUNTDOWN};
    ARRAY_PUSH(&frame.craft, (CraftFrame){.hull = 1, .command.thrust = thrust});
    for (frame.tick = 0; frame.tick < 4 * TICKS_PER_SECOND; frame.tick++) {
        frame.time = (float)frame.tick / TICKS_PER_SECOND;
        frame.craft.items[0].pose.position =
            (Vec3){speed * frame.time, 0, 4 * sinf(5 * frame.time)};
        hud_notice(hud, &frame);
    }
    bool is_stuck = hud_is_stuck(hud, 0);
    frame_free(&frame);
    hud_destroy(hud);
    track_free(track);
    track_description_free(&oval);
    return is_stuck;
}

TEST(a_craft_that_bounces_on_one_spot_is_stuck_and_a_slow_or_waiting_one_is_not) {
    ck_assert(seems_stuck(0, 1, true));
    ck_assert(!seems_stuck(6, 1, true));
    ck_assert(!seems_stuck(0, 0, true));
    ck_assert(!seems_stuck(0, 1, false));
}

static float distance_to_outline(const MapProjection *map, const Vec3Array *outline, Vec2 point) {
    float min_distance = INFINITY;
    for (int i = 1; i < outline->count; i++) {
        Vec2 from = map_to_canvas(map, outline->items[i - 1]);
        Vec2 along = vec2_sub(map_to_canvas(map, outline->items[i]), from);
        float fraction = ramp(vec2_dot(vec2_sub(point, from), along), 0, vec2_dot(along, along));
        min_distance =
            min_float(min_distance, vec2_distance(point, vec2_add_scaled(from, along, fraction)));
    }
    return min_distance;
}

TEST(the_minimap_follows_the_road_to_a_pixel_with_few_points) {
    TrackDescription oval = track_description_oval();
    Track *track = track_build(&oval, "oval", &(Error){0});
    TrackMap map = track_map_make(track);
    const TrackRoute *road = &track->routes[TRACK_MAIN_ROUTE];
    Rect unit_square = {-0.5F, -0.5F, 1, 1};
    MapProjection projection = track_map_projection(&map, unit_square);
    for (int i = 0; i < road->sections.count; i++) {
        Vec2 at = map_to_canvas(&projection, road->sections.items[i].centre);
        ASSERT_THAT(rect_contains(unit_square, at), "section %d is off the map", i);
        ASSERT_NEAR(distance_to_outline(&projection, &map.routes[0], at) * HUD_MAP_SIZE, 0, 1);
    }
    ck_assert_int_lt(map.routes[0].count, road->sections.count / 5);
    track_map_free(&map);
    track_free(track);
    track_description_free(&oval);
}
