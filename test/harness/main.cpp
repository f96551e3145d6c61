#include <gmock/gmock.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // Tests neither read the user's cache and locale nor write to that cache.
  ::setenv("ASCDRIFT_CACHE", ASCDRIFT_BINARY_DIR "/test/cache", 1);
  ::setenv("LC_ALL", "C.UTF-8", 1);
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
