/// Makes, stores and finds tokens.
#include "debug/mcp/token.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "io/files.h"
#include "io/loop.h"

#include <SDL3/SDL_stdinc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RANDOM_BYTES = 16,
    ONLY_THE_USER = 0600,
};

static tecs_result take(tecs_token *token, const char *text, const char *source)
{
    size_t length = 0;
    while (SDL_isgraph((unsigned char)text[length])) {
        length++;
    }
    if (length == 0 || length > TECS_MCP_MAX_TOKEN || text[length] != '\0') {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s must hold 1 to %d ASCII characters and no space",
            source, TECS_MCP_MAX_TOKEN);
    }
    *token = (tecs_token){0};
    memcpy(token->text, text, length);
    return TECS_OK;
}

tecs_result tecs_token_from_environment(tecs_token *token)
{
    const char *text = getenv("TECS_MCP_TOKEN");
    return text != NULL && text[0] != '\0'
        ? take(token, text, "TECS_MCP_TOKEN")
        : tecs_fail(TECS_ERR_NOT_FOUND, "TECS_MCP_TOKEN is not set");
}

/// It follows HOME alone, since clients start `tecs mcp` without the XDG variables.
static tecs_result find_file(tecs_path *file, uint16_t port)
{
    size_t size = sizeof file->text;
    int status = uv_os_homedir(file->text, &size);
    if (status != 0) {
        return tecs_fail_uv(status, "find the home directory");
    }
    char name[sizeof ".cache/tecs/mcp-65535.token"];
    (void)snprintf(name, sizeof name, ".cache/tecs/mcp-%u.token", (unsigned)port);
    return tecs_path_join(file, file->text, name);
}

tecs_result tecs_token_from_file(tecs_token *token, uint16_t port)
{
    tecs_path file;
    tecs_file_contents contents;
    TECS_TRY(find_file(&file, port));
    TECS_TRY(tecs_file_read(file.text, TECS_MCP_MAX_TOKEN, &contents));
    tecs_result result = take(token, contents.bytes, file.text);
    tecs_free(contents.bytes);
    return result;
}

/// It is made afresh, so that it never has an older file's permissions.
static tecs_result write_private(const char *path, char *text)
{
    uv_fs_t request;
    (void)remove(path);
    int file = uv_fs_open(
        NULL, &request, path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL, ONLY_THE_USER, NULL);
    uv_fs_req_cleanup(&request);
    int status = file;
    if (file >= 0) {
        uv_buf_t bytes = uv_buf_init(text, (unsigned)strlen(text));
        status = uv_fs_write(NULL, &request, file, &bytes, 1, 0, NULL);
        uv_fs_req_cleanup(&request);
        (void)uv_fs_close(NULL, &request, file, NULL);
        uv_fs_req_cleanup(&request);
    }
    return status >= 0 ? TECS_OK
                       : tecs_fail(TECS_ERR_IO, "cannot write '%s': %s", path, uv_strerror(status));
}

static tecs_result store(tecs_token *token, uint16_t port)
{
    tecs_path file;
    TECS_TRY(find_file(&file, port));
    tecs_path folder = file;
    (void)tecs_path_to_parent(&folder);
    TECS_TRY(tecs_make_directories(folder.text));
    TECS_TRY(write_private(file.text, token->text));
    token->file = file;
    return TECS_OK;
}

tecs_result tecs_token_issue(tecs_token *token, uint16_t port)
{
    tecs_result result = tecs_token_from_environment(token);
    if (result != TECS_ERR_NOT_FOUND) {
        return result;
    }
    uint8_t bytes[RANDOM_BYTES];
    int status = uv_random(NULL, NULL, bytes, sizeof bytes, 0, NULL);
    if (status != 0) {
        return tecs_fail_uv(status, "make a random token");
    }
    *token = (tecs_token){0};
    for (size_t i = 0; i < sizeof bytes; i++) {
        (void)snprintf(token->text + 2 * i, sizeof "ff", "%02x", bytes[i]);
    }
    result = store(token, port);
    return result == TECS_OK
        ? TECS_OK
        : tecs_fail(result, "%s; set TECS_MCP_TOKEN to do without the file", tecs_last_error());
}

void tecs_token_withdraw_file(tecs_token *token)
{
    if (token->file.text[0] != '\0') {
        (void)remove(token->file.text);
    }
    token->file.text[0] = '\0';
}

bool tecs_token_matches(const tecs_token *token, const char *offered)
{
    size_t length = strlen(token->text);
    if (offered == NULL || strlen(offered) != length) {
        return false;
    }
    unsigned difference = 0;
    for (size_t i = 0; i < length; i++) {
        difference |= (unsigned)(token->text[i] ^ offered[i]);
    }
    return difference == 0;
}
