#pragma once

#include <string>
#include <string_view>

namespace ticksim {

// A file's bytes as text without a BOM, with LF line ends, and in UTF-8 if they were UTF-16.
// Bytes of a legacy encoding pass through: in a comment they do no harm.
std::string decode_text(std::string_view bytes);

}  // namespace ticksim
