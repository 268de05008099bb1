#include "base/phases.hpp"

#include <algorithm>
#include <utility>

namespace kb {

PhaseClock::Scope::Scope(PhaseClock& clock, std::string_view name) : clock_(clock) {
  if (std::this_thread::get_id() != clock.owner_) return;
  outer_ = clock.current_;
  auto& phases = clock.phases_;
  const auto position =
      static_cast<size_t>(std::ranges::find(phases, name, &Phase::name) - phases.begin());
  if (position == phases.size()) phases.push_back({std::string(name)});
  clock.switch_to(position);
}

PhaseClock::Scope::~Scope() {
  if (outer_) clock_.switch_to(*outer_);
}

std::vector<Phase> PhaseClock::phases() {
  switch_to(current_);
  return phases_;
}

void PhaseClock::switch_to(size_t phase) {
  const double now = watch_.seconds();
  phases_[std::exchange(current_, phase)].seconds += now - std::exchange(charged_, now);
}

}  // namespace kb
