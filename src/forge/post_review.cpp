#include <algorithm>
#include <map>

#include "ascdrift/forge/review.h"
#include "ascdrift/report/markup.h"
#include "ascdrift/support/strings.h"
#include "forge/posting.h"

namespace ascdrift::forge {
namespace {

// A signature is "STATE KEY", "summary" or "copy", then " in SCOPE" if there is one.
constexpr std::string_view kSummary = "summary";
constexpr std::string_view kCopy = "copy";
constexpr std::string_view kOpen = "finding";
constexpr std::string_view kFixed = "fixed";
constexpr std::string_view kSilenced = "silenced";
constexpr std::string_view kUnchecked = "unchecked";

bool isSettled(std::string_view state) { return state == kFixed || state == kSilenced; }

struct OwnComment {
  Comment comment;
  std::string state;
};

/// By key; the summary's is empty.
using OwnComments = std::map<std::string, OwnComment>;

std::string_view firstLineOf(std::string_view body) {
  body = trim(body);
  return trim(body.substr(0, body.find('\n')));
}

/// Someone with the right to may have edited the comment, and an edit by the bot would run their
/// line with the bot's rights. The bot's own headline starts with a coloured mark.
std::string_view keptHeadline(std::string_view body) {
  const std::string_view line = firstLineOf(body);
  return line.starts_with("\xf0\x9f") && report::oneLine(line) == line ? line : "";
}

class ReviewPoster {
 public:
  ReviewPoster(Forge& forge, const MergeRequest& request, const Review& review)
      : forge_(forge),
        request_(request),
        review_(review),
        scopeSuffix_(review.scope.empty() ? "" : " in " + review.scope) {}

  Reply<Posted> post() {
    return ownName(forge_)
        .and_then([&](const std::string& name) {
          account_ = name;
          return readOwn();
        })
        .and_then([&](const OwnComments& own) {
          // The status is worth a try even if the token may not comment.
          const Reply<> summary = postSummary(own);
          if (summary) {
            postLineComments(own);
            updateOtherThreads(own);
            retireCopies();
          }
          warnUnless(forge_.setStatus(request_, review_.status));
          return summary.map([&] { return posted_; });
        });
  }

 private:
  /// The first of each key; the others are noted as copies.
  Reply<OwnComments> readOwn() {
    return forge_.comments(request_).map([&](const std::vector<Comment>& comments) {
      OwnComments own;
      copies_.clear();
      for (const Comment& comment : comments) {
        const std::string signature = signatureOf(comment.body);
        const std::size_t scopeAt = std::min(signature.find(" in "), signature.size());
        if (!equalsIgnoringCase(comment.author, account_) ||
            signature.substr(scopeAt) != scopeSuffix_) {
          continue;
        }
        const auto words = split(std::string_view(signature).substr(0, scopeAt), ' ');
        const bool isSummary = words.size() == 1 && words[0] == kSummary;
        const std::string key(words.size() == 2 ? words[1] : "");
        if ((isSummary || !key.empty()) &&
            !own.try_emplace(key, OwnComment{comment, std::string(words[0])}).second) {
          copies_.push_back(comment);
        }
      }
      return own;
    });
  }

  std::string signedBody(std::string_view text, std::string_view state,
                         const std::string& key) const {
    return withSignature(text,
                         fmt::format("{}{}{}{}", state, key.empty() ? "" : " ", key, scopeSuffix_));
  }

  Reply<> add(const std::string& key, const std::function<Reply<>()>& create) {
    const auto exists = [&] {
      return readOwn().map([&](const OwnComments& own) { return own.contains(key); });
    };
    return createOnce(forge_, create, exists).map([&] { ++posted_.added; });
  }

  Reply<> edit(const Comment& comment, const std::string& body) {
    return forge_.editComment(request_, comment, body).map([&] { ++posted_.edited; });
  }

  /// After anything but the refusal of one request, further comments would fail the same way.
  bool warnUnless(const Reply<>& done) {
    if (!done) {
      posted_.warnings.push_back(done.error().cause);
    }
    return done || done.error().kind == FailureKind::Rejected;
  }

  Reply<> postSummary(const OwnComments& own) {
    const std::string body = signedBody(review_.summary, kSummary, "");
    if (const auto found = own.find(""); found != own.end()) {
      const Comment& comment = found->second.comment;
      return sameBody(comment.body, body) ? Reply<>() : edit(comment, body);
    }
    return review_.clean ? Reply<>() : add("", [&] { return forge_.addComment(request_, body); });
  }

