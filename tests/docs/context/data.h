static const char text[] = "{\"volume\": 0.5}";
static const size_t size = sizeof text - 1;
