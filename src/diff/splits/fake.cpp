#include "diff/splits/fake.h"

#include <utility>

#include "diff/values/words.h"

namespace ascdrift::diff::splits {

Fake fakeField(std::string message, const values::HostFields& host,
               const values::HostFields::Results& field) {
  const values::Site write = host.writeOf(field.front());
  return {std::move(message), std::string(values::lastPart(write->name)), write->range};
}

void reportFake(Context& context, const Fake& fake, const graph::Claim* claim) {
  const std::string subject =
      fake.subject.empty() && claim != nullptr ? claim->subject : fake.subject;
  context.report(
      {.message = fake.message,
       .kind = claim != nullptr ? result::FindingKind::Contradicted : result::FindingKind::Hazard,
       .claim = claim,
       .subject = subject,
       .actual = fake.message == "one-core" || fake.message == "unlaunched" ? "1"
                 : fake.message == "same-work"                              ? "unused"
                                                                            : fake.message,
       .code = fake.code,
       .arguments = fake.arguments,
       .cause = fake.message.starts_with("same-") && fake.message != "same-work"
                    ? fake.message
                    : "value:" + values::variableKey(subject)});
}

}  // namespace ascdrift::diff::splits
