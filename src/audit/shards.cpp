#include "audit/shards.h"

#include <algorithm>
#include <tuple>

#include "ascdrift/audit/audit.h"
#include "ascdrift/support/hash.h"

namespace ascdrift::audit {
namespace {

Result<> checkShards(const std::vector<result::Run>& shards,
                     const std::vector<std::string>& names) {
  std::map<std::uint32_t, std::string> fileOf;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const auto& shard = shards[i].shard;
    if (!shard) {
      return fail({"is not the report of a shard; make it with --shard I/N",
                   "不是分片报告，请用 --shard I/N 生成"},
                  names[i]);
    }
    const result::Run& first = shards.front();
    if (shard->count != first.shard->count || shard->selection != first.shard->selection ||
        shards[i].base != first.base || shards[i].only != first.only) {
      return fail(
          bilingual("is a shard of another audit than {}", "与 {} 不属于同一次审计", names.front()),
          names[i]);
    }
    if (const auto [other, added] = fileOf.try_emplace(shard->index, names[i]); !added) {
      return fail(bilingual("is shard {}/{}, and so is {}", "是分片 {}/{}，与 {} 重复",
                            shard->index, shard->count, other->second),
                  names[i]);
    }
  }
  const std::uint32_t count = shards.front().shard->count;
  for (std::uint32_t index = 1; index <= count; ++index) {
    if (!fileOf.contains(index)) {
      return fail(bilingual("shard {}/{} is missing", "缺少分片 {}/{}", index, count));
    }
  }
  return {};
}

template <class T>
void moveAll(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

}  // namespace

void keepShard(std::vector<project::Operator>& operators, result::Shard& shard) {
  // In the order of a hash, cut into equal runs: the shards are even, neighbours of like size are
  // spread, and a new operator moves at most one other across each cut.
  std::vector<std::pair<std::string, std::string>> order;
  std::string all;
  for (const project::Operator& op : operators) {
    order.emplace_back(contentHash(op.path), op.path);
    all.append(op.path).append("\n");
  }
  std::sort(order.begin(), order.end());
  shard.selection = contentHash(all);
  std::erase_if(operators, [&](const project::Operator& op) {
    const auto place =
        std::lower_bound(order.begin(), order.end(), std::pair(contentHash(op.path), op.path));
    return static_cast<std::size_t>(place - order.begin()) * shard.count / order.size() + 1 !=
           shard.index;
  });
}

void putInOrder(result::Run& run) {
  std::sort(run.operators.begin(), run.operators.end(),
            [](const auto& left, const auto& right) { return left.path < right.path; });
  std::stable_sort(run.fixed.begin(), run.fixed.end(), [](const auto& left, const auto& right) {
    return left.operatorPath < right.operatorPath;
  });
  const auto keyOf = [](const result::Notice& notice) {
    return std::tie(notice.operatorPath, notice.kind, notice.place.file, notice.place.line,
                    notice.message);
  };
  std::sort(run.notices.begin(), run.notices.end(),
            [&](const auto& left, const auto& right) { return keyOf(left) < keyOf(right); });
  run.notices.erase(
      std::unique(run.notices.begin(), run.notices.end(),
                  [&](const auto& left, const auto& right) { return keyOf(left) == keyOf(right); }),
      run.notices.end());
}

Result<result::Run> mergeShards(std::vector<result::Run> shards,
                                const std::vector<std::string>& names) {
  if (const Result<> whole = checkShards(shards, names); !whole) {
    return fail(whole.error());
  }
  result::Run merged{.only = shards.front().only, .base = shards.front().base};
  // A shard cannot tell that a waiver for many operators is unused; all of them together can.
  std::map<std::pair<FileName, std::uint32_t>, std::size_t> idleShards;
  for (result::Run& shard : shards) {
    moveAll(shard.operators, merged.operators);
    moveAll(shard.fixed, merged.fixed);
    moveAll(shard.notices, merged.notices);
    for (const result::Notice& idle : shard.shard->idleWaivers) {
      if (++idleShards[{idle.place.file, idle.place.line}] == shards.size()) {
        merged.notices.push_back(idle);
      }
    }
  }
  putInOrder(merged);
  return merged;
}

}  // namespace ascdrift::audit
