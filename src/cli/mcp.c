/// `tecs mcp`: an MCP server on standard input and output, in front of a running game.
#include "app/flags.h"
#include "cli/commands.h"
#include "debug/mcp/bridge.h"
#include "tecs/io/wait.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIMAL = 10
};

static const char usage[] =
    "usage: tecs mcp\n\n"
    "Speaks MCP on standard input and output, and passes tool calls to a game that was started\n"
    "with --mcp-port. It tries three ports of this machine, from TECS_MCP_PORT or else 7100.\n";

static tecs_result find_first_port(uint16_t *port)
{
    const char *text = getenv("TECS_MCP_PORT");
    if (text == NULL || text[0] == '\0') {
        *port = TECS_MCP_DEFAULT_PORT;
        return TECS_OK;
    }
    unsigned long number =
        text[strspn(text, "0123456789")] == '\0' ? strtoul(text, NULL, DECIMAL) : 0;
    *port = (uint16_t)number;
    return number >= 1 && number <= UINT16_MAX
        ? TECS_OK
        : tecs_fail(TECS_ERR_ARGUMENT, "TECS_MCP_PORT must be from 1 to 65535, not '%s'", text);
}

/// Cuts a line that is over the limit, which then fails to parse.
static tecs_result read_line(tecs_buffer *line)
{
    line->size = 0;
    for (int next; (next = getchar()) != EOF && next != '\n';) {
        char letter = (char)next;
        bool is_kept = line->size < TECS_MCP_MAX_REQUEST && letter != '\r';
        TECS_TRY(is_kept ? tecs_buffer_append(line, &letter, 1) : TECS_OK);
    }
    return TECS_OK;
}

static tecs_result relay(tecs_bridge *bridge, tecs_buffer *line, tecs_buffer *replies)
{
    while (!feof(stdin) && !ferror(stdin)) {
        TECS_TRY(read_line(line));
        replies->size = 0;
        if (line->size > 0) {
            TECS_TRY(tecs_bridge_pass(bridge, (const char *)line->bytes, line->size, replies));
        }
        if (replies->size > 0 &&
            (fwrite(replies->bytes, replies->size, 1, stdout) != 1 || fflush(stdout) != 0)) {
            return tecs_fail(TECS_ERR_IO, "cannot write to standard output");
        }
    }
    return TECS_OK;
}

int tecs_command_mcp(char *const *words)
{
    if (words[0] != NULL && tecs_is_help_flag(words[0])) {
        (void)fputs(usage, stdout);
        return TECS_EXIT_SUCCESS;
    }
    tecs_bridge bridge = {0};
    tecs_result result = words[0] != NULL
        ? tecs_fail(TECS_ERR_ARGUMENT, "it takes no arguments, but got '%s'", words[0])
        : find_first_port(&bridge.first_port);
    if (result != TECS_OK) {
        return tecs_report_misuse("tecs mcp");
    }
    tecs_buffer line = {0};
    tecs_buffer replies = {0};
    result = relay(&bridge, &line, &replies);
    if (result != TECS_OK) {
        (void)fprintf(stderr, "tecs mcp: %s\n", tecs_last_error());
    }
    tecs_buffer_free(&line);
    tecs_buffer_free(&replies);
    tecs_io_shutdown();
    return result == TECS_OK ? TECS_EXIT_SUCCESS : TECS_EXIT_FAILURE;
}
