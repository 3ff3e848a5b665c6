// Makes a tile of a chunk. False draws nothing.

bool tilePart(uint index, inout Part part)
{
    return false;
}
