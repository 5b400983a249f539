// Shaders' errors, and the limits of the GL context.
#include "render/gl.h"
#include "render/shader.h"
#include "support/test.h"

#define VERSION "#version 330 core\n"

// Loads a fragment shader from the scratch folder, which must fail, and returns why.
static Error failure_of(const char *fragment) {
    Error error;
    Offscreen *offscreen = offscreen_create(1, 1, &error);
    ck_assert_ptr_nonnull(offscreen);
    test_scratch_file("good.vert", VERSION "void main() { gl_Position = vec4(0.0); }\n");
    ShaderFiles files = {test_scratch_path(""), "good.vert", fragment, "#define A\n#define B\n"};
    ck_assert_uint_eq(shader_load(files, &error), 0);
    offscreen_destroy(offscreen);
    return error;
}

TEST(a_mistake_after_an_include_is_blamed_on_its_own_line) {
    test_scratch_file("part.glsl", "float one;\nfloat two;\nfloat three;\n");
    test_scratch_file("bad.frag",
                      VERSION "#include \"part.glsl\"\n\nvoid main() { missing = 1; }\n");
    Error error = failure_of("bad.frag");
    ASSERT_CONTAINS(error.message, "bad.frag:4: ");
    ASSERT_CONTAINS(error.message, "missing");
}

TEST(a_mistake_in_an_include_is_blamed_on_that_file) {
    test_scratch_file("part.glsl", "float one;\nfloat two = missing;\n");
    test_scratch_file("bad.frag", VERSION "\n\n#include \"part.glsl\"\nvoid main() {}\n");
    Error error = failure_of("bad.frag");
    ASSERT_CONTAINS(error.message, "part.glsl:2: ");
}

TEST(a_missing_shader_is_named) {
    Error error = failure_of("absent.frag");
    ASSERT_CONTAINS(error.message, "absent.frag: cannot read the shader");
}

TEST(a_shader_that_includes_itself_is_refused) {
    test_scratch_file("loop.frag", "#include \"loop.frag\"\n");
    Error error = failure_of("loop.frag");
    ASSERT_CONTAINS(error.message, "at most 8 files");
}

TEST(a_shader_that_does_not_link_names_both_files) {
    test_scratch_file("empty.frag", VERSION "float no_main;\n");
    Error error = failure_of("empty.frag");
    ASSERT_CONTAINS(error.message, "empty.frag: the shader does not link with good.vert");
}

TEST(a_picture_that_is_too_large_is_refused) {
    Error error;
    ck_assert_ptr_null(offscreen_create(MAX_PICTURE_SIDE + 1, 1, &error));
    ASSERT_CONTAINS(error.message, "from 1 to 8192");
}

TEST(software_gets_the_low_quality_and_a_graphics_card_the_high) {
    ck_assert_int_eq(gl_quality_for_renderer("llvmpipe (LLVM 15.0.6, 256 bits)"), QUALITY_LOW);
    ck_assert_int_eq(gl_quality_for_renderer("Mesa Intel(R) UHD Graphics 620"), QUALITY_HIGH);
}
