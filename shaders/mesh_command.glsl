// An indexed draw, as SDL reads it from a buffer.

struct Command {
    uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

// `range` is a mesh's first index and their number.
Command drawOf(uvec2 range, uint firstInstance, uint instanceCount)
{
    return Command(instanceCount > 0u ? range.y : 0u, instanceCount, range.x, 0u, firstInstance);
}
