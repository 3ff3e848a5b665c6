/// The clipboard and message boxes. Call these from the main thread.
#ifndef TECS_PLATFORM_DESKTOP_H
#define TECS_PLATFORM_DESKTOP_H

#include "tecs/error.h"

TECS_BEGIN_DECLARATIONS

/// UTF-8 text, empty if there is none, and valid until the next call or the application's end.
/// Null on failure. An application with no display has a clipboard of its own.
TECS_API const char *tecs_clipboard_get(void);
TECS_API tecs_result tecs_clipboard_set(const char *text);

/// Blocks until the user dismisses it. With no display it logs the text and fails.
TECS_API tecs_result tecs_message_box(const char *title, const char *text);

TECS_END_DECLARATIONS

#endif
