#include "tests/support/FuzzTargets.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace {

const icr::test::FuzzTarget& chosenTarget()
{
    const char* name = std::getenv("ICR_FUZZ_TARGET");
    const auto targets = icr::test::fuzzTargets();
    const auto found = std::ranges::find(targets, name ? name : "", &icr::test::FuzzTarget::name);
    if (found == targets.end()) {
        fmt::print(stderr, "ICR_FUZZ_TARGET must name a folder of tests/fuzz/inputs\n");
        std::_Exit(2);
    }
    return *found;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const icr::test::FuzzTarget& target = chosenTarget();
    if (const auto fed = target.feed({reinterpret_cast<const char*>(data), size}); !fed) {
        fmt::print(stderr, "Broken promise: {}\n", fed.error().message);
        std::abort();
    }
    return 0;
}
