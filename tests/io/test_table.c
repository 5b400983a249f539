#include "io/table.h"
#include "support/test.h"

typedef struct Post {
    double x, y;
    float height;
    char name[16];
} Post;

static const Field FIELDS[] = {
    {"x_m", FIELD_DOUBLE, MEMBER(Post, x), .aliases = "x"},
    {"y_m", FIELD_DOUBLE, MEMBER(Post, y), .aliases = "y"},
    {"height_m", FIELD_FLOAT, MEMBER(Post, height), .low = 0, .high = 10},
    {"name", FIELD_TEXT, MEMBER(Post, name), .optional = true},
};
static const TableFormat FORMAT = {FIELDS, COUNT_OF(FIELDS), sizeof(Post), .max_rows = 3,
                                   .drop_repeated_rows = true};

static bool read_posts(Table *table, const char *contents, Error *error) {
    Text text;
    ck_assert(text_from_bytes(&text, "posts.csv", contents, strlen(contents), error));
    bool is_read = table_read(table, &text, &FORMAT, error);
    text_free(&text);
    return is_read;
}

TEST(every_way_of_saving_a_table_gives_the_same_rows) {
    static const char *const forms[] = {
        "x_m,y_m,height_m\n1.5,-2,3.125\n4,5,6\n",
        "\ufeff# x_m,y_m,height_m\r\n1.5,-2,3.125\r\n4,5,6",
        "1.5,-2,3.125\r4,5,6\r",
        "X (m);Y (m);Height (m)\n1,5;-2;3,125\n4;5;6\n;;\n",
        "\"x\",\"y\",\"height_m\"\n\"1,5\",\"-2\",\"3,125\"\n4,5,6\n",
        "height_m\ty\tx\n3.125\t\u22122\t1.5\n6\t5\t4\n",
        "# x and y are in metres\n  1,5   -2  3,125\n\t4 5 6\n",
        "Posts of 2024,,\n,,\nx,y,height_m,notes\n1.5, -2, 3.125, \"tall, red\"\n\n4,5,6\n",
        "Posts\n; by the gate\n1.5,-2,3.125 # tall\n1.5,-2,3.125\n4,5,6 ; short\n",
        ",x,y,height_m\n0,1.5,-2,3.125\n,x,y,height_m\n1,4,5,6\n",
        "Caf\xe9\nx,y,height_m,notes\n1.5,-2,3.125,\xe9t\xe9\n4,5,6 # \xb0\n",
        "#;x;y;height_m\n1;1.5;-2;3.125\n2;4;5;6\n",
        "1.5\t-2\t3.125\n4 5 6\n",
        "sep=;\n;x;y;height_m\n;1.5;-2;3.125\n;4;5;6\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        Table table;
        Error error;
        ASSERT_THAT(read_posts(&table, forms[i], &error), "form %d: %s", i, error.message);
        const Post *posts = table.rows;
        ASSERT_THAT(table.count == 2 && posts[0].x == 1.5 && posts[0].y == -2 &&
                        posts[0].height == 3.125F && posts[1].x == 4 && posts[1].height == 6,
                    "form %d was misread", i);
        table_free(&table);
    }
}

TEST(a_wrong_or_ambiguous_table_is_refused_with_its_line_and_cause) {
    static const char *const faults[][2] = {
        {"x,y,hieght_m\n1,2,3\n", ":1: unknown column \"hieght_m\"; did you mean \"height_m\"?"},
        {"north,east,up\n1,2,3\n", ":1: unknown column \"north\""},
        {"x,y\n1,2\n", ":1: the column \"height_m\" is missing"},
        {"x,y,x_m\n1,2,3\n", ":1: there are two columns"},
        {"1,north,3\n1,2,3\n", ":1: y_m: \"north\" is not a finite number"},
        {"1,2,3\n#DIV/0!,2,3\n", ":2: x_m: \"#DIV/0!\" is not"},
        {"1,2,3\n1,2\n", ":2: the row has no height_m"},
        {"1;2;3\n;2;3\n", ":2: the row has no x_m"},
        {"1,2,3\n1,2,11\n", ":2: height_m: 11 is out of range"},
        {"x,y,height_m\n1,5,2,3\n", ":2: cell 4"},
        {"1,234;2;3\n", ":1: x_m: the comma in \"1,234\""},
        {"0,5;2;3\n1.234;2;3\n", ":2: among decimal commas"},
        {"1,2,3\n1,2,3,\"open\n", ":2: a double quote"},
        {"1,2,3\n1,2,3,\xd2\xf0\n", ":2: this is not UTF-8 text"},
        {"x,y,height_m\xb2\n1,2,3\n", ":1: this is not UTF-8 text"},
        {"1,7,8,9\n2,4,5,6\n", ":1: the first column could be row numbers or x_m"},
        {"1m 2m 3m\n4 5 6\n", ":1: this looks like a row"},
        {"\"1,2,3\n4,5,6\n", ":1: this looks like a row"},
        {"# y,east,up\n1,2,3\n", ":1: unknown column \"east\""},
        {"y east up\n1 2 3\n", ":1: unknown column \"east\""},
        {"x\ty\theight_m\n1\t2\t3\t#N/A\n", ":2: cell 4"},
        {"1,1,1\n2,2,2\n3,3,3\n4,4,4\n", ":4: more rows than the limit of 3"},
    };
    for (int i = 0; i < COUNT_OF(faults); i++) {
        Table table;
        Error error;
        ASSERT_THAT(!read_posts(&table, faults[i][0], &error), "fault %d passed", i);
        ASSERT_CONTAINS(error.message, faults[i][1]);
    }
}

TEST(names_stay_text_in_a_spreadsheet_and_read_back) {
    const Post posts[] = {{0.1, 1e-9, 1, "=1+2"}, {1, 2, 3, "a \"b\", # c"}, {4, 5, 6, "'été"}};
    char contents[256] = "";
    FILE *file = fmemopen(contents, sizeof contents, "w");
    table_write(file, &FORMAT, posts, COUNT_OF(posts));
    fclose(file);
    ASSERT_CONTAINS(contents, "0.1,1e-09,1,'=1+2\n");

    Table table;
    Error error;
    ck_assert(read_posts(&table, contents, &error));
    for (int i = 0; i < COUNT_OF(posts); i++) {
        ck_assert_str_eq(((const Post *)table.rows)[i].name, posts[i].name);
    }
    table_free(&table);
}
