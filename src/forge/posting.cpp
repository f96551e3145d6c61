#include "forge/posting.h"

#include "ascdrift/support/strings.h"

namespace ascdrift::forge {

std::string withSignature(std::string_view text, std::string_view signature) {
  return fmt::format("{}\n\n<sub>ascdrift {}</sub>", trim(text), signature);
}

std::string signatureOf(std::string_view body) {
  constexpr std::string_view kStart = "ascdrift ";
  body = trim(body);
  const std::string_view last = body.substr(body.rfind('\n') + 1);
  const std::string plain = replaceAll(replaceAll(last, "<sub>", ""), "</sub>", "");
  return plain.starts_with(kStart) ? plain.substr(kStart.size()) : "";
}

bool sameBody(std::string_view left, std::string_view right) {
  return replaceAll(trim(left), "\r", "") == replaceAll(trim(right), "\r", "");
}

Reply<std::string> ownName(Forge& forge) {
  Reply<std::string> name = forge.account();
  if (name && name->empty()) {
    return tl::unexpected(Failure{
        .kind = FailureKind::Denied,
        .cause = {"the forge does not say whose token this is", "平台未告知该令牌所属的账号"}});
  }
  return name;
}

Reply<> createOnce(Forge& forge, const std::function<Reply<>()>& create,
                   const std::function<Reply<bool>()>& exists) {
  constexpr int kTries = 3;
  for (int attempt = 1;; ++attempt) {
    Reply<> created = create();
    if (created || created.error().kind != FailureKind::Unsure) {
      return created;
    }
    // The forge may still be at work on the request.
    forge.backOff(attempt + 1);
    const Reply<bool> found = exists();
    if (found && *found) {
      return {};
    }
    if (!found || attempt == kTries) {
      return created;
    }
  }
}

}  // namespace ascdrift::forge
