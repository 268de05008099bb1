#pragma once

// Reads what a worker says. A candidate controls every byte of it, so nothing is assumed.

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "tensor/tensor.hpp"

namespace kb {

class BadReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A tensor in a worker's own memory.
struct RemoteTensor {
  DType dtype = DType::float32;
  Shape shape;
  uint64_t address = 0;
  /// Completes "the output ..." if the bytes at the address are not the tensor's values.
  std::string defect;

  size_t bytes() const { return element_count(shape) * size_of(dtype); }
};

struct CallReply {
  /// In the tagged form of suite/binding.hpp. Each tensor tag is a position in `tensors`.
  Json value;
  std::vector<RemoteTensor> tensors;
};

// All of these throw BadReply.

/// A JSON object of bounded depth and width.
Json parse_reply(std::string_view text);

/// The exception that the worker reports, if any.
std::optional<std::string> error_in(const Json& reply);

/// Empty if the key is absent.
std::vector<std::string> strings_in(const Json& reply, const std::string& key);

CallReply read_call_reply(const Json& reply);

}  // namespace kb
