/// JSON and base64 from C. What Lua shares with it is tested there.
#include "base/scratch.h"
#include "tecs/data.h"

#include <math.h>
#include <string.h>

static tecs_json *parse(const char *text)
{
    return tecs_json_parse(text, strlen(text), "test.json");
}

static void look_ups_chain_through_what_is_missing(void **state)
{
    (void)state;
    tecs_json *root = parse("{\"ship\": {\"speed\": 2.5, \"tags\": [\"fast\", true, null]}}");
    const tecs_json *ship = tecs_json_get(root, "ship");
    const tecs_json *tags = tecs_json_get(ship, "tags");
    assert_true(tecs_json_number(tecs_json_get(ship, "speed"), 0) == 2.5);
    assert_int_equal(tecs_json_length(tags), 3);
    assert_string_equal(tecs_json_string(tecs_json_at(tags, 0), ""), "fast");
    assert_true(tecs_json_boolean(tecs_json_at(tags, 1), false));
    assert_int_equal(tecs_json_kind_of(tecs_json_at(tags, 2)), TECS_JSON_NULL);
    assert_int_equal(tecs_json_kind_of(tecs_json_at(tags, 3)), TECS_JSON_ABSENT);
    assert_true(tecs_json_number(tecs_json_get(tecs_json_get(root, "boat"), "speed"), 7) == 7);
    assert_string_equal(tecs_json_string(ship, "none"), "none");
    const char *key = NULL;
    assert_null(tecs_json_next(tags, &key));
    tecs_json_free(root);

    assert_null(parse("[1,"));
    assert_int_equal(tecs_last_result(), TECS_ERR_FORMAT);
    assert_contains(tecs_last_error(), "'test.json': line 1");
}

static void members_are_written_in_the_order_they_were_set(void **state)
{
    (void)state;
    tecs_json *root = tecs_json_new_object();
    tecs_json *list = tecs_json_new_array();
    assert_int_equal(tecs_json_append(list, tecs_json_new_number(0.25)), TECS_OK);
    assert_int_equal(tecs_json_set(root, "z", list), TECS_OK);
    assert_int_equal(tecs_json_set(root, "a", tecs_json_new_string("b", 1)), TECS_OK);

    assert_int_equal(tecs_json_set(root, "n", tecs_json_new_number(NAN)), TECS_ERR_ARGUMENT);
    assert_contains(tecs_last_error(), "NaN");
    assert_int_equal(tecs_json_append(root, tecs_json_new_array()), TECS_ERR_ARGUMENT);
    assert_int_equal(tecs_json_set(root, NULL, tecs_json_new_array()), TECS_ERR_ARGUMENT);
    assert_int_equal(tecs_json_set(root, "self", root), TECS_ERR_ARGUMENT);

    tecs_buffer text = {0};
    assert_int_equal(tecs_json_write(root, 0, &text), TECS_OK);
    assert_string_equal((const char *)text.bytes, "{\"z\":[0.25],\"a\":\"b\"}");
    assert_int_equal(text.size, strlen((const char *)text.bytes));
    tecs_buffer_free(&text);
    tecs_json_free(root);
}

static void a_failure_leaves_the_output_as_it_was(void **state)
{
    (void)state;
    tecs_json *deep = tecs_json_new_array();
    for (int depth = 0; depth < TECS_MAX_JSON_DEPTH; depth++) {
        tecs_json *outer = tecs_json_new_array();
        assert_int_equal(tecs_json_append(outer, deep), TECS_OK);
        deep = outer;
    }
    tecs_buffer output = {0};
    assert_int_equal(tecs_base64_decode("aGk=", 4, &output), TECS_OK);
    assert_int_equal(tecs_json_write(deep, 0, &output), TECS_ERR_LIMIT);
    assert_int_equal(tecs_base64_decode("aGkh*", 5, &output), TECS_ERR_FORMAT);
    assert_int_equal(
        tecs_base64_encode("", TECS_MAX_BASE64_SIZE + 1, TECS_BASE64_URL, &output), TECS_ERR_LIMIT);
    assert_int_equal(tecs_base64_decode("", TECS_MAX_BASE64_SIZE * 2, &output), TECS_ERR_LIMIT);
    assert_int_equal(output.size, 2);
    assert_memory_equal(output.bytes, "hi", 2);
    tecs_buffer_free(&output);
    tecs_json_free(deep);
}

static void base64_refuses_to_append_to_its_own_input(void **state)
{
    (void)state;
    tecs_buffer text = {0};
    assert_int_equal(tecs_buffer_append(&text, "aGk=", 4), TECS_OK);
    assert_int_equal(
        tecs_base64_encode(text.bytes, text.size, TECS_BASE64_URL, &text), TECS_ERR_ARGUMENT);
    assert_int_equal(tecs_base64_decode((char *)text.bytes, text.size, &text), TECS_ERR_ARGUMENT);
    assert_int_equal(text.size, 4);
    tecs_buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(look_ups_chain_through_what_is_missing),
        cmocka_unit_test(members_are_written_in_the_order_they_were_set),
        cmocka_unit_test(a_failure_leaves_the_output_as_it_was),
        cmocka_unit_test(base64_refuses_to_append_to_its_own_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
