// Positions count from the camera, along the world's axes, so that they are precise wherever it is.
layout(set = 1, binding = 0) uniform Camera {
  mat4 to_clip;
  vec4 right;
  vec4 up;
} camera;
