// Slides an end that is behind the camera along the segment until it is in front.
vec4 inFront(vec4 end, vec4 far) {
  float behind = end.z + end.w;
  float ahead = far.z + far.w;
  return behind < 0.0 && ahead > 0.0 ? mix(end, far, behind / (behind - ahead) + 1e-4) : end;
}
