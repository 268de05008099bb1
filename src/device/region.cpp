#include "device/region.hpp"

#include <algorithm>

namespace kb {
namespace {

// Each step compares a region with all the parts, so a long loop would take quadratic time.
constexpr size_t max_parts = 2048;

}  // namespace

Region::Region(int64_t offset, std::vector<Axis> axes) : begin_(offset), end_(offset + 1) {
  std::ranges::sort(axes, {}, &Axis::stride);
  for (const Axis& axis : axes) {
    if (axis.extent == 0) bytes_ = 0;
    if (axis.extent <= 1 || axis.stride == 0) continue;
    Axis* inner = axes_.empty() ? nullptr : &axes_.back();
    if (inner && axis.stride % inner->stride == 0 && axis.stride <= inner->stride * inner->extent) {
      inner->extent += (axis.extent - 1) * (axis.stride / inner->stride);
    } else if (axis.stride >= end_ - begin_) {
      axes_.push_back(axis);
    } else {
      continue;
    }
    end_ += (axis.extent - 1) * axis.stride;
  }
  for (const Axis& axis : axes_) bytes_ *= static_cast<double>(axis.extent);
}

int64_t Region::width(int64_t period) const {
  int64_t width = 1;
  for (const Axis& axis : axes_) {
    if (axis.stride % period != 0) width += (axis.extent - 1) * axis.stride;
  }
  return width;
}

bool Region::interleaves(const Region& other, int64_t period) const {
  const int64_t gap = ((other.begin_ - begin_) % period + period) % period;
  return width(period) <= gap && gap + other.width(period) <= period;
}

bool Region::may_overlap(const Region& other) const {
  if (end_ <= other.begin_ || other.end_ <= begin_) return false;
  const auto separates = [&](const Axis& axis) { return interleaves(other, axis.stride); };
  return std::ranges::none_of(axes_, separates) && std::ranges::none_of(other.axes_, separates);
}

double Demand::bytes_near(const std::vector<Part>& parts, const Region& region) {
  double bytes = 0;
  for (const Part& part : parts) {
    if (part.region.may_overlap(region)) bytes += part.bytes;
  }
  return bytes;
}

void Demand::read(const Region& region, double share) {
  const double bytes = share * region.bytes();
  if (reads_.size() == max_parts && bytes <= this->bytes()) return;
  if (bytes <= bytes_near(reads_, region)) return;
  std::erase_if(reads_, [&](const Part& part) { return part.region.may_overlap(region); });
  if (reads_.size() == max_parts) reads_.clear();
  reads_.push_back({region, bytes});
}

void Demand::overwrite(const Region& region, double share) {
  if (share <= 0) return;
  losses_.push_back({region, share * region.bytes()});
  if (losses_.size() > max_parts) *this = {};
}

double Demand::bytes() const {
  double bytes = 0;
  for (const Part& part : reads_) bytes += part.bytes;
  for (const Part& part : losses_) bytes -= part.bytes;
  return std::max(bytes, 0.0);
}

double Demand::share_of(const Region& region, double storage_bytes) const {
  if (region.bytes() == 0) return 0;
  // At worst, the bytes that matter lie outside the region as far as there is room.
  double anywhere = region.bytes() - storage_bytes;
  double exactly_here = 0;
  for (const Part& part : reads_) {
    anywhere += part.bytes;
    if (part.region == region) exactly_here = part.bytes;
  }
  const double bytes = std::max(anywhere, exactly_here) - bytes_near(losses_, region);
  return std::clamp(bytes / region.bytes(), 0.0, 1.0);
}

}  // namespace kb
