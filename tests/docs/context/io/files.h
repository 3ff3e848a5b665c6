static const char bytes[] = "a saved game";
static const size_t size = sizeof bytes;
