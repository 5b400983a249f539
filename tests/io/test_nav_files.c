#include "io/nav_files.h"
#include "support/test.h"

#define GRID_HEADINGS "type octile\nheight 4\nwidth 5\nmap\n"
#define GRID GRID_HEADINGS ".....\n.@...\n..T..\n....G\n"

// Three unit squares in an L. The side between the first two is closed, and they are joined by no
// other way; the second and third are open to each other.
#define CORNERS_3 "0 0\n1 0\n2 0\n0 1\n1 1\n2 1\n1 2\n2 2\n"
#define MESH_3                                                                                     \
    "mesh\n3\n8 3\n" CORNERS_3 "1 4 1 2 5 4 0 0 -2 0\n1 4 2 3 6 5 -1 0 0 3\n1 4 5 6 8 7 0 2 0 0\n"
#define WHOLE_SQUARE "4 0 1 2 3 -1 -1 -1 -1\n"
#define MESH_2                                                                                     \
    "mesh\n2\n4 2\n0 0 1 0\n4 0 1 0\n4 3 1 1\n0 3 1 1\n3 0 1 2 1 -1 -1\n3 0 2 3 -1 0 -1\n"

static float length_in(const char *name, const char *contents, PathQuery ends) {
    NavWorld world;
    Error error;
    ASSERT_THAT(nav_world_load(&world, test_scratch_file(name, contents), &error), "%s",
                error.message);
    NavQuery *query = nav_query_create(world.mesh);
    NavPath path = nav_world_path(&world, query, ends, (NavRequest){0});
    nav_query_destroy(query);
    nav_world_free(&world);
    return path.status == NAV_FOUND ? path.length : -1;
}

TEST(a_grid_path_may_touch_walls_but_not_slip_between_corners) {
    ASSERT_NEAR(length_in("a.map", GRID, (PathQuery){{0, 1}, {5, 1}}), 5, 1e-6);
    ASSERT_NEAR(length_in("a.map", GRID, (PathQuery){{1, 3}, {3, 1}}), 4, 1e-6);
    ASSERT_NEAR(length_in("a.map", GRID, (PathQuery){{1.5F, 1.5F}, {0, 0}}), -1, 0);
    ASSERT_NEAR(length_in("a.map", GRID, (PathQuery){{0, 0}, {6, 0}}), -1, 0);
}

TEST(the_marks_of_a_grid_may_be_in_either_case) {
    const char *grid = GRID_HEADINGS "@#ow@\n.gsGS\n@OtW@\n.....\n";
    ASSERT_NEAR(length_in("a.map", grid, (PathQuery){{0, 1.5F}, {5, 1.5F}}), 5, 1e-6);
    ASSERT_NEAR(length_in("a.map", grid, (PathQuery){{0, 1.5F}, {0, 3.5F}}), -1, 0);
}

TEST(an_end_on_a_double_corner_belongs_to_its_own_cell) {
    ASSERT_NEAR(length_in("a.map", GRID, (PathQuery){{2, 2}, {0, 0}}), -1, 0);
    const char *other_way = GRID_HEADINGS ".....\n..@..\n.@...\n.....\n";
    ASSERT_NEAR(length_in("a.map", other_way, (PathQuery){{2, 2}, {3, 3}}), sqrt(2), 1e-6);
    ASSERT_NEAR(length_in("a.map", other_way, (PathQuery){{2, 2}, {1, 1}}), 4, 1e-6);
}

TEST(a_mesh_is_crossed_only_where_its_file_says) {
    ASSERT_NEAR(length_in("a.mesh", MESH_2, (PathQuery){{4, 0}, {0, 3}}), 5, 1e-6);
    ASSERT_NEAR(length_in("a.mesh", MESH_3, (PathQuery){{1.5F, 0}, {1.5F, 2}}), 2, 1e-6);
    ASSERT_NEAR(length_in("a.mesh", MESH_3, (PathQuery){{0.5F, 0.5F}, {1.5F, 0.5F}}), -1, 0);
    ASSERT_NEAR(length_in("a.mesh", MESH_3, (PathQuery){{0.5F, 0.5F}, {1.5F, 1.5F}}), -1, 0);
}

#define FLOOR                                                                                      \
    "[nav]\nbounds = -10 -10 10 10\n[body ground]\nshape = box\nsize = 30 1 30\nposition = 0 "     \
    "-0.5 0\nstatic = yes\n"

