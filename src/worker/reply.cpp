#include "worker/reply.hpp"

#include <bit>
#include <limits>

namespace kb {
namespace {

// Copying and printing JSON recurse, and objects look their keys up one by one.
constexpr size_t deepest_reply = 32;
constexpr size_t most_keys = 256;
// An object copies its members, with all that is in them, each time their number doubles. Nested
// ones around a large value would keep the judge busy for minutes, outside any deadline.
constexpr size_t most_bytes_copied = 128 << 20;

constexpr size_t highest_rank = 64;
constexpr size_t most_tensors = 1 << 16;
constexpr size_t longest_reply_string = 16 << 10;

void expect(bool condition, const char* complaint) {
  if (!condition) throw BadReply(complaint);
}

void check_nesting(std::string_view text) {
  struct Container {
    size_t start = 0;
    size_t keys = 0;
  };
  std::vector<Container> open;
  size_t copied = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (letter == '\\') ++i;
    } else if (letter == '[' || letter == '{') {
      open.push_back({.start = i});
      expect(open.size() <= deepest_reply, "it nests too deeply");
    } else if (letter == ']' || letter == '}') {
      expect(!open.empty(), "it is not JSON");
      open.pop_back();
    } else if (letter == ':') {
      expect(!open.empty(), "it is not JSON");
      auto& [start, keys] = open.back();
      if (std::has_single_bit(keys)) copied += i - start;
      expect(++keys <= most_keys && copied <= most_bytes_copied, "it has too many keys");
    }
  }
}

std::string bounded_string(const Json& value) {
  expect(value.is_string(), "a string is missing");
  return value.get_ref<const std::string&>().substr(0, longest_reply_string);
}

std::string explain_defect(std::string_view defect) {
  if (defect.empty()) return {};
  if (defect == "strided") return "is not contiguous";
  if (defect == "elsewhere") return "is not on the card that its inputs were on (SUB-BEH-004)";
  return "is a subclass or a lazy or sparse tensor; return a plain torch.Tensor (SUB-BEH-007)";
}

RemoteTensor read_tensor(const Json& fields) {
  expect(fields.is_array() && fields.size() == 4 && fields[1].is_array() &&
             fields[1].size() <= highest_rank && fields[2].is_number_unsigned(),
         "a tensor is malformed");
  RemoteTensor tensor{.address = fields[2].get<uint64_t>(),
                      .defect = explain_defect(bounded_string(fields[3]))};
  for (const Json& extent : fields[1]) {
    expect(extent.is_number_unsigned(), "an extent is not a count");
    tensor.shape.push_back(extent.get<int64_t>());
  }
  expect(is_valid(tensor.shape), "a shape is impossible");
  const std::string name = bounded_string(fields[0]);
  if (const auto dtype = parse_dtype(name)) {
    tensor.dtype = *dtype;
  } else if (tensor.defect.empty()) {
    tensor.defect = "has the unsupported dtype " + name.substr(0, 40);
  }
  expect(tensor.address <= std::numeric_limits<uint64_t>::max() - tensor.bytes(),
         "an address is impossible");
  return tensor;
}

void check_tags(const Json& value, size_t tensor_count) {
  if (value.is_array()) {
    for (const Json& item : value) check_tags(item, tensor_count);
  } else if (value.is_object()) {
    expect(value.size() == 1, "a value has no single tag");
    const Json& content = value.front();
    if (value.contains("tensor")) {
      expect(content.is_number_unsigned() && content.get<uint64_t>() < tensor_count,
             "it names a tensor that it does not describe");
    } else if (value.contains("tuple")) {
      expect(content.is_array(), "a tuple is malformed");
      check_tags(content, tensor_count);
    }
  }
}

}  // namespace

Json parse_reply(std::string_view text) {
  check_nesting(text);
  Json reply = Json::parse(text, nullptr, false);
  expect(reply.is_object(), "it is not a JSON object");
  return reply;
}

std::optional<std::string> error_in(const Json& reply) {
  if (!reply.contains("error")) return std::nullopt;
  return bounded_string(reply["error"]);
}

std::vector<std::string> strings_in(const Json& reply, const std::string& key) {
  std::vector<std::string> strings;
  if (!reply.contains(key)) return strings;
  expect(reply[key].is_array() && reply[key].size() <= most_tensors, "a list is malformed");
  for (const Json& item : reply[key]) strings.push_back(bounded_string(item));
  return strings;
}

CallReply read_call_reply(const Json& reply) {
  expect(reply.contains("value") && reply.contains("tensors") && reply["tensors"].is_array() &&
             reply["tensors"].size() <= most_tensors,
         "it holds no result");
  CallReply result{reply["value"]};
  for (const Json& fields : reply["tensors"]) result.tensors.push_back(read_tensor(fields));
  check_tags(result.value, result.tensors.size());
  return result;
}

}  // namespace kb
