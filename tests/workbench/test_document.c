#include "base/random.h"
#include "support/test.h"
#include "workbench/document.h"

static Document document_of(const char *text) {
    return document_from_bytes(text, strlen(text));
}

static void assert_holds(Document *document, const char *expected) {
    ByteArray bytes = document_bytes(document);
    ARRAY_PUSH(&bytes, 0);
    ck_assert_str_eq((char *)bytes.items, expected);
    ARRAY_FREE(&bytes);
    document_free(document);
}

TEST(any_text_comes_back_from_a_document_byte_for_byte) {
    const char *const pieces[] = {"\xef\xbb\xbf", "\r",     "\n", "\r\n", " ",
                                  "a = 1",        "# \xe9", "[b]"};
    Random random = random_seeded(13);
    for (int trial = 0; trial < 500; trial++) {
        char text[128] = "";
        for (int i = 0; i < trial % 12; i++) {
            size_t used = strlen(text);
            snprintf(text + used, sizeof text - used, "%s",
                     pieces[random_below(&random, COUNT_OF(pieces))]);
        }
        Document document = document_of(text);
        document_commit(&document);
        assert_holds(&document, text);
    }
}

TEST(a_new_value_keeps_its_key_spacing_and_comment) {
    Document document = document_of("\xef\xbb\xbf[a]\r\n\tRadius=0.3   ; calipers\r\n"
                                    "name : \"x ; y\" # why\r\nempty = ; none\r\nc = #ff0000");
    document_set_value(&document, 2, "0.5");
    document_set_value(&document, 3, "a # b");
    document_set_value(&document, 4, "1");
    document_set_value(&document, 5, "#00ff00");
    assert_holds(&document, "\xef\xbb\xbf[a]\r\n\tRadius=0.5   ; calipers\r\n"
                            "name : \"a # b\" # why\r\nempty =1 ; none\r\nc = #00ff00");
}

TEST(keys_and_sections_come_and_go_while_comments_stay) {
    Document document = document_of("[a] ; first\r\nx = 1\r\n# note\r\n[b]\r\n  y = 2 ; why\r\n"
                                    "  z = 3");
    Ini ini;
    Error error;
    ck_assert(document_parse(&document, "test", &ini, &error));
    document_remove_section(&document, &ini.sections.items[0]);
    document_set_key(&document, &ini.sections.items[1], "Y", NULL);
    document_set_key(&document, &ini.sections.items[1], "w", "4");
    document_insert(&document, document_line_count(&document), "\n[c]\nv = 5\n");
    document_insert(&document, 0, "# top");
    assert_holds(&document, "# top\r\n; first\r\n# note\r\n[b]\r\n  ; why\r\n  z = 3\r\n"
                            "  w = 4\r\n\r\n[c]\r\nv = 5\r\n");
    ini_free(&ini);
}

TEST(a_document_notices_a_change_on_disk_of_the_same_size) {
    const char *path = test_scratch_file("a.ini", "[a]\nx = 1\n");
    Document document;
    Error error;
    ck_assert(document_load(&document, path, &error));
    ck_assert(!document_differs_from_file(&document, path));
    test_scratch_file("a.ini", "[a]\nx = 2\n");
    ck_assert(document_differs_from_file(&document, path));
    ck_assert(document_save(&document, path, &error));
    ck_assert(!document_differs_from_file(&document, path));
    document_free(&document);
}