  Reply<> postLineComment(const LineComment& wanted, const OwnComments& own) {
    const auto known = std::ranges::find_if(
        wanted.keys, [&](const std::string& key) { return own.contains(key); });
    const std::string& key = known != wanted.keys.end() ? *known : wanted.keys.front();
    if (known == wanted.keys.end()) {
      const std::string body = signedBody(wanted.text, kOpen, key);
      return add(key, [&] { return forge_.addLineComment(request_, wanted.line, body); });
    }
    const OwnComment& thread = own.at(key);
    if (thread.state == kOpen && firstLineOf(thread.comment.body) == firstLineOf(wanted.text)) {
      return {};
    }
    // The thread may be on another line than the one that a suggestion is for.
    return restate(thread, replaceAll(wanted.text, "\n```suggestion", "\n```text"), kOpen, key);
  }

  Reply<> restate(const OwnComment& thread, std::string_view text, std::string_view state,
                  const std::string& key) {
    return edit(thread.comment, signedBody(text, state, key)).map([&] {
      if (isSettled(state) != isSettled(thread.state)) {
        warnUnless(forge_.setResolved(request_, thread.comment, isSettled(state)));
      }
    });
  }

  void postLineComments(const OwnComments& own) {
    for (const LineComment& wanted : review_.comments) {
      if (!warnUnless(postLineComment(wanted, own))) {
        return;
      }
    }
  }

  std::string_view stateOf(const std::string& key) const {
    if (review_.standing.contains(key)) {
      return kOpen;
    }
    if (review_.silenced.contains(key)) {
      return kSilenced;
    }
    return review_.lessChecked.contains(key.substr(0, key.find('-'))) ? kUnchecked : kFixed;
  }

  Text noteOn(std::string_view state) const {
    if (state == kFixed) {
      return bilingual("✅ **Fixed** as of {}.", "✅ **已修复**（{}）。",
                       report::codeSpan(request_.head.substr(0, 10)));
    }
    if (state == kSilenced) {
      return {"🔕 **Still there,** but waived or already in the target branch.",
              "🔕 **仍然存在**，但已被豁免或目标分支中已有。"};
    }
    if (state == kUnchecked) {
      return {
          "❔ **No longer checked:** a claim was removed, or code became unreadable. See the "
          "summary.",
          "❔ **已无法核对**：有声明被删除，或代码无法读取。请查看汇总评论。"};
    }
    return {"🔁 **It is back.** See the summary.", "🔁 **再次出现**，请查看汇总评论。"};
  }

  /// Those that no wanted comment stands for.
  void updateOtherThreads(OwnComments own) {
    own.erase("");
    for (const LineComment& wanted : review_.comments) {
      for (const std::string& key : wanted.keys) {
        own.erase(key);
      }
    }
    for (const auto& [key, thread] : own) {
      const std::string_view state = stateOf(key);
      if (state == thread.state) {
        continue;
      }
      const std::string text = fmt::format("{}\n\n{}", keptHeadline(thread.comment.body),
                                           noteOn(state).in(review_.language));
      if (!warnUnless(restate(thread, text, state, key))) {
        return;
      }
    }
  }

  /// No forge can post a comment only if it is absent, so two runs at once may both post it. Each
  /// looks again afterwards, and both keep the same one.
  void retireCopies() {
    if (posted_.added > 0) {
      const Reply<OwnComments> own = readOwn();
      if (own && own->contains("") && !copies_.empty()) {
        warnUnless(postSummary(*own));
      }
    }
    const Text note = {"Another run posted this at the same time; see its comment.",
                       "另一次运行同时发布了相同内容，请查看该条评论。"};
    for (const Comment& copy : copies_) {
      if (!warnUnless(edit(copy, signedBody(note.in(review_.language), kCopy, "")))) {
        return;
      }
      if (copy.onLine) {
        warnUnless(forge_.setResolved(request_, copy, true));
      }
    }
  }

  Forge& forge_;
  const MergeRequest& request_;
  const Review& review_;
  std::string scopeSuffix_;
  std::string account_;
  std::vector<Comment> copies_;
  Posted posted_;
};

}  // namespace

Reply<Posted> postReview(Forge& forge, const MergeRequest& request, const Review& review) {
  return ReviewPoster(forge, request, review).post();
}

}  // namespace ascdrift::forge
