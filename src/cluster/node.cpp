#include "cluster/node.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/number.hpp"
#include "cluster/node_kind.hpp"
#include "cluster/shipment.hpp"
#include "cluster/uplink.hpp"
#include "judge/evaluation.hpp"
#include "judge/record_codec.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

void use_granted_cards() {
  // It would take precedence over Ray's choice.
  unsetenv("BENCH_DEVICE_VISIBILITY");
  // Ray lists the cards in the order of a Python set, and CANN takes only an ascending one.
  constexpr const char* name = "ASCEND_RT_VISIBLE_DEVICES";
  const char* listed = std::getenv(name);
  if (listed == nullptr || *listed == '\0') return;
  std::set<int> cards;
  for (const std::string_view card : split(listed, ',')) {
    cards.insert(parse_number(name, trim(card), 0, 1 << 20));
  }
  setenv(name, fmt::to_string(fmt::join(cards, ",")).c_str(), 1);
}

void hide_ray(Settings& settings, const NodeSetup& setup) {
  std::vector<fs::path> hidden = setup.ray_paths;
  // Earlier sessions may hold what a killed judge left behind.
  for (const auto& item : fs::directory_iterator(setup.session_dir.parent_path())) {
    if (item.path().filename().native().starts_with("session_")) hidden.push_back(item);
  }
  hidden.push_back(setup.session_dir);
  // A job's working_dir is on Python's path, which would open it, and may well hold the tasks. An
  // environment that Ray has installed for the job must stay open.
  Installation& installation = settings.installation;
  const auto is_rays = [&](const fs::path& path) {
    return is_within(fs::weakly_canonical(path), setup.session_dir);
  };
  const fs::path environment = installation.python.parent_path().parent_path();
  std::erase_if(installation.import_paths, [&](const fs::path& path) {
    const bool is_needed =
        path == installation.package || (is_rays(environment) && is_within(path, environment));
    return is_rays(path) && !is_needed;
  });
  std::ranges::move(hidden, std::back_inserter(settings.also_private));
}

/// Which cases this node has judged with this key, and so may have the references of. It is kept
/// beside them, so it goes when they do.
class JudgedCases {
 public:
  explicit JudgedCases(const Settings& settings)
      : cache_(settings.cache_dir, static_cast<uint64_t>(settings.cache_size_gb * 1e9)) {}

  const std::set<std::string>& load(const RunRecord& run) {
    key_ = Digest().add("judged cases").add(run.bench).add(run.key_fingerprint);
    if (const std::optional<Json> known = cache_.load(*key_)) known->get_to(ids_);
    return ids_;
  }

  void add(const std::string& id) { ids_.insert(id); }

  void store() {
    // About what a reference saves.
    if (key_) cache_.store(*key_, ids_, 0.1 * static_cast<double>(ids_.size()));
  }

 private:
  Cache cache_;
  std::optional<Digest> key_;
  std::set<std::string> ids_;
};

/// The evaluation's view of the driver.
class RemoteDriver final : public Progress, public Dispatcher {
 public:
  RemoteDriver(Uplink& uplink, const Delivery& delivery, const Settings& settings,
               const LoadedPlugins& plugins)
      : uplink_(uplink),
        delivery_(delivery),
        settings_(settings),
        plugins_(plugins),
        judged_(settings) {}

  void note(std::string_view text) override {
    std::string line(text);
    delivery_.restore_paths(line);
    uplink_.tell({{"type", "note"}, {"text", line}});
  }

  void began(const RunRecord& run, const Json& identity) override {
    Json kind = kind_of_node(run, identity, settings_.installation);
    // Installed plugins are not shipped, so they may differ.
    kind["plugins"] = plugins_.digest;
    uplink_.tell({{"type", "began"}, {"identity", identity}, {"kind", kind}}, encode(run));
  }

  void planned(size_t /*cases*/) override {}

