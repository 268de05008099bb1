#pragma once

// What `list` and `info` share.

#include "cli/command.hpp"
#include "judge/selection.hpp"

namespace kb {

struct ListingOptions {
  Settings settings;
  bool json = false;
  bool cases = false;
};

void add_listing_flags(CLI::App& app, ListingOptions& options);

Selection select_for_listing(const ListingOptions& options, const Context& context);

Json task_listing(const SelectedTask& task);
Json case_listing(const TaskSpec& task, const CaseSpec& spec);

void print_cases(const std::vector<SelectedTask>& tasks);

/// Prints the tasks' warnings and the cause of each malformed task and case, and gives the exit
/// status.
int report_malformed(const Selection& selection);

}  // namespace kb
