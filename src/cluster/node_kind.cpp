#include "cluster/node_kind.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/text.hpp"

namespace kb {
namespace {

/// Without importing it, which would hold up the choice of nodes.
std::string torch_version(const Installation& installation) {
  const std::string text = read_file(installation.torch / "version.py");
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("__version__")) return std::string(split(line, '\'').at(1));
  }
  return {};
}

}  // namespace

Json kind_of_node(const RunRecord& run, const Json& identity, const Installation& installation) {
  Json kind{{"hardware", run.hardware}};
  kind.update(run.environment);
  // A card is timed by its own clock, whatever its host. On the CPU "hardware" names the host.
  for (const char* name : {"cpu", "os", "cards"}) kind.erase(name);
  kind["pytorch"] = torch_version(installation);
  if (run.device == "cpu") {
    // Ray sets it to the cores that it has granted.
    const char* threads = std::getenv("OMP_NUM_THREADS");
    kind["threads"] = threads != nullptr ? threads : "";
  }
  for (const char* name : {"submission", "tasks", "metadata"}) kind[name] = identity.at(name);
  return kind;
}

std::string hardware_of(const Json& kind) { return kind.value("npu", kind.value("hardware", "")); }

std::string kind_difference(const Json& kind, const Json& chosen) {
  Json all = chosen;
  all.update(kind);
  for (const auto& entry : all.items()) {
    const Json its = kind.value(entry.key(), Json());
    const Json ours = chosen.value(entry.key(), Json());
    if (its != ours) {
      return fmt::format("its {} is {}, not {}", entry.key(), to_text(its), to_text(ours));
    }
  }
  return {};
}

std::vector<Json> rank_kinds(const std::vector<KindOffer>& offers) {
  std::map<std::string, KindOffer> totals;
  for (const auto& [kind, capacity] : offers) {
    totals.try_emplace(to_text(kind), KindOffer{kind}).first->second.capacity += capacity;
  }
  std::vector<Json> kinds;
  kinds.reserve(totals.size());
  for (const auto& total : totals) kinds.push_back(total.second.kind);
  std::ranges::stable_sort(kinds, std::greater{},
                           [&](const Json& kind) { return totals.at(to_text(kind)).capacity; });
  return kinds;
}

}  // namespace kb
