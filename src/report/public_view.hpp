#pragma once

// What a submitter may learn of a report. The checked inputs and the hidden cases repeat from run
// to run, so whatever tells of an expected value or of a hidden case is a secret.

#include <string>
#include <string_view>

#include "base/json.hpp"

namespace kb {

/// A report with the same scores, counts and exit status, which renders as any other does, without:
///
/// - error figures and worst elements. Of wrong values, only their number is told;
/// - all of a hidden case but its outcome. These are sorted by outcome and numbered anew;
/// - the messages of a task or the harness, which may quote a golden or its values;
/// - this machine's directories.
///
/// Takes upstream's reports too. Throws InputError for what is no report.
Json public_view(Json report);

/// The same for one entry of an operator's `cases`. A hidden one is named "hidden".
Json public_case(Json item);

/// Cuts each absolute path down to its file name, or to its part inside the submission.
std::string without_directories(std::string_view text);

}  // namespace kb