TEST(a_scene_blocks_the_footprints_of_static_bodies_above_its_floor) {
    PathQuery across = {{-5, 0}, {5, 0}};
    ASSERT_NEAR(
        length_in("a.ini", FLOOR "[body loose]\nshape = sphere\nradius = 3\nmass = 1\n", across),
        10, 1e-6);
    // Two tangents to its section at the height of a step, and the arc between them.
    double section = sqrt(3 * 3 - 0.3 * 0.3);
    double round_ball = 2 * sqrt(25 - section * section) + 2 * section * asin(section / 5);
    ASSERT_NEAR(
        length_in("a.ini", FLOOR "[body b]\nshape = sphere\nradius = 3\nstatic = yes\n", across),
        round_ball, 0.005);
    // The same round a pillar, whose prism stands out from it by up to half a percent.
    const char *pillar = FLOOR "[body b]\nshape = cylinder\nradius = 3\nlength = 4\nstatic = yes\n";
    ASSERT_NEAR(length_in("a.ini", pillar, across), 2 * 4 + 2 * 3 * asin(0.6) + 0.01, 0.01);
    // A post 8 m tall, laid on its side along z.
    const char *post =
        FLOOR "[body b]\nshape = box\nsize = 4 8 1\nrotation = 1 0 0 90\nstatic = yes\n";
    ASSERT_NEAR(length_in("a.ini", post, across), 5 + 4 + 5, 1e-3);
    const char *log = FLOOR
        "[body b]\nshape = capsule\nradius = 3\nlength = 4\nrotation = 0 0 1 90\nstatic = yes\n";
    ASSERT_NEAR(length_in("a.ini", log, (PathQuery){{-7, 0}, {7, 0}}), round_ball + 4, 0.005);
}

TEST(hulls_meshes_and_compounds_have_footprints_too) {
    PathQuery across = {{-5, 0}, {5, 0}};
    const char *hull = FLOOR "[body b]\nshape = hull\nfile = wall.obj\nstatic = yes\n";
    const char *mesh = FLOOR "[body b]\nshape = mesh\nfile = wall.obj\nstatic = yes\n";
    // An upright triangle from z = -5 to 5, and a flat one on the floor that reaches out to x = 8.
    test_scratch_file("wall.obj", "v 0 0 -5\nv 0 0 5\nv 0 2 0\nv 8 0 0\nf 1 2 3\nf 1 2 4\n");
    double tip = 5 * (1 - 0.301 / 2); // Beyond it the wall is a step, with 1 mm for rounding.
    ASSERT_NEAR(length_in("a.ini", mesh, across), 2 * hypot(5, tip), 1e-3);
    ASSERT_NEAR(length_in("a.ini", hull, across), -1, 0);
    ASSERT_NEAR(length_in("a.ini", hull, (PathQuery){{-5, 0}, {9, 0}}),
                hypot(5, tip) + hypot(9, tip), 0.01);

    const char *gateposts = FLOOR "[body b]\nshape = compound\nstatic = yes\nposition = 0 1 4\n"
                                  "[part near]\nshape = box\nsize = 4 1 8\nposition = 0 0 -4\n"
                                  "[part far]\nshape = box\nsize = 4 1 1\nposition = 0 0 -9\n";
    ASSERT_NEAR(length_in("a.ini", gateposts, across), 5 + 4 + 5, 1e-4);
}

#define BAR(size, position)                                                                        \
    "[body b]\nshape = box\nstatic = yes\nsize = " size "\nposition = " position "\n"

TEST(the_height_and_the_climb_decide_what_blocks_in_a_scene) {
    PathQuery across = {{-5, 0}, {5, 0}};
    ASSERT_NEAR(length_in("a.ini", FLOOR BAR("1 1 30", "0 3 0"), across), 10, 1e-4);
    ASSERT_NEAR(length_in("a.ini", FLOOR BAR("1 1 30", "0 2.4 0"), across), -1, 0);
    ASSERT_NEAR(length_in("a.ini", FLOOR BAR("1 0.02 30", "0 0.01 0"), across), 10, 1e-4);
    ASSERT_NEAR(length_in("a.ini", FLOOR BAR("1 0.4 30", "0 0.2 0"), across), -1, 0);
    const char *nimble = "[nav]\nbounds = -9 -9 9 9\nclimb = 0.5\n" BAR("1 0.4 30", "0 0.2 0");
    ASSERT_NEAR(length_in("a.ini", nimble, across), 10, 1e-4);
    const char *lamp =
        FLOOR "[body b]\nshape = sphere\nradius = 2\nposition = 0 4.1 0\nstatic = yes\n";
    ASSERT_NEAR(length_in("a.ini", lamp, across), 10, 1e-4);
}

