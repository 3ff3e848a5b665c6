/// The same program, compiled as C++.
#include "typed_macros.c" // NOLINT
