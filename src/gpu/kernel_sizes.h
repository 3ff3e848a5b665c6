/// Sizes on which the scan and sort shaders and their callers agree. GLSL includes this too.
#ifndef TECS_GPU_KERNEL_SIZES_H
#define TECS_GPU_KERNEL_SIZES_H

/// The most threads in a group that every Vulkan device allows.
#define TECS_SCAN_THREADS 128U

#define TECS_SORT_DIGIT_BITS 6U
/// A sorting group has one thread for each value of a digit.
#define TECS_SORT_DIGITS (1U << TECS_SORT_DIGIT_BITS)
/// The items that one group sorts.
#define TECS_SORT_TILE 1024U

#endif
