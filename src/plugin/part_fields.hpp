#pragma once

// Benches and scores to and from the values that python/kernel_eval passes.

#include "judge/bench.hpp"

namespace kb {

/// Takes the fields of kernel_eval's BenchConfig. Throws InputError with the cause alone.
BenchConfig bench_from_fields(const Json& fields);
Json bench_fields(const BenchConfig& bench);

CaseFacts facts_from_fields(const Json& fields);
Json facts_fields(const CaseFacts& facts);

OperatorScore score_from_fields(const Json& fields);
Json score_fields(const OperatorScore& score);

std::optional<double> optional_number(const Json& value);

}  // namespace kb
