/// Reads settings from JSON, and writes a score as JSON.
#include "tecs/data.h"

#include <stdio.h>
#include <string.h>

static tecs_result write_score(tecs_json *score, const tecs_json *settings, tecs_buffer *text)
{
    // A member that is missing, or of another kind, gives the fallback.
    const char *player = tecs_json_string(tecs_json_get(settings, "player"), "nobody");
    double bonus = tecs_json_number(tecs_json_get(tecs_json_get(settings, "rules"), "bonus"), 1);

    TECS_TRY(tecs_json_set(score, "player", tecs_json_new_string(player, strlen(player))));
    TECS_TRY(tecs_json_set(score, "points", tecs_json_new_number(100 * bonus)));
    return tecs_json_write(score, 0, text);
}

int main(void)
{
    const char *source = "{\"player\": \"Ada\", \"rules\": {\"bonus\": 1.5}}";
    tecs_json *settings = tecs_json_parse(source, strlen(source), "settings.json");
    tecs_json *score = tecs_json_new_object();
    tecs_buffer text = {0};

    bool written = settings != NULL && write_score(score, settings, &text) == TECS_OK;
    puts(written ? (const char *)text.bytes : tecs_last_error());

    tecs_buffer_free(&text);
    tecs_json_free(score);
    tecs_json_free(settings);
    return written ? 0 : 1;
}
