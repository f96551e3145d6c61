#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "ascdrift/forge/forge.h"
#include "ascdrift/forge/patch.h"
#include "ascdrift/project/file_source.h"
#include "ascdrift/result/run.h"

namespace ascdrift::forge {

struct ReviewOptions {
  Kind kind = Kind::GitCode;
  Language language = Language::English;
  bool allLayers = false;
  bool passed = true;
  /// Tells apart jobs that review different folders of one request; empty for the whole of it.
  std::string scope;
  std::function<std::string(const SourceRange&)> urlOf;
  /// The request's head, from which suggestions are made; may be null.
  const project::FileSource* files = nullptr;
};

struct LineComment {
  /// Its finding's, then those of the finding's members: any of them may have the thread.
  std::vector<std::string> keys;
  DiffLine line;
  std::string text;
};

/// All that the bot has to say about a request, whatever it said before.
struct Review {
  Language language = Language::English;
  std::string scope;
  std::string summary;
  bool clean = false;  ///< Not worth a first comment.
  std::vector<LineComment> comments;
  CommitStatus status;
  /// The keys of findings that stand, and of those that stand but do not count.
  std::set<std::string> standing;
  std::set<std::string> silenced;
  /// Operators, as keys start, in which a finding may have vanished because less was checked.
  std::set<std::string> lessChecked;
};

Review composeReview(const result::Run& run, const Patch& patch, const ReviewOptions& options);

/// For a terminal or a job's log.
std::string printReview(const Review& review);

struct Posted {
  int added = 0;
  int edited = 0;
  /// What the forge refused while it took the rest.
  std::vector<Text> warnings;
};

/// Brings the bot's own comments and the status up to date. Fails if the summary could not be.
Reply<Posted> postReview(Forge& forge, const MergeRequest& request, const Review& review);

}  // namespace ascdrift::forge
