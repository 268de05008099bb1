#pragma once

#include "cluster/ledger.hpp"
#include "cluster/node_pool.hpp"
#include "cluster/shared_entries.hpp"
#include "cluster/shipment.hpp"

namespace kb {

inline constexpr std::string_view no_node_left_warning =
    "no node was left; the same command with --resume runs the rest";

/// Takes the pool's nodes through one evaluation, on one thread.
class Coordinator {
 public:
  /// `source` is the submission's directory, or empty.
  Coordinator(const Settings& settings, fs::path source, const Shipment& shipment, NodePool& pool,
              Progress& progress, PhaseClock& clock);

  /// If no node comes as far as a plan or a failed build, throws what they failed on.
  Evaluated run();

 private:
  enum class Stage {
    /// Ray has yet to start its judge.
    reserved,
    greeted,
    /// Its kind is known. Its messages wait until the run's is chosen.
    offered,
    admitted,
    planned,
    gone,
  };

  struct Member {
    PoolNode& node;
    Stage stage = Stage::reserved;
    /// Its "began".
    LinkMessage offer;
    /// Those that have no answer yet.
    std::vector<Json> requests;
    int cards = 0;
    bool has_judged = false;
    /// Since its judge was started.
    bool has_taken_case = false;
    /// Judges that died without taking one.
    int false_starts = 0;
  };

  void step();
  bool is_over() const;
  bool has_member_at(Stage first, Stage last) const;
  Evaluated conclude();
  RunRecord final_run();
  void count_nodes(RunRecord& run) const;

  // coordinator_admission.cpp: which nodes take part.
  void greet(Member& member, const Json& hello);
  void consider(Member& member, LinkMessage offer);
  bool is_awaited(const Member& member) const;
  void choose_kind();
  void adopt(const Member& member);
  void admit(Member& member);
  void leave_out(Member& member, const std::string& cause);
  void recover(Member& member);
  void dismiss(Member& member, bool died = false);

  void read_messages(Member& member);
  void handle(Member& member, LinkMessage message);
  void take_plan(Member& member, const LinkMessage& message);
  void take_record(Member& member, CaseRecord record);
  void take_warnings(const Member& member, RunRecord& run);
  void take_result(Member& member, RunRecord run);
  void take_failure(Member& member, const std::string& cause, bool is_input);
  void take_log(const std::string& log);
  void answer_requests(Member& member);
  /// Nothing if it must wait.
  std::optional<PackedMessage> answer(Member& member, const Json& request);
  void warn(const std::string& warning);

  const Settings& settings_;
  fs::path source_;
  const Shipment& shipment_;
  NodePool& pool_;
  Progress& progress_;
  PhaseClock& clock_;
  Cache cache_;
  SharedEntries shared_{cache_};
  std::deque<Member> members_;
  Stopwatch since_start_;
  std::optional<Stopwatch> since_first_offer_;
  std::optional<Stopwatch> since_done_;

  // These three are set when the kind is chosen.
  Json kind_;
  std::optional<RunRecord> blank_run_;
  std::optional<Journal> journal_;

  std::optional<Ledger> ledger_;
  std::optional<RunRecord> unbuilt_run_;
  /// Why no node could be used. What an admitted node failed on says most.
  std::exception_ptr error_;
  /// An admitted node has refused the submission, so busy nodes are not waited for.
  bool is_refused_ = false;
  bool has_log_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace kb
