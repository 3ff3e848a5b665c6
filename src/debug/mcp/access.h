/// Decides from its headers alone whether a request is served.
#ifndef TECS_DEBUG_MCP_ACCESS_H
#define TECS_DEBUG_MCP_ACCESS_H

#include "debug/mcp/token.h"

#include <microhttpd.h>

typedef struct tecs_refusal {
    unsigned status; ///< 0 if there is none.
    const char *text;
    const char *header; ///< One that the status calls for, or null.
    const char *value;
} tecs_refusal;

extern const tecs_refusal tecs_refusal_too_large;

tecs_refusal tecs_access_check(struct MHD_Connection *connection, const char *path,
    const char *method, const tecs_token *token);

/// Null if it is absent.
static inline const char *tecs_request_header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

#endif
