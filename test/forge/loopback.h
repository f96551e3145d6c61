#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace ascdrift::forge::test {

using Fields = std::map<std::string, std::string>;

struct Call {
  std::string method;
  std::string path;  ///< As sent, without the query.
  Fields query;      ///< With the fields of a form.
  Fields headers;    ///< By name in lower case.
  std::string body;
};

struct Answer {
  int status = 200;
  std::string body = "{}";
  Fields headers;
  bool dropped = false;  ///< The connection ends in the middle of the reply.
};

/// An HTTP server on a free port of 127.0.0.1, which answers one call at a time.
class Loopback {
 public:
  explicit Loopback(std::function<Answer(const Call&)> handler);
  Loopback(const Loopback&) = delete;
  Loopback& operator=(const Loopback&) = delete;
  ~Loopback();

  const std::string& url() const { return url_; }

 private:
  struct Server;
  std::unique_ptr<Server> server_;
  std::string url_;
};

/// One call to a server on the loopback interface.
Answer callServer(const std::string& origin, const Call& call);

}  // namespace ascdrift::forge::test
