// What passes from mesh.vert to its fragments. Define VARYING as `out` or `in` first.

layout(location = 0) VARYING vec3 worldPosition;
layout(location = 1) VARYING vec3 worldNormal;
layout(location = 2) VARYING vec4 worldTangent;
layout(location = 3) VARYING vec4 color;
layout(location = 4) VARYING vec2 uv;
layout(location = 5) flat VARYING uint surfaceBits; // The material, above whether it is mirrored.
