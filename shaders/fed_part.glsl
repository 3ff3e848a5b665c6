// Makes the quad of one slot of a batch. False draws nothing.

bool fedPart(uint index, inout Part part)
{
    return false;
}
