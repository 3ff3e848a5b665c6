#version 450
// A soft line, a pixel and a half wide at any zoom, on the edge of a stroke.

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec2 size;
layout(location = 2) flat in vec4 tint;

layout(location = 0) out vec4 color;

void main()
{
    float fromLine = length(vec2(place.x - clamp(place.x, 0.0, size.x), place.y));
    color = tint * clamp(1.25 - abs(fromLine - size.y), 0.0, 1.0);
}
