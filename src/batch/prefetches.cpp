#include "batch/prefetches.hpp"

#include <algorithm>

namespace magnetar::batch {
namespace {

constexpr std::size_t spacing = 6;  // in instructions
constexpr std::size_t most_shares = 8;

bool reaches_instance(const Instruction& instruction) {
  const Op op = instruction.op;
  return instruction.home == Home::field &&
         (op <= Op::multiply || op == Op::load || op == Op::store || op == Op::update);
}

// Where those instructions lie that are never skipped.
std::vector<std::size_t> outermost(const std::vector<Instruction>& body) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < body.size(); i += 1 + (body[i].op == Op::skip ? body[i].other : 0))
    starts.push_back(i);
  return starts;
}

}  // namespace

std::vector<std::uint32_t> sources_to_prefetch(const std::vector<Instruction>& body,
                                               std::size_t source_count) {
  std::vector<std::uint32_t> sources;
  for (const std::size_t i : outermost(body)) {
    if (!reaches_instance(body[i])) continue;
    for (const Field field :
         {body[i].field, body[i].op == Op::update ? body[i].from : body[i].field}) {
      if (field.source < source_count && !std::ranges::contains(sources, field.source))
        sources.push_back(field.source);
    }
  }
  return sources;
}

std::vector<Instruction> with_prefetches(const std::vector<Instruction>& body,
                                         std::size_t source_count) {
  const std::vector<std::uint32_t> sources = sources_to_prefetch(body, source_count);
  if (sources.empty()) return body;
  // What may be skipped has nothing put into it.
  const std::vector<std::size_t> starts = outermost(body);
  const std::size_t shares =
      std::bit_floor(std::clamp(starts.size() / spacing / sources.size(), 1UZ, most_shares));
  const std::size_t count = shares * sources.size();
  std::vector<Instruction> code;
  for (std::size_t i = 0, added = 0; i < starts.size(); ++i) {
    for (; added < count && added * (starts.size() - 1) < i * count; ++added) {
      code.push_back({.op = Op::prefetch,
                      .home = Home::field,
                      .other = static_cast<std::uint32_t>(std::countr_zero(shares)),
                      .field = {sources[added % sources.size()]}});
    }
    const std::size_t end = i + 1 < starts.size() ? starts[i + 1] : body.size();
    code.append_range(std::span(body).subspan(starts[i], end - starts[i]));
  }
  return code;
}

}  // namespace magnetar::batch
