#include "tensor/philox.hpp"

#include <gtest/gtest.h>

#include <array>

#include "simd_targets.hpp"

namespace kb {
namespace {

// The known answers that the generator's authors publish for Philox4x32-10.
TEST(Philox, GivesTheKnownAnswers) {
  struct Known {
    uint64_t counter;
    Stream stream;
    uint64_t first_half;
    uint64_t second_half;
  };
  const std::array<Known, 3> answers = {{
      {0, {0, 0}, 0x6627e8d5e169c58d, 0xbc57ac4c9b00dbd8},
      {UINT64_MAX, {UINT64_MAX, UINT64_MAX}, 0x408f276d41c83b0e, 0xa20bc7c66d5451fd},
      {0x85a308d3243f6a88,
       {0x299f31d0a4093822, 0x0370734413198a2e},
       0xd16cfe0994fdcceb,
       0x5001e42024126ea1},
  }};
  for_each_simd_target([&](const char* target) {
    for (const Known& known : answers) {
      const PhiloxPage page = philox_page(known.stream, known.counter / philox_page_blocks);
      const size_t block = known.counter % philox_page_blocks;
      EXPECT_EQ(page[block], known.first_half) << target;
      EXPECT_EQ(page[philox_page_blocks + block], known.second_half) << target;
    }
  });
}

}  // namespace
}  // namespace kb
