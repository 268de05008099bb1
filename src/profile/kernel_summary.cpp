#include "profile/kernel_summary.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "profile/kernel_table.hpp"

namespace kb {
namespace {

struct KernelTally {
  std::string type;
  std::string core;
  size_t rows = 0;
  int64_t total_ps = 0;
  int64_t least_ps = INT64_MAX;
  int64_t most_ps = 0;

  void add(int64_t ps) {
    ++rows;
    if (__builtin_add_overflow(total_ps, ps, &total_ps)) {
      throw BadProfile("the durations add up to more than a hundred days");
    }
    least_ps = std::min(least_ps, ps);
    most_ps = std::max(most_ps, ps);
  }
};

double ps_to_us(int64_t ps) { return static_cast<double>(ps) / 1e6; }

Json summary_of(const FileTree& tree, const std::vector<fs::path>& files) {
  KernelTally all;
  std::map<std::string, KernelTally, std::less<>> by_name;
  for (const fs::path& file : files) {
    tree.parse(file, [&](std::string_view text) {
      for (KernelTable table(text); table.next();) {
        auto found = by_name.find(table[KernelTable::name]);
        if (found == by_name.end()) {
          const KernelTally first{.type = std::string(table[KernelTable::type]),
                                  .core = std::string(table[KernelTable::core])};
          found = by_name.emplace(table[KernelTable::name], first).first;
        }
        const int64_t ps = table.duration_ps();
        found->second.add(ps);
        all.add(ps);
      }
    });
  }
  std::vector<std::pair<std::string, KernelTally>> sorted(by_name.begin(), by_name.end());
  std::ranges::stable_sort(sorted, std::greater(), [](auto& it) { return it.second.total_ps; });
  Json kernels = Json::array();
  for (const auto& [name, tally] : sorted) {
    kernels.push_back({{"name", name},
                       {"type", tally.type},
                       {"core", tally.core},
                       {"rows", tally.rows},
                       {"total_us", ps_to_us(tally.total_ps)},
                       {"min_us", ps_to_us(tally.least_ps)},
                       {"max_us", ps_to_us(tally.most_ps)}});
  }
  return {
      {"rows", all.rows}, {"total_us", ps_to_us(all.total_ps)}, {"kernels", std::move(kernels)}};
}

}  // namespace

std::vector<fs::path> find_kernel_tables(const FileTree& tree, bool accepts_op_summary) {
  std::vector<fs::path> files = tree.find("kernel_details.csv");
  if (files.empty() && accepts_op_summary) {
    files = tree.find("op_summary_*.csv");
  }
  for (const fs::path& file : files) {
    if (file.parent_path() != files.front().parent_path()) {
      throw BadProfile(fmt::format("there is more than one profile: {} and {}",
                                   files.front().string(), file.string()));
    }
  }
  return files;
}

Json summarise_kernels(const fs::path& path) {
  try {
    // The links in a path that the user typed are theirs.
    const fs::path real = fs::canonical(path);
    if (!fs::is_directory(real)) return summary_of(FileTree(real.parent_path()), {real.filename()});
    const FileTree tree(real);
    const std::vector<fs::path> files = find_kernel_tables(tree, true);
    if (files.empty()) {
      throw InputError(
          "{}: holds no kernel_details.csv or op_summary_*.csv; a profile has none if no kernel "
          "ran, or until it has been analysed",
          path.string());
    }
    return summary_of(tree, files);
  } catch (const BadProfile& error) {
    throw InputError("{}", error.what());
  } catch (const fs::filesystem_error& error) {
    throw InputError("{}: {}", path.string(), error.code().message());
  }
}

}  // namespace kb
