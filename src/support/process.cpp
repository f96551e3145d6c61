#include "ascdrift/support/process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "ascdrift/support/descriptor.h"

namespace ascdrift {
namespace {

using Streams = std::array<Descriptor, 3>;

void exchangeData(Streams& streams, std::string_view input, ProcessOutput& output) {
  while (streams[1].isOpen() || streams[2].isOpen()) {
    if (input.empty()) {
      streams[0].close();
    }
    std::array<pollfd, 3> waits = {{{streams[0].number(), POLLOUT, 0},
                                    {streams[1].number(), POLLIN, 0},
                                    {streams[2].number(), POLLIN, 0}}};
    if (::poll(waits.data(), waits.size(), -1) < 0) {
      continue;
    }
    if (waits[0].revents != 0) {
      const ssize_t sent =
          ::send(streams[0].number(), input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent >= 0 || errno != EAGAIN) {
        input.remove_prefix(sent < 0 ? input.size() : static_cast<std::size_t>(sent));
      }
    }
    if (waits[1].revents != 0 && !streams[1].readSome(output.out)) {
      streams[1].close();
    }
    if (waits[2].revents != 0 && !streams[2].readSome(output.err)) {
      streams[2].close();
    }
  }
}

}  // namespace

Result<ChildProcess> startProcess(const std::vector<std::string>& command) {
  const auto cannotRun = [&](int error) {
    return fail(bilingual("cannot be run: {}", "无法运行：{}", std::strerror(error)), command[0]);
  };
  Streams ours;
  Streams theirs;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      return cannotRun(errno);
    }
    ours[i] = Descriptor(ends[0]);
    theirs[i] = Descriptor(ends[1]);
  }
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& argument : command) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    posix_spawn_file_actions_adddup2(&actions, theirs[i].number(), static_cast<int>(i));
  }
  pid_t child = 0;
  const int error =
      ::posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    return cannotRun(error);
  }
  return ChildProcess{child, std::move(ours)};
}

int waitForProcess(int pid) {
  int status = 0;
  while (::waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Result<ProcessOutput> runProcess(const std::vector<std::string>& command, std::string_view input) {
  auto child = startProcess(command);
  if (!child) {
    return fail(child.error());
  }
  ProcessOutput output;
  exchangeData(child->streams, input, output);
  output.exitCode = waitForProcess(child->pid);
  return output;
}

}  // namespace ascdrift
