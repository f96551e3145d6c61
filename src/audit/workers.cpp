#include "audit/workers.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <list>
#include <optional>

#include "ascdrift/support/descriptor.h"
#include "ascdrift/support/files.h"
#include "ascdrift/support/process.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::audit {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kWatchMilliseconds = 50;
constexpr int kThrewExitCode = 3;
constexpr rlim_t kStackBytes = rlim_t{112} << 20;
/// The limit is on CPU time, so that a busy machine changes no result; this catches a hang.
constexpr int kWallClockFactor = 10;

struct Worker {
  std::size_t index = 0;
  int pid = 0;
  Descriptor pipe;
  Clock::time_point started = Clock::now();
  std::string answer;
  std::optional<Text> stopped;
};

Text overTime(const project::Limits& limits) {
  return bilingual("it took more than {} s (the setting limits.seconds)",
                   "耗时超过 {} 秒（设置项 limits.seconds）", limits.seconds);
}

void setSoftLimit(decltype(RLIMIT_CPU) resource, rlim_t value) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  ::setrlimit(resource, &limit);
}

[[noreturn]] void serve(const std::function<std::string()>& work, const Descriptor& pipe,
                        const project::Limits& limits, int parent) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) {
    ::_exit(1);
  }
  setSoftLimit(RLIMIT_CPU, static_cast<rlim_t>(limits.seconds));
  setSoftLimit(RLIMIT_CORE, 0);
  setSoftLimit(RLIMIT_STACK, kStackBytes);
  try {
    ::_exit(pipe.writeAll(work()) ? 0 : 1);
  } catch (const std::exception& error) {
    pipe.writeAll(error.what());
    ::_exit(kThrewExitCode);
  }
}

Result<Worker> startWorker(const std::function<std::string()>& work,
                           const project::Limits& limits) {
  std::array<int, 2> ends{-1, -1};
  const int parent = ::getpid();
  const int pid = ::pipe2(ends.data(), O_CLOEXEC) == 0 ? ::fork() : -1;
  Worker worker{.pid = pid, .pipe = Descriptor(ends[0])};
  const Descriptor writeEnd(ends[1]);
  if (pid == 0) {
    serve(work, writeEnd, limits, parent);
  }
  if (pid < 0) {
    return fail(
        bilingual("no worker could be started: {}", "无法启动工作进程：{}", std::strerror(errno)));
  }
  return worker;
}

/// Read from /proc, since a limit on address space would count mapped libraries and headers.
std::int64_t residentMib(int pid) {
  const std::string status = readFile(fmt::format("/proc/{}/statm", pid)).value_or("");
  const std::vector<std::string_view> fields = split(status, ' ');
  const std::int64_t pages = fields.size() > 1 ? parseInteger(fields[1]).value_or(0) : 0;
  return pages * ::sysconf(_SC_PAGESIZE) >> 20;
}

void enforceLimits(Worker& worker, const project::Limits& limits) {
  const auto elapsed =
      std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - worker.started);
  if (residentMib(worker.pid) > limits.memoryMib) {
    worker.stopped = bilingual("it needed more than {} MiB (the setting limits.memory_mib)",
                               "内存超过 {} MiB（设置项 limits.memory_mib）", limits.memoryMib);
  } else if (elapsed.count() > limits.seconds * kWallClockFactor) {
    worker.stopped = overTime(limits);
  }
  if (worker.stopped) {
    ::kill(worker.pid, SIGKILL);
  }
}

Result<std::string> collect(Worker& worker, const project::Limits& limits) {
  const int code = waitForProcess(worker.pid);
  if (worker.stopped) {
    return fail(*worker.stopped);
  }
  if (code == 0) {
    return std::move(worker.answer);
  }
  if (code == 128 + SIGXCPU) {
    return fail(overTime(limits));
  }
  const std::string cause = code > 128               ? ::strsignal(code - 128)
                            : code == kThrewExitCode ? worker.answer
                                                     : fmt::format("exit code {}", code);
  return fail(bilingual("its analysis crashed ({})", "分析过程崩溃（{}）", cause));
}

}  // namespace

void runInWorkers(std::size_t count, std::size_t jobs, const project::Limits& limits,
                  const std::function<std::string(std::size_t)>& work,
                  const std::function<void(std::size_t, Result<std::string>)>& finished) {
  std::list<Worker> running;
  for (std::size_t next = 0; next < count || !running.empty();) {
    for (; next < count && running.size() < jobs; ++next) {
      if (auto worker = startWorker([&] { return work(next); }, limits)) {
        worker->index = next;
        running.push_back(std::move(*worker));
      } else {
        finished(next, fail(worker.error()));
      }
    }
    std::vector<pollfd> waits;
    for (const Worker& worker : running) {
      waits.push_back({worker.pipe.number(), POLLIN, 0});
    }
    ::poll(waits.data(), waits.size(), kWatchMilliseconds);
    auto wait = waits.begin();
    for (auto worker = running.begin(); worker != running.end(); ++wait) {
      if (wait->revents != 0 && !worker->pipe.readSome(worker->answer)) {
        finished(worker->index, collect(*worker, limits));
        worker = running.erase(worker);
      } else {
        enforceLimits(*worker++, limits);
      }
    }
  }
}

}  // namespace ascdrift::audit