  void planned(const RunRecord& run, const std::vector<std::string>& longest_first) override {
    send_log();
    uplink_.tell({{"type", "planned"}, {"order", longest_first}, {"cached", judged_.load(run)}},
                 encode(run));
  }

  std::optional<std::string> next(bool may_wait) override {
    const std::optional<LinkMessage> answer = uplink_.ask({{"type", "next"}, {"waits", may_wait}});
    if (!answer || answer->head.at("id").is_null()) return std::nullopt;
    return answer->head.at("id").get<std::string>();
  }

  void finished(const CaseRecord& record) override {
    CaseRecord copy = record;
    restore_paths(copy);
    // The CPU's one station asks for its next case at once, which saves a call through Ray.
    if (settings_.device == "cpu") {
      uplink_.enclose({{"type", "finished"}}, encode_record(copy));
    } else {
      uplink_.tell({{"type", "finished"}}, encode_record(copy));
    }
    const std::lock_guard lock(judged_mutex_);
    if (!record.outputs.empty()) judged_.add(record.id);
  }

  /// Gives the last message.
  PackedMessage end(const RunRecord& run) {
    judged_.store();
    if (!run.built) send_log();
    return PackedMessage({{"type", "ended"}}, encode(run));
  }

 private:
  void send_log() {
    const fs::path log = settings_.source_dir / "_compile.log";
    if (!settings_.source_dir.empty() && fs::exists(log)) {
      uplink_.tell({{"type", "log"}}, read_file(log));
    }
  }

  void restore_paths(CaseRecord& record) const {
    if (record.failure) delivery_.restore_paths(record.failure->message);
    if (record.timing_failure) delivery_.restore_paths(record.timing_failure->message);
    for (std::string& warning : record.warnings) delivery_.restore_paths(warning);
  }

  std::string encode(RunRecord run) const {
    delivery_.restore_paths(run.submission);
    for (std::string& warning : run.warnings) delivery_.restore_paths(warning);
    for (OperatorRecord& result : run.operators) {
      delivery_.restore_paths(result.task_error);
      delivery_.restore_paths(result.compilation_error);
      for (CaseRecord& record : result.cases) restore_paths(record);
    }
    return encode_run(run);
  }

  Uplink& uplink_;
  const Delivery& delivery_;
  const Settings& settings_;
  const LoadedPlugins& plugins_;
  std::mutex judged_mutex_;
  JudgedCases judged_;
};

/// Gives the last message.
PackedMessage run_job(NodeLink& link, const NodeSetup& setup) {
  TemporaryDirectory::sweep(setup.session_dir);
  const TemporaryDirectory directory(setup.session_dir);
  const Delivery delivery(link, directory.path());
  const auto failed = [&](const std::exception& error, bool is_input) {
    std::string cause = error.what();
    delivery.restore_paths(cause);
    return PackedMessage({{"type", "failed"}, {"cause", cause}, {"is_input", is_input}});
  };
  try {
    use_granted_cards();
    fs::current_path(delivery.working_directory());
    setup.load_plugins(delivery.plugins());
    const Registries& registries = setup.registries;
    Settings settings = delivery.settings(setup.installation, registries);
    hide_ray(settings, setup);
    const InterruptScope interrupts;
    Uplink uplink(link);
    settings.share = [&](const Digest& key, const MakeEntry& make) {
      return uplink.share(key, make);
    };
    RemoteDriver driver(uplink, delivery, settings, registries.plugins);
    return driver.end(evaluate(settings, registries, driver, &driver).run);
  } catch (const InputError& error) {
    return failed(error, true);
  } catch (const std::exception& error) {
    return failed(error, false);
  }
}

}  // namespace

void serve_driver(Descriptor socket, NodeSetup setup) {
  setup.session_dir = fs::canonical(setup.session_dir);
  NodeLink link(std::move(socket));
  link.send(PackedMessage(Json{{"type", "hello"}, {"version", link_version}}));
  link.flush();
  link.send(run_job(link, setup));
  link.flush();
}

}  // namespace kb
