#include "ascdrift/support/files.h"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>

#include "harness/scratch.h"

namespace ascdrift {
namespace {

using harness::Scratch;
using testing::HasSubstr;

/// Makes writes past a size fail, as on a full disk.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    ::getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FullDisk() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const Scratch scratch(harness::Files{{"kept.json", "old"}});
  const Result<> written = [&] {
    const FullDisk full(16);
    return writeFileAtomically(scratch.path("kept.json"), std::string(100, 'x'));
  }();
  ASSERT_FALSE(written);
  EXPECT_THAT(describe(written.error(), Language::English),
              HasSubstr("kept.json: cannot be written"));
  EXPECT_EQ(scratch.read("kept.json"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.root()), {}), 1);
}

TEST(Files, AReplacedFileKeepsItsMode) {
  const Scratch scratch(harness::Files{{"a", "old"}});
  ::chmod(scratch.path("a").c_str(), 0640);
  ASSERT_TRUE(writeFileAtomically(scratch.path("a"), "new"));
  EXPECT_EQ(scratch.read("a"), "new");
  EXPECT_EQ(std::filesystem::status(scratch.path("a")).permissions(), std::filesystem::perms(0640));
}

TEST(Files, AFifoAndALargeFileAreRefusedWithTheCause) {
  const Scratch scratch(harness::Files{{"large", "12345"}});
  ::mkfifo(scratch.path("fifo").c_str(), 0600);
  EXPECT_THAT(readFile(scratch.path("fifo")).error().cause.en, HasSubstr("not a regular file"));
  EXPECT_THAT(readFile(scratch.path("large"), 4).error().cause.en,
              HasSubstr("over the limit of 4"));
  EXPECT_EQ(readFile(scratch.path("large"), 5), "12345");
}

TEST(Processes, ExchangeMoreThanAPipeHolds) {
  const std::string input(3'000'000, 'x');
  EXPECT_EQ(runProcess({"cat"}, input).value().out.size(), input.size());
  EXPECT_EQ(runProcess({"false"}, input).value().exitCode, 1);
  EXPECT_FALSE(runProcess({"no-such-program-here"}));
}

}  // namespace
}  // namespace ascdrift
