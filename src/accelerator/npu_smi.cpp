#include "accelerator/npu_smi.hpp"

#include <algorithm>
#include <charconv>

#include "accelerator/driver_tool.hpp"
#include "base/error.hpp"
#include "base/variables.hpp"

namespace kb {
namespace {

using SmiCell = std::vector<std::string_view>;

std::vector<SmiCell> smi_cells(std::string_view line) {
  line = trim(line);
  if (line.size() < 2 || !line.starts_with('|') || !line.ends_with('|')) return {};
  std::vector<SmiCell> cells;
  for (const std::string_view cell : split(line.substr(1, line.size() - 2), '|')) {
    std::erase(cells.emplace_back(split(cell, ' ')), std::string_view());
  }
  return cells;
}

std::optional<int> smi_number(const SmiCell& cell, size_t position) {
  if (position >= cell.size()) return std::nullopt;
  int number = 0;
  const std::string_view word = cell[position];
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  return number;
}

std::string smi_text(const SmiCell& cell, size_t from) {
  return join({cell.begin() + static_cast<ptrdiff_t>(from), cell.end()}, " ");
}

void add_smi_process(SmiTable& table, const std::vector<SmiCell>& cells) {
  for (SmiChip& chip : table.chips) {
    if (chip.card == smi_number(cells[0], 0) && chip.chip == smi_number(cells[0], 1)) {
      chip.processes.push_back(smi_text(cells[1], 0));
    }
  }
}

}  // namespace

SmiTable parse_npu_smi(std::string_view output) {
  SmiTable table;
  bool in_processes = false;
  bool on_second_line = false;
  for (const std::string_view line : split(output, '\n')) {
    const std::vector<SmiCell> cells = smi_cells(line);
    if (cells.empty()) continue;
    const auto label = std::ranges::find(cells[0], "Version:");
    if (cells[0].end() - label > 1) table.driver_version = label[1];
    if (cells.size() < 3) continue;
    in_processes |= smi_text(cells[1], 0).starts_with("Process");
    const std::optional<int> number = smi_number(cells[0], 0);
    if (!number) continue;
    if (in_processes) {
      add_smi_process(table, cells);
    } else if (std::exchange(on_second_line, !on_second_line)) {
      table.chips.back().chip = *number;
    } else {
      table.chips.push_back(
          {.card = *number, .name = smi_text(cells[0], 1), .health = smi_text(cells[1], 0)});
    }
  }
  return table;
}

fs::path find_npu_smi() {
  // The driver's own places are missing from the PATH of many services and ordinary users.
  return find_program("npu-smi",
                      environment_variable("PATH") +
                          ":/usr/local/bin:/usr/local/sbin:/usr/local/Ascend/driver/tools");
}

SmiTable ask_npu_smi() {
  const fs::path program = find_npu_smi();
  if (program.empty()) {
    throw InputError(
        "no NPU: npu-smi is not on the PATH; install Ascend's driver, or in a container, mount "
        "npu-smi and the driver into it");
  }
  const std::string output = ask_driver_tool({program, "info"}, "no NPU");
  SmiTable table = parse_npu_smi(output);
  if (table.chips.empty()) {
    throw InputError("no NPU: `{} info` lists no card{}", program.string(), last_words(output));
  }
  return table;
}

}  // namespace kb
