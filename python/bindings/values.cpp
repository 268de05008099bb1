#include <unordered_map>

#include "bindings.hpp"
#include "suite/document.hpp"

namespace kb {
namespace {

// A file's name need not be UTF-8.
constexpr const char* stray_bytes = "surrogateescape";

std::string text_from_python(nb::handle value) {
  if (PyUnicode_Check(value.ptr()) && PyUnicode_IS_ASCII(value.ptr())) {
    return nb::cast<std::string>(value);
  }
  const auto bytes =
      nb::steal<nb::bytes>(PyUnicode_AsEncodedString(value.ptr(), "utf-8", stray_bytes));
  if (!bytes.is_valid()) throw nb::python_error();
  return {bytes.c_str(), bytes.size()};
}

nb::object python_from_text(const std::string& text) {
  return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), stray_bytes));
}

/// A report has the same hundred keys in each of its cases.
using SharedKeys = std::unordered_map<std::string_view, nb::object>;

nb::object python_from(const Json& value, SharedKeys& keys) {
  if (value.is_boolean()) return nb::bool_(value.get<bool>());
  if (value.is_string()) return python_from_text(value.get_ref<const std::string&>());
  if (value.is_number_unsigned()) return nb::int_(value.get<uint64_t>());
  if (value.is_number_integer()) return nb::int_(value.get<int64_t>());
  if (value.is_number()) return nb::float_(value.get<double>());
  if (value.is_array()) {
    nb::list list;
    for (const Json& item : value) list.append(python_from(item, keys));
    return list;
  }
  if (!value.is_object()) return nb::none();
  nb::dict dict;
  for (const auto& [name, item] : value.get_ref<const Json::object_t&>()) {
    nb::object& key = keys[name];
    if (!key.is_valid()) key = python_from_text(name);
    dict[key] = python_from(item, keys);
  }
  return dict;
}

}  // namespace

Json json_from_python(nb::handle value) {
  if (value.is_none()) return nullptr;
  if (nb::isinstance<nb::bool_>(value)) return value.ptr() == Py_True;
  if (nb::isinstance<nb::str>(value)) return text_from_python(value);
  if (nb::isinstance<nb::int_>(value)) {
    if (int64_t number = 0; nb::try_cast(value, number)) return number;
    if (uint64_t number = 0; nb::try_cast(value, number)) return number;
    return nb::cast<double>(value);
  }
  if (nb::isinstance<nb::float_>(value)) return nb::cast<double>(value);
  if (nb::isinstance<nb::dict>(value)) {
    Json object = Json::object();
    object.get_ref<Json::object_t&>().reserve(nb::len(value));
    for (const auto [key, item] : nb::borrow<nb::dict>(value)) {
      append_entry(object, text_from_python(key), json_from_python(item));
    }
    return object;
  }
  if (!nb::isinstance<nb::list>(value) && !nb::isinstance<nb::tuple>(value)) {
    throw InputError("a {} cannot be passed to the judge", nb::inst_name(value).c_str());
  }
  Json array = Json::array();
  for (const nb::handle item : value) array.push_back(json_from_python(item));
  return array;
}

nb::object python_from_json(const Json& value) {
  SharedKeys keys;
  return python_from(value, keys);
}

}  // namespace kb
