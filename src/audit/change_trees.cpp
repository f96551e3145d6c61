#include "audit/change_trees.h"

#include <future>

#include "ascdrift/project/git.h"
#include "ascdrift/support/paths.h"
#include "ascdrift/support/strings.h"

namespace ascdrift::audit {
namespace {

using project::FileKind;
using project::Operator;

/// A design that the repository holds is, for the base, what it was there.
Workspace withDesignsAsTheyWere(const Workspace& base, const project::FileSource& now) {
  std::vector<design::DocumentFile> designs = base.options().designs;
  for (design::DocumentFile& design : designs) {
    if (now.kind(design.path) == FileKind::File) {
      design.bytes = base.files().bytes(design.path).value_or("");
    }
  }
  return base.withDesigns(std::move(designs));
}

}  // namespace

Result<ChangeTrees> openChange(const Request& request) {
  const auto git = project::Git::open(request.options.root);
  const auto base = git.and_then([&](const auto& opened) {
    return opened.mergeBase(request.since, request.revision.empty() ? "HEAD" : request.revision);
  });
  if (!base) {
    return fail(base.error());
  }
  // In a large repository git takes as long to find the changes as we do to find the operators.
  auto listing = std::async(std::launch::async, [&] {
    return request.changedFiles ? *request.changedFiles
                                : git->changedSince(*base, request.revision);
  });
  // The change's settings must be readable even where they do not govern yet.
  const auto own = Workspace::open(request.options, request.revision);
  const auto before = own.and_then([&](const Workspace& change) {
    return Workspace::open(request.options, *base, request.trustChange ? &change : nullptr);
  });
  const auto now = before.and_then([&](const Workspace& old) { return own->governedBy(old); });
  if (!now) {
    return fail(now.error());
  }
  std::vector<Operator> operators = now->operators(request.paths);
  auto changed = listing.get();
  if (!changed) {
    return fail(changed.error());
  }
  // Git also lists files whose time stamp alone differs from its index.
  std::erase_if(*changed, [&](const std::string& path) {
    const auto bytes = now->files().bytes(path);
    const auto old = before->files().bytes(path);
    return bytes && old && *bytes == *old;
  });
  return ChangeTrees{*base, withDesignsAsTheyWere(*before, now->files()), *now,
                     std::move(operators), std::move(*changed)};
}

std::vector<Operator> operatorsAtBase(const ChangeTrees& trees,
                                      const std::vector<Operator>& touched) {
  std::vector<std::string> paths;
  paths.reserve(touched.size());
  for (const Operator& op : touched) {
    paths.push_back(op.path);
  }
  for (const std::string& path : trees.changed) {
    std::string gone;
    for (std::string above = path; trees.now.files().filesUnder(above).empty() && above != "." &&
                                   trees.now.files().kind(above) != FileKind::File;
         above = paths::parent(above)) {
      gone = above;
    }
    if (trees.before.files().kind(gone) == FileKind::Folder && !gone.empty()) {
      paths.push_back(gone);
    }
  }
  sortUnique(paths);
  return trees.before.operators(paths);
}

}  // namespace ascdrift::audit
