#pragma once

#include <chrono>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ascdrift/forge/forge.h"
#include "forge/clients/http.h"
#include "forge/clients/json_fields.h"

namespace ascdrift::forge {

/// A forge's JSON interface: the token, paging, rate limits and retries. Paths follow the base.
class Api {
 public:
  Api(Kind kind, std::string base, std::string token, Patience patience);

  Reply<Json> get(const std::string& path);
  /// The items of every page.
  Reply<std::vector<Json>> list(const std::string& path);
  /// Never repeats a request that may have arrived: that fails as `Unsure`.
  Reply<> post(const std::string& path, const Json& body);
  /// For PUT and PATCH, which are safe to repeat.
  Reply<> update(const std::string& method, const std::string& path, const Json& body);
  Reply<> updateByForm(const std::string& method, const std::string& path,
                       const std::map<std::string, std::string>& fields);
  /// GitHub's GraphQL, for what is safe to repeat. Gives the reply's `data`.
  Reply<Json> query(std::string_view text, const Json& variables);

  void backOff(int attempt) const;

 private:
  HttpRequest requestFor(const std::string& method, const std::string& url, const Json& body) const;
  Reply<HttpResponse> exchange(const HttpRequest& request, bool repeatable);
  HttpResponse sendWithinOrigin(HttpRequest request);
  Failure failure(FailureKind kind, const HttpRequest& request, const Text& cause) const;
  Text causeOf(const HttpResponse& response) const;
  std::string printable(std::string_view text) const;

  Kind kind_;
  std::string base_;
  std::string token_;
  Patience patience_;
  Http http_;
};

}  // namespace ascdrift::forge
