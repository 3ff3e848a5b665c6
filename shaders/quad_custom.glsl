// A game with materials of its own compiles the shaders with a generated file in place of this.

MaterialOutput customMaterial(uint index, MaterialInput frag)
{
    return materialDefaults();
}
