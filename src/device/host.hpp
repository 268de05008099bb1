#pragma once

// What Linux says about the machine. `root` is the directory that holds proc/ and sys/.

#include <string>
#include <vector>

#include "base/files.hpp"

namespace kb {

/// The numbers of the CPUs that this thread may run on.
std::vector<int> usable_cpus();

std::string cpu_model(const fs::path& root);

bool is_virtual_machine(const fs::path& root);

/// The bytes of each level of data cache that `cpus` reach between them, from the first level on.
std::vector<size_t> cache_capacities(const fs::path& root, const std::vector<int>& cpus);

size_t available_memory(const fs::path& root);

}  // namespace kb
