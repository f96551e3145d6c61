#include "audit/workers.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

namespace ascdrift::audit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string misbehave(std::size_t task) {
  if (task == 0) {
    std::raise(SIGKILL);
  } else if (task == 1) {
    throw std::runtime_error("thrown");
  } else if (task == 2) {
    for (volatile bool spinning = true; spinning;) {
    }
  } else if (task == 3) {
    const std::string hoard(std::size_t{600} << 20, 'x');
    ::pause();
    return hoard.substr(0, 1);
  }
  return std::string(200'000, 'y');
}

TEST(Workers, ACrashOrALimitCostsOnlyItsOwnTask) {
  std::vector<std::string> outcomes(5);
  runInWorkers(outcomes.size(), 2, {.seconds = 3, .memoryMib = 500}, misbehave,
               [&](std::size_t task, const Result<std::string>& answer) {
                 outcomes[task] = answer ? std::to_string(answer->size()) : answer.error().cause.en;
               });
  EXPECT_THAT(outcomes,
              ElementsAre(HasSubstr("crashed"), HasSubstr("thrown"), HasSubstr("limits.seconds"),
                          HasSubstr("limits.memory_mib"), "200000"));
}

}  // namespace
}  // namespace ascdrift::audit
