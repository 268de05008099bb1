#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What the kernel tells about other processes. A process can vanish at any moment, so one that is
// gone reads as empty and is never an error.

namespace kb {

std::string read_proc(pid_t pid, std::string_view name);

/// The number after `label` at the start of a line, or zero if there is no such line.
size_t proc_field(std::string_view text, std::string_view label);

std::vector<pid_t> threads_of(pid_t pid);

std::vector<pid_t> children_of(pid_t pid);

/// The walk ends early once it has found more than `enough`.
std::vector<pid_t> descendants_of(pid_t pid, size_t enough = SIZE_MAX);

/// Whether each thread is stopped or dead.
bool is_at_rest(pid_t pid);

/// Where its first thread last ran, or -1.
int last_cpu_of(pid_t pid);

/// Nanoseconds on a CPU, over all threads.
int64_t cpu_time_of(pid_t pid);

bool copy_from_process(pid_t pid, uint64_t address, std::span<std::byte> destination);

bool process_maps_file(pid_t pid, uint64_t address, size_t size, int fd);

/// How many processes the kernel has killed for lack of memory since it booted.
size_t out_of_memory_kills();

}  // namespace kb
