#include "forge/clients/http.h"

#include <curl/curl.h>
#include <unistd.h>

#include <array>

#include "ascdrift/support/files.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::forge {
namespace {

constexpr std::size_t kReplyLimit = std::size_t{64} << 20;

std::size_t takeBody(char* bytes, std::size_t /*size*/, std::size_t count, void* into) {
  std::string& body = static_cast<HttpResponse*>(into)->body;
  body.append(bytes, count);
  return body.size() <= kReplyLimit ? count : 0;
}

std::size_t takeHeader(char* bytes, std::size_t /*size*/, std::size_t count, void* into) {
  const std::string_view line(bytes, count);
  if (const std::size_t colon = line.find(':'); colon != line.npos) {
    static_cast<HttpResponse*>(into)->headers[toLower(line.substr(0, colon))] =
        trim(line.substr(colon + 1));
  }
  return count;
}

/// The packaged libcurl knows only Debian's place, and also runs on openEuler and its kin.
std::string certificateBundle() {
  if (std::string chosen = environment("SSL_CERT_FILE"); !chosen.empty()) {
    return chosen;
  }
  for (const char* path : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem"}) {
    if (::access(path, R_OK) == 0) {
      return path;
    }
  }
  return "";
}

std::string originOf(const std::string& address) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
  if (curl_url_set(url.get(), CURLUPART_URL, address.c_str(), 0) != CURLUE_OK) {
    return "";
  }
  std::string origin;
  for (const CURLUPart part : {CURLUPART_SCHEME, CURLUPART_HOST, CURLUPART_PORT}) {
    char* text = nullptr;
    if (curl_url_get(url.get(), part, &text, CURLU_DEFAULT_PORT) != CURLUE_OK) {
      return "";
    }
    origin += toLower(text) + " ";
    curl_free(text);
  }
  return origin;
}

}  // namespace

std::string HttpResponse::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : "";
}

Http::Http(std::chrono::milliseconds timeout)
    : handle_(curl_easy_init(), curl_easy_cleanup), timeout_(timeout) {}

HttpResponse Http::send(const HttpRequest& request) {
  CURL* const curl = handle_.get();
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(curl_slist_append(nullptr, "Expect:"),
                                                             curl_slist_free_all);
  for (const std::string& header : request.headers) {
    headers.reset(curl_slist_append(headers.release(), header.c_str()));
  }
  HttpResponse response;
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "ascdrift");
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(timeout_.count()));
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, takeBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, takeHeader);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response);
  // When a reused connection dies, libcurl sends the request again by itself.
  curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, request.method == "POST" ? 1L : 0L);
  if (request.method != "GET") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  }
  if (const std::string bundle = certificateBundle(); !bundle.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, bundle.c_str());
  }

  const CURLcode outcome = curl_easy_perform(curl);
  long status = 0;
  long bytesSent = 0;
  const char* redirect = nullptr;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &bytesSent);
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &redirect);
  response.sent = bytesSent > 0;
  if (outcome == CURLE_OK) {
    response.status = static_cast<int>(status);
    response.redirect = redirect != nullptr ? redirect : "";
  } else {
    response.error = detail[0] != '\0' ? detail.data() : curl_easy_strerror(outcome);
  }
  curl_easy_reset(curl);
  return response;
}

bool sameOrigin(const std::string& left, const std::string& right) {
  const std::string origin = originOf(left);
  return !origin.empty() && origin == originOf(right);
}

}  // namespace ascdrift::forge
