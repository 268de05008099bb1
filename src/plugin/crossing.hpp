#pragma once

// Calls between the core and a plugin. Both are compiled with this file.
//
// The two may have different C++ runtimes: a wheel carries its own, hidden. Strings and containers
// pass between those safely, but exceptions do not. So the callee's side catches each one and
// leaves its message, and the caller's side throws a new one.

#include <exception>
#include <optional>
#include <string>
#include <utility>

#include "judge/bench.hpp"
#include "tensor/convert.hpp"

namespace kb {

/// This thread's message on its way back. The core owns it.
std::optional<std::string>& crossing_exception();

class Crossing {
 public:
  /// Lets no exception out.
  static Crossing callee() { return Crossing(std::nullopt); }
  /// Throws InputError, whose message begins with `label`.
  static Crossing caller(std::string label = {}) { return Crossing(std::move(label)); }

  bool is_caller() const { return label_.has_value(); }

  /// A caller's label goes on to name one part.
  Crossing of(std::string_view kind, std::string_view name) const {
    if (!label_ || label_->empty()) return *this;
    return caller(fmt::format("{}its {} '{}' failed: ", *label_, kind, name));
  }

  template <typename Call>
  auto operator()(const Call& call) const -> decltype(call()) {
    if (label_) {
      auto result = call();
      if (const auto message = std::exchange(crossing_exception(), std::nullopt)) {
        throw InputError("{}{}", *label_, *message);
      }
      return result;
    }
    try {
      return call();
    } catch (const std::exception& error) {
      crossing_exception() = error.what();
    } catch (...) {
      crossing_exception() = "it threw something that is no std::exception";
    }
    return {};
  }

 private:
  explicit Crossing(std::optional<std::string> label) : label_(std::move(label)) {}

  std::optional<std::string> label_;
};

/// Adds to `to` each part of `from` that `known` lacks, with all its calls made through `crossing`.
void add_crossing_parts(const Registries& from, const Registries& known, const Crossing& crossing,
                        Registries& to);

/// The core's functions that a plugin has no copy of.
struct CoreFunctions {
  decltype(&kb::crossing_exception) crossing_exception;
  /// A callee.
  bool (*convert)(DType, const std::byte*, DType, std::byte*, size_t);
  decltype(&kb::baseline_cap_us) baseline_cap_us;
  decltype(&kb::hap) hap;
  decltype(&kb::speedup) speedup;
};

/// A plugin's `kernel_bench_plugin_entry`. It is a callee, as are the parts in both registries.
using PluginEntry = bool(const CoreFunctions& core, const Registries& offered, Registries& added);

}  // namespace kb
