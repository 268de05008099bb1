#pragma once

#include <string>
#include <string_view>

#include "judge/record.hpp"

namespace kb {

/// As CBOR, which unlike JSON keeps infinite errors and text that is not UTF-8.
std::string encode_record(const CaseRecord& record);

/// Throws Json::exception.
CaseRecord decode_record(std::string_view bytes);

std::string encode_run(const RunRecord& run);
RunRecord decode_run(std::string_view bytes);

}  // namespace kb
