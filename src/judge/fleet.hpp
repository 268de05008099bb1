#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "judge/station.hpp"

namespace kb {

/// The device of a run: the CPU as one station, or some for each healthy card of an accelerator.
class Fleet {
 public:
  /// Starts the workers, for no more stations than there are `cases`. Throws InputError if the
  /// device cannot be used.
  Fleet(const Settings& settings, const fs::path& bench_root, const fs::path& site, size_t cases);
  Fleet(const Fleet&) = delete;
  Fleet& operator=(const Fleet&) = delete;
  /// Ends the stations together, since a process takes a while to let go of its memory or its card.
  ~Fleet();

  /// Where the steps before the first case take place.
  Station& first() { return *stations_.front(); }
  Workbench& workbench() { return *first().desk().workbench; }
  const std::vector<std::unique_ptr<Station>>& stations() { return stations_; }

  /// The cards that have a station.
  std::vector<Card*> cards_in_use();
  std::vector<Card*> healthy_cards();
  /// Gives a station to a healthy card that has none, as in a run of few cases. Null if all have.
  Card* add_spare_card();

  /// Fills in the device, the hardware, the environment and warnings about cards.
  void describe(RunRecord& run);
  /// As in "the CPU: AMD EPYC 9755, 2 cores".
  std::string description();
  /// The stem of its metadata file.
  std::string hardware();

  /// Gives the workers the variables that the installed submission needs.
  void set_submission_environment(const std::map<std::string, std::string>& variables);

 private:
  void choose_cards(const Settings& settings);
  void require_card() const;
  /// Learns the chip from the first station. If its card cannot be opened, drops it.
  bool open_first_card();

  fs::path site_;
  std::unique_ptr<Accelerator> accelerator_;
  std::list<Card> cards_;
  std::vector<std::unique_ptr<Station>> stations_;
  Json card_facts_ = Json::object();
  std::vector<std::string> warnings_;
};

}  // namespace kb