// A pole of radius r that leans 45 degrees toward +x is r sqrt(2) thick along x at any height.
TEST(a_leaning_capsule_blocks_only_where_it_is_below_the_head) {
    const char *pole = FLOOR "[body b]\nshape = capsule\nradius = 0.5\nlength = 100\n"
                             "rotation = 0 0 1 -45\nstatic = yes\n";
    float edge = 2 + sqrtf(0.5F);
    ASSERT_NEAR(length_in("a.ini", pole, (PathQuery){{edge + 0.01F, 0}, {9, 0}}), 8.99 - edge,
                1e-3);
    ASSERT_NEAR(length_in("a.ini", pole, (PathQuery){{edge - 0.01F, 0}, {9, 0}}), -1, 0);
}

TEST(a_malformed_world_names_its_line) {
    const char *const cases[][3] = {
        {"a.map", "", "a.map: the file ends"},
        {"a.map", "type octile\nheigth 4\n", "a.map:2: expected"},
        {"a.map", "height 4 5\n", "a.map:1: the line should end before \"5\""},
        {"a.map", "height 4\nheight 5\n", "a.map:2: the height was already given"},
        {"a.map", "h\xf6he 4\n", "a.map:1: this is not UTF-8"},
        {"a.mesh", "mesh\n3\n3 1\n0 0 7\n", "a.mesh:4: the line should end before \"7\""},
        {"a.map", "height -4\n", "a.map:1: height: -4 is out of range"},
        {"a.map", "height 4000\nwidth 4000\nmap\n", "a.map:3: more cells than the limit"},
        {"a.map", GRID_HEADINGS ".....\n....\n", "a.map:6: the row has 4 cells"},
        {"a.map", GRID_HEADINGS ".....\n", "a.map:5: the map ends after 1 rows"},
        {"a.map", GRID_HEADINGS "..0..\n", "a.map:5: cell 3 has an unknown mark"},
        {"a.map", GRID_HEADINGS ".. ..\n", "a.map:5: cell 3 has an unknown mark"},
        {"a.map", GRID_HEADINGS "..\xb7..\n", "a.map:5: this is not UTF-8"},
        {"a.map", GRID ".....\n", "a.map:9: more rows"},
        {"a.mesh", "mesh\n4\n", "a.mesh:2: version: 4 is out of range"},
        {"a.mesh", "mesh\n3\n3 1\n0 0\n1 nan\n", "a.mesh:5: y"},
        {"a.mesh", "mesh\n3\n3 1\n0 0\n1e9 0\n", "a.mesh:5: x: 1e+09 is out of range"},
        {"a.mesh", "mesh\n3\n8 1\n" CORNERS_3 "1 3 1 2 9 0 0 0\n",
         "a.mesh:12: vertex: 9 is out of range"},
        {"a.mesh", "mesh\n3\n8 1\n" CORNERS_3 "1 3 1 2 5 0 0 2\n",
         "a.mesh:12: neighbour: 2 is out of range"},
        {"a.mesh", "mesh\n3\n8 1\n" CORNERS_3 "1 3 1 2 5 0 0\n", "a.mesh:12: a polygon of 3 sides"},
        {"a.mesh", MESH_2 "3 0 1 2 1 -1 -1\n", "a.mesh:10: more polygons"},
        {"a.mesh", "mesh\n2\n4 3\n0 0\n1 0\n1 1\n0 1\n" WHOLE_SQUARE WHOLE_SQUARE WHOLE_SQUARE,
         "a.mesh:10: the polygons overlap"},
        {"a.ini", "[world]\nrate = 60\n", "a.ini: the scene has no floor"},
        {"a.ini", "[nav]\nbounds = 0 0 9 9\nground = no\n", "a.ini: the scene has no walkable"},
        {"a.ini", "[nav]\nbounds = 0 0 9 9\nclimb = 2\n", "a.ini:3: the climb must be less"},
        {"a.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n", "check its up axis"},
        {"a.obj", "v 0 0 0\nv 0 0 0.1\nv 0.1 0 0\nf 1 2 3\n", "and its scale"},
        {"a.obj", "v 0 0 0\nv 0 0 1e6\nv 1e6 0 0\nf 1 2 3\n", "give its scale"},
        {"a.navmesh", "HOVERNAV", "a.navmesh: it is not a saved navmesh"},
        {"a.pdf", "%PDF-1.4\n", "A world is a .map, a .mesh, a scene"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        NavWorld world;
        Error error;
        ck_assert(!nav_world_load(&world, test_scratch_file(cases[i][0], cases[i][1]), &error));
        ASSERT_CONTAINS(error.message, cases[i][2]);
    }
}

TEST(unknown_headings_do_not_pass_for_a_title) {
    const char *const forms[] = {
        "xb yb xa ya\n1 2 3 4\n",
        "b_x b_y a_x a_y\n1,2,3,4\n",
        "b.x,b.y,a.x,a.y\n1.5,2,3,4,9\n",
        "east2 north2 east1 north1\n1 2 3 4\n",
        "Last X Last Y First X First Y\n1 2 3 4\n",
    };
    PathQueries queries;
    Error error;
    for (int i = 0; i < COUNT_OF(forms); i++) {
        ck_assert(!path_queries_load(&queries, test_scratch_file("q.txt", forms[i]), &error));
        ASSERT_CONTAINS(error.message, "q.txt:1: ");
        ASSERT_CONTAINS(error.message, "put # before");
    }
    const char *titled = test_scratch_file("q.txt", "Trips across my maze\n1 2 3 4\n");
    ck_assert(path_queries_load(&queries, titled, &error));
    ASSERT_NEAR(queries.items[0].goal.y, 4, 0);
    ARRAY_FREE(&queries);
}

TEST(queries_are_read_however_they_were_saved) {
    const char *const forms[] = {
        "1.5 2 3 4\n",
        "1.5 2 3 4 5.5 6\n",
        "x1 y1 x2 y2\n1.5 2 3 4\n",
        "x2 y2 x1 y1\n3 4 1.5 2\n",
        "start_x\tstart_y\tgoal_x\tgoal_y\tcost\r\n1.5\t2\t3\t4\t9\r\n",
        ",sx,sy,gx,gy\n1,1.5,2,3,4\n",
        "GX;GY;SX;SY\n3;4;1,5;2\n",
        "version 1\n0\tmy maps/a.map\t9\t9\t1.5\t2\t3\t4\t2.5\n\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        PathQueries queries;
        Error error;
        ASSERT_THAT(path_queries_load(&queries, test_scratch_file("q.txt", forms[i]), &error), "%s",
                    error.message);
        ck_assert_int_eq(queries.count, 1);
        PathQuery got = queries.items[0];
        ck_assert(got.start.x == 1.5F && got.start.y == 2 && got.goal.x == 3 && got.goal.y == 4);
        ARRAY_FREE(&queries);
    }
}

TEST(grid_cells_with_a_cost_need_no_headings) {
    PathQueries queries;
    Error error;
    const char *path = test_scratch_file("q.txt", "7 1 8 2 1.41\n3 5 3 7 2\n");
    ASSERT_THAT(path_queries_load(&queries, path, &error), "%s", error.message);
    ck_assert(queries.count == 2 && queries.items[1].start.x == 3 && queries.items[1].goal.y == 7);
    ARRAY_FREE(&queries);
}

TEST(a_malformed_query_names_its_line) {
    const char *const cases[][2] = {
        {"1 2 3 4\n1 2 3\n", "q.txt:2:"},
        {"1 2 3\n1 2 3 4\n", "q.txt:1:"},
        {"1 2 east 4\n1 2 3 4\n", "q.txt:1:"},
        {"1 2 3 4\n1 nan 3 4\n", "q.txt:2:"},
        {"1 2 3 1e30\n", "q.txt:1:"},
        {"sx sy gx gy\n", "q.txt: it holds no query"},
        {"1,3.5,0.5,3.5,7.5\n", "q.txt:1: the first column could be row numbers or sx"},
        {"0 1 2 3 4\n1 5 6 7 8\n", "q.txt:1: the first column could be row numbers"},
        {"7 1 2 3 4\n3 5 6 7 8\n", "q.txt:1: the first column could be row numbers"},
        {"version 1\n0 a.map 9 9 1 2 3 4 2.5 7\n", "q.txt:2: the row has 10 values"},
        {"sx,sy,gx,gy,radius_m\n1,2,3,4,2\n", "q.txt:1: the column \"radius_m\" is not read"},
        {"version 2\n", "q.txt:1: version 2"},
        {"version 1\n0 a.map 9 9 1 2 3 4\n", "q.txt:2: the row has 8 values"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        PathQueries queries;
        Error error;
        ASSERT_THAT(!path_queries_load(&queries, test_scratch_file("q.txt", cases[i][0]), &error),
                    "accepted: %s", cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}
