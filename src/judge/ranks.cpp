#include "judge/ranks.hpp"

namespace kb {

bool is_distributed(const CaseSpec& /*spec*/) { return false; }

void judge_on_ranks(const RankSetup&, const TaskSpec&, const CaseSpec&, const Target&,
                    CaseRecord&) {}

}  // namespace kb
