#pragma once

// Structured bindings name every member, so one that is added to a record must be added here too.

#include "judge/record.hpp"

#define KB_EQUALITY(Type, ...)                                 \
  inline bool operator==(const Type& one, const Type& other) { \
    const auto tied = [](const Type& value) {                  \
      const auto& [__VA_ARGS__] = value;                       \
      return std::tie(__VA_ARGS__);                            \
    };                                                         \
    return tied(one) == tied(other);                           \
  }

namespace kb {

KB_EQUALITY(Failure, a, b, c)
KB_EQUALITY(WorstElement, a, b, c)
KB_EQUALITY(RegionResult, a, b, c, d)
KB_EQUALITY(Regions, a, b, c)
KB_EQUALITY(OutputResult, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
KB_EQUALITY(OutputRecord, a, b, c, d)
KB_EQUALITY(KernelTime, a, b)
KB_EQUALITY(CardTiming, a, b, c, d, e)
KB_EQUALITY(Timing, a, b, c, d, e, f, g, h, i)
KB_EQUALITY(AnchorRecord, a, b, c, d, e)
KB_EQUALITY(CaseRecord, a, b, c, d, e, f, g, h, i, j, k, l, m, n)

}  // namespace kb
