#pragma once

// Samples are times in microseconds. None of these takes an empty set.

#include <vector>

namespace kb {

/// Interpolates between neighbours; `fraction` is in [0, 1].
double quantile(std::vector<double> samples, double fraction);

double median(const std::vector<double>& samples);

double interquartile_range(const std::vector<double>& samples);

/// Whether more samples would hardly move the median.
bool has_settled(const std::vector<double>& samples);

/// Whether the samples scatter too much for their median to be taken at its word.
bool is_noisy(const std::vector<double>& samples);

}  // namespace kb
