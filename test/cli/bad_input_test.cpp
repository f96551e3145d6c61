#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "cli/repository.h"

// What a file system can do to an audit. `scripts/measure-limits` times these and the bombs.
namespace ascdrift::harness {
namespace {

class BadInput : public testing::Test {
 protected:
  std::string removed(const std::string& file) const {
    std::filesystem::remove(repository.path(file));
    return repository.path(file);
  }

  /// What is said of `ops/a`, which must not pass; `ops/b` must.
  std::string answer() const {
    const Json operators = repository.report({"--lang", "en"})["operators"];
    EXPECT_NE(operators[0]["verdict"], "consistent");
    EXPECT_EQ(operators[1]["verdict"], "consistent");
    return operators[0].dump();
  }

  Repository repository;
};

TEST_F(BadInput, ADocumentThatIsALoopOfLinksIsNotTakenForAbsent) {
  std::filesystem::create_symlink("DESIGN.md", removed("ops/a/DESIGN.md"));
  EXPECT_THAT(answer(), testing::HasSubstr("symbolic links"));
}

TEST_F(BadInput, ASourceThatCannotBeReadIsAGapThoughNothingIncludesIt) {
  ASSERT_EQ(::mkfifo(repository.path("ops/a/tiling.h").c_str(), 0600), 0);
  EXPECT_THAT(answer(), testing::HasSubstr("`ops/a/tiling.h` is not a regular file"));
}

TEST_F(BadInput, AFolderThatCannotBeListedIsNotTakenForEmpty) {
  repository.write("ops/a/op_host/tiling.cpp", "");
  ::chmod(repository.path("ops/a/op_host").c_str(), 0);
  std::vector<std::string> command = {
      programPath(), "check", repository.path("ops/a"), "--root", repository.root(), "--no-cache",
      "--lang",      "en"};
  if (::geteuid() == 0) {
    // Without these two capabilities, root keeps to a file's mode.
    command.insert(command.begin(), {"setpriv", "--bounding-set=-dac_override,-dac_read_search"});
  }
  const ProcessOutput output = runProcess(command).value_or(ProcessOutput());
  ::chmod(repository.path("ops/a/op_host").c_str(), 0700);
  if (output.err.starts_with("setpriv")) {
    GTEST_SKIP() << output.err;
  }
  EXPECT_THAT(output.out, testing::HasSubstr("op_host/*.cpp` cannot be read: Permission denied"));
}

TEST_F(BadInput, ADamagedCacheChangesNoResult) {
  const std::vector<std::string> cache = {"ASCDRIFT_CACHE=" + repository.path(".cache")};
  const std::string before = repository.ascdrift({"check"}, cache).out;
  int damaged = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(repository.path(".cache"))) {
    if (entry.is_regular_file()) {
      std::filesystem::resize_file(entry, entry.file_size() / 2);
      ++damaged;
    }
  }
  EXPECT_GT(damaged, 0);
  EXPECT_EQ(repository.ascdrift({"check"}, cache).out, before);
}

TEST_F(BadInput, AClosedPipeIsNoFailureAndHidesNone) {
  repository.replace("ops/a/scale.asc", "    queue.FreeTensor(tile);\n", "");
  // The reader of the pipe has ended before the program starts.
  const char* const script = R"(exec 3> >(:); wait $!; "$0" check "$1" --root "$2" --no-cache >&3)";
  for (const auto& [op, exitCode] : {std::pair("ops/a", 1), {"ops/b", 0}}) {
    const ProcessOutput output =
        runProcess({"bash", "-c", script, programPath(), repository.path(op), repository.root()})
            .value();
    EXPECT_EQ(output.exitCode, exitCode);
    EXPECT_EQ(output.err, "");
  }
}

}  // namespace
}  // namespace ascdrift::harness
