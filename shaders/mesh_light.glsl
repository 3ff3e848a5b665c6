// A point or spot light, as the GPU holds it.

struct Light {
    vec3 position;
    float radius;
    vec3 color;
    float row; // Of the shadow atlas, or below 0.
    vec3 axis;
    float isUpright; // Whether the axis is so near Y that Z must serve as its shadow's up.
    float coneScale, coneOffset;
    float spread; // Half the side of a spot's shadow, at a depth of 1. It is 0 for a point light.
    float unused;
};

// A tile has a bit for each light.
uint wordsPerTile(uint lightCount)
{
    return (lightCount + 31u) / 32u;
}
