// The input is two traces with a zero byte between them, or one trace. Any bytes must be refused
// with a TraceError or compared, and two traces must differ or not whichever comes first.
#include <cstdint>
#include <cstdlib>

#include "sim/trace/diff.hpp"
#include "sim/trace/reader.hpp"

namespace ticksim {
namespace {

bool differ(std::string_view before, std::string_view after) {
    StringSource old_trace(before);
    StringSource new_trace(after);
    return !diff_traces(old_trace, new_trace).lines.empty();
}

void fuzz(std::string_view bytes) {
    const std::size_t cut = bytes.find('\0');
    const std::string_view first = bytes.substr(0, cut);
    const std::string_view second = cut == std::string_view::npos ? first : bytes.substr(cut + 1);
    try {
        if (differ(first, second) != differ(second, first) || differ(first, first)) {
            std::abort();
        }
    } catch (const TraceError& error) {
        if (error.position().line == 0) {
            std::abort();
        }
    }
}

}  // namespace
}  // namespace ticksim

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ticksim::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
