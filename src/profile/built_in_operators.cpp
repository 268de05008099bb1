#include "profile/built_in_operators.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "profile/decimal.hpp"
#include "profile/file_tree.hpp"
#include "profile/json_scanner.hpp"

namespace kb {
namespace {

// As PARAMETER_BYTES in worker/guard_rules.py.
constexpr double parameter_tensor_bytes = 4096;

// Behind torch.zeros and its kin, and the clearing that CANN does for a kernel with atomic adds.
constexpr std::array<std::string_view, 8> filling_types{
    "ZerosLike", "OnesLike", "Fill", "FillV2", "Fills", "MemSet", "MemSetV2", "AtomicAddrClean"};

/// From a name such as FLOAT16, DT_BF16 or FLOAT8_E4M3FN.
double element_bytes(std::string_view dtype) {
  dtype.remove_prefix(std::min(dtype.find_first_of("123456789"), dtype.size()));
  if (const auto bits = parse_decimal(dtype.substr(0, dtype.find('_')), 0)) {
    return static_cast<double>(*bits) / 8;
  }
  return 1;
}

/// As in "32,3;4" and "FLOAT;INT64". A kernel that was launched directly reports neither.
bool has_large_tensor(std::string_view shapes, std::string_view dtypes) {
  const std::vector<std::string_view> names = split(dtypes, ';');
  size_t position = 0;
  for (const std::string_view shape : split(shapes, ';')) {
    const std::string_view dtype = position < names.size() ? names[position++] : "";
    double bytes = element_bytes(dtype == "FLOAT" ? "32" : dtype == "DOUBLE" ? "64" : dtype);
    for (const std::string_view size : split(shape, ',')) {
      bytes *= static_cast<double>(parse_decimal(size, 0).value_or(1));
    }
    if (bytes > parameter_tensor_bytes) return true;
  }
  return false;
}

OperatorTypes python_functions_in(const fs::path& site, const OperatorTypes& wanted) {
  constexpr std::string_view keyword = "def ";
  OperatorTypes found;
  const FileTree tree(site);
  for (const fs::path& file : tree.find("*.py")) {
    const std::string text = tree.read(file);
    for (std::string_view line : split(text, '\n')) {
      line = trim(line);
      if (!line.starts_with(keyword)) continue;
      const std::string_view name = trim(line.substr(0, line.find('(')).substr(keyword.size()));
      if (wanted.contains(name)) found.emplace(name);
    }
  }
  return found;
}

}  // namespace

OperatorTypes operator_types_in(const std::vector<fs::path>& directories) {
  OperatorTypes types;
  const JsonVisitor visitor{.end_of_object = [&](std::span<const std::string> keys) {
    if (keys.size() == 1) types.insert(keys.front());
  }};
  for (const fs::path& directory : directories) {
    std::error_code absent;
    if (!fs::is_directory(directory, absent)) continue;
    // CANN's installer makes links of its top directories.
    const FileTree tree(fs::canonical(directory, absent));
    for (const char* pattern : {"*-ops-info*.json", "*aicpu_kernel.json"}) {
      for (const fs::path& file : tree.find(pattern)) {
        tree.parse(file, [&](std::string_view text) { scan_json(text, visitor); });
      }
    }
  }
  return types;
}

BuiltInOperators::BuiltInOperators(OperatorTypes types, const fs::path& site)
    : types_(std::move(types)) {
  for (const std::string_view type : filling_types) types_.erase(std::string(type));
  std::error_code absent;
  if (!fs::is_directory(site, absent)) return;
  for (const std::string& type : operator_types_in({site})) types_.erase(type);
  python_functions_ = python_functions_in(site, types_);
}

bool BuiltInOperators::worked_on_data(const KernelTable& row) const {
  return types_.contains(row[KernelTable::type]) &&
         !python_functions_.contains(row[KernelTable::name]) &&
         (has_large_tensor(row[KernelTable::in_shapes], row[KernelTable::in_dtypes]) ||
          has_large_tensor(row[KernelTable::out_shapes], row[KernelTable::out_dtypes]));
}

}  // namespace kb
