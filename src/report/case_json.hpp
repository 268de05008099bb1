#pragma once

// One element of a report's `cases`.

#include "judge/record.hpp"
#include "report/totals.hpp"

namespace kb {

CaseStatus status_of(const CaseRecord& record);

CaseFacts facts_of(const CaseRecord& record);

Json case_json(const CaseRecord& record, const OperatorRecord& parent, const RunRecord& run,
               const ScoringScheme& scheme);

/// Local time, as in "2026-03-01T14:05:09".
std::string local_timestamp(std::chrono::system_clock::time_point time);

/// Null for empty text.
Json text_or_null(std::string_view text);

}  // namespace kb
