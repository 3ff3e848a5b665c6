/// Fills in results, keeping the first failure.
#include "debug/mcp/results.h"

#include <math.h>
#include <string.h>

tecs_json *tecs_json_duplicate(const tecs_json *value)
{
    tecs_buffer text = {0};
    tecs_json *copy = tecs_json_write(value, 0, &text) == TECS_OK
        ? tecs_json_parse((const char *)text.bytes, text.size, NULL)
        : NULL;
    tecs_buffer_free(&text);
    return copy;
}

static tecs_result mend(const char *bytes, size_t size, tecs_buffer *mended)
{
    static const char replacement[] = "\xEF\xBF\xBD";

    for (size_t done = 0; done < size;) {
        size_t valid = tecs_utf8_valid_length(bytes + done, size - done);
        TECS_TRY(tecs_buffer_append(mended, bytes + done, valid));
        done += valid;
        if (done < size) {
            TECS_TRY(tecs_buffer_append(mended, replacement, sizeof replacement - 1));
            done++;
        }
    }
    return TECS_OK;
}

/// As `tecs_json_new_string`, with U+FFFD for each byte that is not UTF-8.
static tecs_json *new_text(const char *bytes, size_t size)
{
    if (tecs_utf8_valid_length(bytes, size) == size) {
        return tecs_json_new_string(bytes, size);
    }
    tecs_buffer mended = {0};
    tecs_json *text = mend(bytes, size, &mended) == TECS_OK
        ? tecs_json_new_string((const char *)mended.bytes, mended.size)
        : NULL;
    tecs_buffer_free(&mended);
    return text;
}

tecs_json *tecs_mcp_put(tecs_mcp_call *call, tecs_json *parent, const char *key, tecs_json *value)
{
    if (call == NULL || call->failure != TECS_OK) {
        tecs_json_free(value);
        return NULL;
    }
    call->failure =
        key != NULL ? tecs_json_set(parent, key, value) : tecs_json_append(parent, value);
    return call->failure == TECS_OK ? value : NULL;
}

tecs_json *tecs_mcp_put_object(tecs_mcp_call *call, tecs_json *parent, const char *key)
{
    return tecs_mcp_put(call, parent, key, tecs_json_new_object());
}

tecs_json *tecs_mcp_put_array(tecs_mcp_call *call, tecs_json *parent, const char *key)
{
    return tecs_mcp_put(call, parent, key, tecs_json_new_array());
}

void tecs_mcp_put_boolean(tecs_mcp_call *call, tecs_json *parent, const char *key, bool value)
{
    tecs_mcp_put(call, parent, key, tecs_json_new_boolean(value));
}

void tecs_mcp_put_number(tecs_mcp_call *call, tecs_json *parent, const char *key, double value)
{
    if (isnan(value)) {
        tecs_mcp_put_string(call, parent, key, "NaN");
    } else if (isinf(value)) {
        tecs_mcp_put_string(call, parent, key, value > 0 ? "Infinity" : "-Infinity");
    } else {
        tecs_mcp_put(call, parent, key, tecs_json_new_number(value));
    }
}

void tecs_mcp_put_string(tecs_mcp_call *call, tecs_json *parent, const char *key, const char *text)
{
    tecs_mcp_put(
        call, parent, key, text != NULL ? new_text(text, strlen(text)) : tecs_json_new_null());
}

void tecs_mcp_put_names(
    tecs_mcp_call *call, tecs_json *parent, const char *key, const char *const *names)
{
    tecs_json *list = tecs_mcp_put_array(call, parent, key);
    for (; *names != NULL; names++) {
        tecs_mcp_put_string(call, list, NULL, *names);
    }
}
