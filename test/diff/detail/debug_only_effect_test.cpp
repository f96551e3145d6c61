#include "diff/snippets.h"

namespace ascdrift::diff::test {
namespace {

constexpr std::string_view kSwitchedRule = "debug-only-effect";

Audit auditProgram(std::string_view body, std::string_view declarations = {}) {
  return audit(
      {.kernel = entryWith(""),
       .files = {{"main.cpp", fmt::format("{}\nint main(int argc, char** argv) {{\n{}\n}}\n",
                                          declarations, body)}}});
}

std::vector<std::string> lostOnHost(std::string_view body, std::string_view declarations = {}) {
  return auditProgram(body, declarations).alarms(kSwitchedRule);
}

std::vector<std::string> lostInKernel(std::string_view body, std::string declarations = {}) {
  return audit({.kernel = declarations + "\n" + entryWith(body)}).alarms(kSwitchedRule);
}

TEST(DebugOnlyEffect, ARuntimeCallInAnAssertNamesTheSwitch) {
  const Audit done = auditProgram("assert(aclInit(nullptr) == ACL_SUCCESS);");
  EXPECT_THAT(done.alarms(kSwitchedRule), ElementsAre("hazard aclInit"));
  EXPECT_THAT(done.finding(kSwitchedRule).message.en, HasSubstr("NDEBUG"));
}

TEST(DebugOnlyEffect, DeviceWorkInAnAssertionIsLostAndAQueryIsNot) {
  EXPECT_THAT(lostInKernel("ASCENDC_ASSERT((SyncAll(), true), {});"),
              ElementsAre("hazard SyncAll"));
  EXPECT_THAT(lostInKernel("ASSERT(GetBlockNum() != 0 && h0.GetSize() > 0);"), IsEmpty());
}

TEST(DebugOnlyEffect, CalleesAreFollowed) {
  const std::string_view helpers = R"(
    bool Fill(int& size) { size = 4; return true; }
    bool IsEven(int size) { int half = size / 2; half *= 2; return half == size; })";
  EXPECT_THAT(lostOnHost("int size = 0; assert(Fill(size)); return size;", helpers),
              ElementsAre("hazard Fill"));
  EXPECT_THAT(lostOnHost("assert(IsEven(argc)); return argc;", helpers), IsEmpty());
}

TEST(DebugOnlyEffect, AWriteThatOnlyAssertionsReadIsNotNeeded) {
  EXPECT_THAT(lostOnHost("int turns = 0; assert(++turns < 9); return turns;"),
              ElementsAre("hazard turns"));
  EXPECT_THAT(lostOnHost("int turns = 0; assert(++turns < 9); assert(turns > 0);"), IsEmpty());
}

TEST(DebugOnlyEffect, TheHostAlwaysEvaluatesAscendcAssert) {
  EXPECT_THAT(lostOnHost("ASCENDC_ASSERT(aclInit(nullptr) == 0, {});"), IsEmpty());
}

TEST(DebugOnlyEffect, AMacroOfTheProjectCountsOnlyIfASwitchEmptiesIt) {
  const auto withReleaseForm = [](std::string_view form) {
    return lostOnHost("VERIFY(aclrtSetDevice(0));",
                      fmt::format("#ifdef DEMO_DEBUG\n#define VERIFY(call) if (call) "
                                  "abort()\n#else\n#define VERIFY(call) {}\n#endif",
                                  form));
  };
  EXPECT_THAT(withReleaseForm(""), ElementsAre("hazard aclrtSetDevice"));
  EXPECT_THAT(withReleaseForm("(void)(call)"), IsEmpty());
}

TEST(DebugOnlyEffect, StateThatOnlyADebugBranchSets) {
  EXPECT_THAT(lostOnHost("int tail;\n#ifdef DEBUG\ntail = argc % 8;\n#endif\nreturn tail;"),
              ElementsAre("hazard tail"));
  EXPECT_THAT(
      lostOnHost("int tail = 0; if (verbose) { tail = argc % 8; } return tail;", "bool verbose;"),
      ElementsAre("hazard tail"));
}

TEST(DebugOnlyEffect, ADefaultThatDebuggingOverridesIsNoFault) {
  EXPECT_THAT(lostOnHost("int cores = 8;\n#ifdef DEBUG\ncores = 1;\n#endif\nreturn cores;"),
              IsEmpty());
  EXPECT_THAT(
      lostOnHost("int cores;\n#ifdef DEBUG\ncores = 1;\n#else\ncores = 8;\n#endif\nreturn cores;"),
      IsEmpty());
  EXPECT_THAT(lostOnHost("int start = 0; if (verbose) start = argc; if (verbose) return start;",
                         "bool verbose;"),
              IsEmpty());
}

TEST(DebugOnlyEffect, AFailureThatOnlyAnAssertChecks) {
  const std::string allocation =
      "void* p = nullptr; auto status = aclrtMallocHost(&p, 64); assert(status == 0);";
  EXPECT_THAT(lostOnHost(allocation), ElementsAre("hazard aclrtMallocHost"));
  EXPECT_THAT(lostOnHost(allocation + "if (status != 0) return 1;"), IsEmpty());
}

TEST(DebugOnlyEffect, AnInvariantIsANote) {
  const Audit done =
      auditProgram("int* slot = Find(argc); assert(slot); return *slot;", "int* Find(int key);");
  EXPECT_THAT(done.alarms(kSwitchedRule), IsEmpty());
  EXPECT_THAT(done.notes(kSwitchedRule), ElementsAre("hazard Find"));
}

}  // namespace
}  // namespace ascdrift::diff::test
