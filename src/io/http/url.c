/// Parses and checks the URLs of requests and of redirects.
#include "io/http/http.h"

#include <string.h>
#include <strings.h>

static bool is_web_scheme(const char *scheme)
{
    return strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0;
}

static CURLUcode split(tecs_url *url)
{
    const struct {
        CURLUPart part;
        char **text;
        unsigned flags;
    } wanted[] = {
        {CURLUPART_URL, &url->text, 0},
        {CURLUPART_HOST, &url->host, 0},
        {CURLUPART_PORT, &url->port, CURLU_DEFAULT_PORT},
        {CURLUPART_PATH, &url->path, 0},
    };
    CURLUcode code = CURLUE_OK;
    for (size_t i = 0; i < TECS_COUNT_OF(wanted) && code == CURLUE_OK; i++) {
        code = curl_url_get(url->parts, wanted[i].part, wanted[i].text, wanted[i].flags);
    }
    if (code == CURLUE_OK && url->host[0] == '[') {
        size_t length = strcspn(url->host + 1, "]");
        memmove(url->host, url->host + 1, length);
        url->host[length] = '\0';
    }
    return code;
}

tecs_result tecs_url_parse(tecs_url *url, const tecs_url *base, const char *text)
{
    // Servers leave spaces in their redirects. A game can be told to escape its own.
    unsigned flags = base != NULL ? CURLU_ALLOW_SPACE | CURLU_URLENCODE : 0;
    url->parts = base != NULL ? curl_url_dup(base->parts) : curl_url();
    CURLUcode code = url->parts == NULL
        ? CURLUE_OUT_OF_MEMORY
        : curl_url_set(url->parts, CURLUPART_URL, text, flags | CURLU_NON_SUPPORT_SCHEME);
    if (code == CURLUE_OK) {
        code = curl_url_get(url->parts, CURLUPART_SCHEME, &url->scheme, 0);
    }
    bool lacks_scheme = base == NULL && strstr(text, "://") == NULL;
    if (lacks_scheme || (code == CURLUE_OK && !is_web_scheme(url->scheme))) {
        return tecs_fail(TECS_ERR_ARGUMENT, "'%.200s' is not an http or https URL", text);
    }
    if (code == CURLUE_OK) {
        code = split(url);
    }
    if (code != CURLUE_OK) {
        return tecs_fail(code == CURLUE_OUT_OF_MEMORY ? TECS_ERR_MEMORY : TECS_ERR_ARGUMENT,
            "'%.200s' is not a valid URL: %s", text, curl_url_strerror(code));
    }
    return TECS_OK;
}

void tecs_url_free(tecs_url *url)
{
    curl_free(url->text);
    curl_free(url->scheme);
    curl_free(url->host);
    curl_free(url->port);
    curl_free(url->path);
    curl_url_cleanup(url->parts);
    *url = (tecs_url){0};
}

bool tecs_url_same_origin(const tecs_url *first, const tecs_url *second)
{
    return strcmp(first->scheme, second->scheme) == 0 &&
        strcasecmp(first->host, second->host) == 0 && strcmp(first->port, second->port) == 0;
}
