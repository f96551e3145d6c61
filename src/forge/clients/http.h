#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ascdrift::forge {

struct HttpRequest {
  std::string method;
  std::string url;
  std::vector<std::string> headers;
  std::string body;
};

struct HttpResponse {
  int status = 0;                                           ///< 0 if no whole reply came.
  std::map<std::string, std::string, std::less<>> headers;  ///< By name in lower case.
  std::string body;
  std::string redirect;  ///< The absolute address that a 3xx reply points to.
  std::string error;     ///< Why no reply came.
  bool sent = false;     ///< The server may have seen the request.

  std::string header(std::string_view name) const;
};

/// Sends each request once, and follows no redirect.
class Http {
 public:
  explicit Http(std::chrono::milliseconds timeout);

  HttpResponse send(const HttpRequest& request);

 private:
  std::unique_ptr<void, void (*)(void*)> handle_;
  std::chrono::milliseconds timeout_;
};

/// Whether scheme, host and port are the same.
bool sameOrigin(const std::string& left, const std::string& right);

}  // namespace ascdrift::forge
