flat in vec4 value;
out vec4 result;

void main() {
  result = value;
}
