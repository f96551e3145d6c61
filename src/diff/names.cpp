#include "diff/names.h"

#include <algorithm>
#include <map>

#include "ascdrift/support/strings.h"
#include "ascdrift/support/yaml.h"

namespace ascdrift::diff {
namespace {

using Words = std::vector<std::string>;

struct NameVocabulary {
  Words prefixes;
  Words suffixes;
  std::map<std::string, std::string> standardWord;
};

const NameVocabulary& nameVocabulary() {
  static const NameVocabulary vocabulary = [] {
    const YAML::Node root = loadResourceYaml("specs/names.yaml");
    NameVocabulary read{yamlStrings(root["prefixes"]), yamlStrings(root["suffixes"]), {}};
    for (const auto& row : root["synonyms"]) {
      const Words words = yamlStrings(row);
      for (const std::string& word : words) {
        read.standardWord[word] = words.front();
      }
    }
    return read;
  }();
  return vocabulary;
}

bool isCapital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool isSmallLetter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// Bytes beyond ASCII are kept, so that two Chinese names do not both come out empty.
bool isWordByte(char byte) {
  return (isIdentifierChar(byte) && byte != '_') || static_cast<unsigned char>(byte) >= 0x80;
}

Words standardWords(std::string_view name) {
  Words words = wordsOf(name);
  const auto& standard = nameVocabulary().standardWord;
  for (std::string& word : words) {
    if (const auto found = standard.find(word); found != standard.end()) {
      word = found->second;
    }
  }
  return words;
}

/// The words, and all that is left of them as affixes are taken off one by one.
Words stemsOf(const Words& words) {
  const NameVocabulary& vocabulary = nameVocabulary();
  Words stems;
  for (std::size_t begin = 0; begin < std::min<std::size_t>(words.size(), 3); ++begin) {
    for (std::size_t end = words.size(); end > begin && words.size() - end < 4; --end) {
      stems.push_back(join(Words(words.begin() + begin, words.begin() + end), ""));
      if (!contains(vocabulary.suffixes, words[end - 1])) {
        break;
      }
    }
    if (!contains(vocabulary.prefixes, words[begin])) {
      break;
    }
  }
  return stems;
}

bool hasOppositeRoles(const Words& left, const Words& right) {
  const auto only = [](const Words& words, const char* has, const char* lacks) {
    return contains(words, has) && !contains(words, lacks);
  };
  return (only(left, "in", "out") && only(right, "out", "in")) ||
         (only(left, "out", "in") && only(right, "in", "out"));
}

bool matchLoosely(std::string_view left, std::string_view right) {
  const Words leftWords = standardWords(left);
  const Words rightWords = standardWords(right);
  if (hasOppositeRoles(leftWords, rightWords)) {
    return false;
  }
  const Words leftStems = stemsOf(leftWords);
  const Words rightStems = stemsOf(rightWords);
  const auto isWhole = [&](const std::string& stem) {
    return stem == leftStems.front() || stem == rightStems.front();
  };
  // `xLocal` and `yLocal` must not meet in "local", nor `mLen` and `kLen` in "len".
  return std::any_of(leftStems.begin(), leftStems.end(), [&](const std::string& stem) {
    const bool sameStart = leftWords.front() == rightWords.front();
    return contains(rightStems, stem) && (isWhole(stem) || sameStart);
  });
}

/// From 0 to 1: shared words, or letters where a word was misspelt.
double similarity(std::string_view left, std::string_view right) {
  const Words leftWords = standardWords(left);
  const Words rightWords = standardWords(right);
  const std::string leftKey = join(leftWords, "");
  const std::string rightKey = join(rightWords, "");
  const std::size_t longer = std::max(leftKey.size(), rightKey.size());
  constexpr std::size_t kLongestName = 200;
  if (longer == 0 || longer > kLongestName) {
    return 0;
  }
  const auto shared = std::count_if(leftWords.begin(), leftWords.end(),
                                    [&](const auto& word) { return contains(rightWords, word); });
  const double byWords =
      2.0 * static_cast<double>(shared) / static_cast<double>(leftWords.size() + rightWords.size());
  const double byLetters =
      1.0 - static_cast<double>(editDistance(leftKey, rightKey)) / static_cast<double>(longer);
  return std::max(byWords, byLetters);
}

}  // namespace

std::vector<std::string> wordsOf(std::string_view name) {
  Words words;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (!isWordByte(name[at])) {
      continue;
    }
    const bool endsCapitals = at + 1 < name.size() && isSmallLetter(name[at + 1]);
    const bool starts = at == 0 || !isWordByte(name[at - 1]) ||
                        (isCapital(name[at]) && (!isCapital(name[at - 1]) || endsCapitals));
    if (starts) {
      words.emplace_back();
    }
    words.back() += toLower(name.substr(at, 1));
  }
  return words;
}

std::string nameKey(std::string_view name) {
  std::string key;
  std::copy_if(name.begin(), name.end(), std::back_inserter(key), isWordByte);
  return toLower(key);
}

NameMatch matchNames(std::string_view left, std::string_view right) {
  if (left.empty() || right.empty()) {
    return NameMatch::None;
  }
  if (left == right) {
    return NameMatch::Exact;
  }
  if (sameName(left, right)) {
    return NameMatch::Spelling;
  }
  return matchLoosely(left, right) ? NameMatch::Loose : NameMatch::None;
}

bool sameName(std::string_view left, std::string_view right) {
  const std::string key = nameKey(left);
  return !key.empty() && key == nameKey(right);
}

std::optional<std::size_t> findName(std::string_view name,
                                    const std::vector<std::string>& candidates) {
  std::optional<std::size_t> best;
  NameMatch bestMatch = NameMatch::None;
  bool ambiguous = false;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const NameMatch match = matchNames(name, candidates[index]);
    if (match > bestMatch) {
      best = index;
      bestMatch = match;
      ambiguous = false;
    } else if (match == bestMatch && match == NameMatch::Loose) {
      ambiguous = ambiguous || !sameName(candidates[index], candidates[*best]);
    }
  }
  return ambiguous ? std::nullopt : best;
}

std::string likelyNewName(std::string_view name, const std::vector<std::string>& candidates) {
  if (const auto index = findName(name, candidates)) {
    return candidates[*index];
  }
  constexpr double kLeastSimilarity = 0.6;
  std::string best;
  double bestScore = 0;
  bool tied = false;
  for (const std::string& candidate : candidates) {
    const double score = similarity(name, candidate);
    if (score > bestScore) {
      best = candidate;
      bestScore = score;
      tied = false;
    } else if (score == bestScore && !sameName(candidate, best)) {
      tied = true;
    }
  }
  return bestScore >= kLeastSimilarity && !tied ? best : std::string();
}

}  // namespace ascdrift::diff
