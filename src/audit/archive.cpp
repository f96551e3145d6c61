#include "audit/archive.h"

#include <bit>

namespace ascdrift::audit {

using expr::Op;

void ArchiveWriter::writeNumber(std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) {
    bytes_.push_back(static_cast<char>(number | 0x80));
  }
  bytes_.push_back(static_cast<char>(number));
}

/// Writes the index of what was written before, counted from 1; or 0, and the value must follow.
template <class Table, class Key>
bool ArchiveWriter::writeReference(const Table& table, const Key& key) {
  const auto known = table.find(key);
  writeNumber(known == table.end() ? 0 : known->second + 1);
  return known != table.end();
}

void ArchiveWriter::write(const std::string& text) {
  if (!writeReference(strings_, text)) {
    writeNumber(text.size());
    bytes_.append(text);
    strings_.emplace(text, strings_.size());
  }
}

void ArchiveWriter::write(const FileName& file) {
  if (const auto known = files_.find(&file.str()); known != files_.end()) {
    writeNumber(known->second + 1);
    return;
  }
  write(file.str());
  files_.emplace(&file.str(), strings_.at(file.str()));
}

void ArchiveWriter::write(double value) { writeNumber(std::bit_cast<std::uint64_t>(value)); }

void ArchiveWriter::write(const expr::Term& term) {
  // The default term, by far the commonest, takes one byte.
  const bool given = !term.isUnknown() || !term.name().empty();
  write(given);
  if (!given || writeReference(terms_, term)) {
    return;
  }
  write(term.op());
  if (term.op() == Op::Integer) {
    write(term.asInteger().value_or(0));
  } else if (term.op() == Op::Real) {
    write(term.asReal().value_or(0));
  } else {
    write(term.name());
    write(term.op() == Op::Symbol ? term.symbolKind() : expr::SymbolKind{});
    write(term.operands().size());
    for (const expr::Term& operand : term.operands()) {
      write(operand);
    }
  }
  terms_.emplace(term, terms_.size());
}

void ArchiveWriter::write(const std::shared_ptr<const graph::Block>& block) {
  if (!writeReference(blocks_, block.get())) {
    write(*block);
    blocks_.emplace(block.get(), blocks_.size());
  }
}

std::uint64_t ArchiveReader::readNumber() {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes_.at(0));
    bytes_.remove_prefix(1);
    number |= static_cast<std::uint64_t>(byte & 0x7FU) << shift;
    if (byte < 0x80) {
      break;
    }
  }
  return number;
}

std::size_t ArchiveReader::readString() {
  if (const std::uint64_t reference = readNumber(); reference != 0) {
    return reference - 1;
  }
  const std::uint64_t size = readNumber();
  strings_.emplace_back(bytes_.substr(0, size));
  bytes_ = bytes_.substr(size);
  return strings_.size() - 1;
}

void ArchiveReader::read(FileName& file) {
  const std::size_t index = readString();
  file = files_.try_emplace(index, strings_.at(index)).first->second;
}

void ArchiveReader::read(double& value) { value = std::bit_cast<double>(readNumber()); }

expr::Term ArchiveReader::readNewTerm() {
  const Op op = next<Op>();
  if (op == Op::Integer) {
    return expr::integer(next<std::int64_t>());
  }
  if (op == Op::Real) {
    return expr::real(next<double>());
  }
  const auto name = next<std::string>();
  const auto kind = next<expr::SymbolKind>();
  auto operands = next<std::vector<expr::Term>>();
  switch (op) {
    case Op::Unknown:
      return expr::unknown(name);
    case Op::Word:
      return expr::word(name);
    case Op::Symbol:
      return expr::symbol(kind, name);
    case Op::Call:
      return expr::call(name, std::move(operands));
    default:
      return expr::apply(op, std::move(operands));
  }
}

void ArchiveReader::read(expr::Term& term) {
  if (!next<bool>()) {
    term = {};
  } else if (const std::uint64_t reference = readNumber(); reference != 0) {
    term = terms_.at(reference - 1);
  } else {
    term = readNewTerm();
    terms_.push_back(term);
  }
}

void ArchiveReader::read(std::shared_ptr<const graph::Block>& block) {
  if (const std::uint64_t reference = readNumber(); reference != 0) {
    block = blocks_.at(reference - 1);
  } else {
    block = std::make_shared<const graph::Block>(next<graph::Block>());
    blocks_.push_back(block);
  }
}

}  // namespace ascdrift::audit
