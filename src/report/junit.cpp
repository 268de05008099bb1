// The common subset of what Jenkins, GitLab and GitHub's actions read. A candidate's text never
// goes into <system-out>, where those readers would follow its requests to attach files.

#include <fmt/format.h>

#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/public_view.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr size_t longest_junit_message = 300;
constexpr size_t longest_junit_detail = 4000;

struct JunitTests {
  size_t tests = 0;
  size_t failures = 0;
  size_t errors = 0;
  double seconds = 0;
  std::string xml;

  std::string counts() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}")", tests, failures, errors);
  }
};

struct JunitProblem {
  /// A failure is the candidate's, and an error the task's or the harness's.
  bool is_failure = false;
  std::string type;
  std::string message;
  std::string detail;
};

std::string bounded_xml(std::string_view text, size_t limit) {
  return escape_html(shortened(printable(text), limit));
}

void add_junit_test(JunitTests& suite, std::string_view group, std::string_view name,
                    double seconds, const std::optional<JunitProblem>& problem) {
  ++suite.tests;
  suite.seconds += seconds;
  suite.xml += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.6f}")",
                           escape_html(group), escape_html(name), seconds);
  if (!problem) {
    suite.xml += "/>\n";
    return;
  }
  ++(problem->is_failure ? suite.failures : suite.errors);
  suite.xml +=
      fmt::format(">\n      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n    </testcase>\n",
                  problem->is_failure ? "failure" : "error", escape_html(problem->type),
                  bounded_xml(first_line(problem->message), longest_junit_message),
                  bounded_xml(problem->detail, longest_junit_detail));
}

std::optional<JunitProblem> junit_problem(const CaseView& item, const OperatorView& parent) {
  const bool passed = item.status == CaseStatus::success;
  if (passed && item.timing_error.empty()) return std::nullopt;
  const std::string type = passed ? "time lost" : outcome_text(item);
  const std::string& cause = passed ? item.timing_error : item.error;
  std::string detail = parent.compilation_error.empty() ? cause : parent.compilation_error;
  if (const std::string signature = signature_text(item); !signature.empty()) {
    detail = signature + "\n\n" + detail;
  }
  return JunitProblem{!passed && blames_candidate(item.fault), type, type + ": " + cause, detail};
}

JunitTests junit_tests(const OperatorView& record) {
  JunitTests suite;
  if (!record.task_error.empty()) {
    add_junit_test(suite, record.id, "task", 0,
                   JunitProblem{false, "task", "the task could not be read", record.task_error});
  }
  for (const CaseView& item : record.cases) {
    add_junit_test(suite, record.id, item.id, item.elapsed_us.value_or(0) / 1e6,
                   junit_problem(item, record));
  }
  return suite;
}

}  // namespace

std::string render_junit(Json report) {
  // CI results are read by the submission's author, and often by anyone.
  const ReportView view = view_of(public_view(std::move(report)));
  JunitTests all;
  const auto add_suite = [&](std::string_view name, const JunitTests& suite) {
    all.tests += suite.tests;
    all.failures += suite.failures;
    all.errors += suite.errors;
    all.xml +=
        fmt::format(R"(  <testsuite name="{}" {} skipped="0" time="{:.3f}" timestamp="{}">)",
                    escape_html(name), suite.counts(), suite.seconds, escape_html(view.timestamp));
    all.xml.append("\n").append(suite.xml).append("  </testsuite>\n");
  };
  for (const OperatorView& record : view.operators) add_suite(record.id, junit_tests(record));
  // A run that was interrupted before its first case must not look green.
  if (!view.incomplete_reasons.empty() && all.errors == 0) {
    const std::string& reason = view.incomplete_reasons.front();
    JunitTests suite;
    add_junit_test(suite, "run", "complete", 0, JunitProblem{false, "incomplete", reason, reason});
    add_suite("run", suite);
  }
  all.xml += "</testsuites>\n";
  return fmt::format(
             "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\" {} "
             "time=\"{:.3f}\">\n",
             escape_html(view.eval_code), all.counts(), view.wall_seconds.value_or(0)) +
         std::move(all.xml);
}

}  // namespace kb
