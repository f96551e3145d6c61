#include "forge/loopback.h"

#include <httplib.h>

#include <cstdlib>
#include <thread>

#include "ascdrift/support/strings.h"

namespace ascdrift::forge::test {

struct Loopback::Server {
  httplib::Server http;
  std::thread thread;
};

Loopback::Loopback(std::function<Answer(const Call&)> handler) : server_(new Server) {
  ::setenv("no_proxy", "127.0.0.1", 1);
  const auto serve = [answerTo = std::move(handler)](const httplib::Request& request,
                                                     httplib::Response& response) {
    Call call{.method = request.method,
              .path = request.target.substr(0, request.target.find('?')),
              .query = {request.params.begin(), request.params.end()},
              .body = request.body};
    for (const auto& [name, value] : request.headers) {
      call.headers[toLower(name)] = value;
    }
    const Answer answer = answerTo(call);
    response.status = answer.status;
    response.headers.insert(answer.headers.begin(), answer.headers.end());
    if (answer.dropped) {
      response.set_content_provider(100, "application/json", [](auto&&...) { return false; });
    } else {
      response.set_content(answer.body, "application/json");
    }
  };
  httplib::Server& http = server_->http;
  http.Get(".*", serve).Post(".*", serve).Put(".*", serve).Patch(".*", serve);
  http.new_task_queue = [] { return new httplib::ThreadPool(1); };
  http.set_keep_alive_max_count(1).set_tcp_nodelay(true);
  url_ = "http://127.0.0.1:" + std::to_string(http.bind_to_any_port("127.0.0.1"));
  server_->thread = std::thread([&http] { http.listen_after_bind(); });
  // A server that has not started yet cannot be stopped.
  while (!http.is_running()) {
    std::this_thread::yield();
  }
}

Loopback::~Loopback() {
  server_->http.stop();
  server_->thread.join();
}

Answer callServer(const std::string& origin, const Call& call) {
  httplib::Request request;
  request.method = call.method;
  request.path = call.path;
  request.headers.insert(call.headers.begin(), call.headers.end());
  request.body = call.body;
  httplib::Client client(origin);
  client.set_read_timeout(60);
  const httplib::Result reply = client.send(request);
  return reply ? Answer{.status = reply->status, .body = reply->body} : Answer{.status = 0};
}

}  // namespace ascdrift::forge::test
