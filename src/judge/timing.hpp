#pragma once

// How calls are sampled, and what is made of the samples. Candidates and baselines share both.

#include <functional>
#include <vector>

#include "judge/record.hpp"
#include "worker/worker.hpp"

namespace kb {

/// Readings of the judge's clock in microseconds, overhead included.
struct Samples {
  std::vector<double> all;
  /// Those of the calls whose outputs were checked.
  std::vector<double> checked;
  /// What the clock added to each control call.
  std::vector<double> controls;
  double overhead_us = 0;

  /// Without the overhead.
  std::vector<double> net() const;
};

/// To follow each sample. Stopping and resuming a process takes from 30 to over 100 us, by what the
/// machine does meanwhile and how long the call was. So a trusted worker makes a call of the same,
/// known length right away, and what the clock adds to that is the overhead.
void add_control(Samples& samples, Worker& trusted);

/// The median of the controls that did not wait for a core, and no more than the quickest call.
double estimate_overhead(const Samples& samples);

/// Runs `round(calls)`, which adds so many samples, until they have settled. The first round has
/// `floor` calls whatever they take; each further one doubles the count, if there is time.
void sample_until_settled(Samples& samples, size_t floor, const std::function<void(size_t)>& round);

/// Whether the calls that were checked took so much longer than the rest that those may have
/// skipped work.
bool checked_calls_were_slow(const Samples& samples);

struct Measured {
  Timing timing;
  bool checked_calls_were_slow = false;
};

/// Reports the median, or the checked calls' time if they were slow. `summed_us`, upstream's figure
/// for a profile, takes the place of the median unless it falls far short of it.
Measured summarise(const Samples& samples, std::optional<double> summed_us = {});

}  // namespace kb
