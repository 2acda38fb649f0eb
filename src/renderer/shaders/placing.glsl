layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 origin_and_joint;
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 scale_and_alpha;

#ifdef SKINNED
layout(location = 10) in uvec4 joint_numbers;
layout(location = 11) in vec4 weights;
layout(set = 0, binding = 0) readonly buffer Joints { mat3x4 joints[]; };

// Its columns are the rows of the affine matrix, so vectors go on its left.
mat3x4 skin() {
  uvec4 at = joint_numbers + uint(origin_and_joint.w);
  return joints[at.x] * weights.x + joints[at.y] * weights.y + joints[at.z] * weights.z +
         joints[at.w] * weights.w;
}
#endif

vec3 turned(vec3 vector) {
  return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

vec3 placed(vec3 point) { return origin_and_joint.xyz + turned(point * scale_and_alpha.xyz); }
