// Debian has no static build of fmt, so the program in the .tar.gz gets one from fmt's headers.
#include <fmt/format-inl.h>

#include <locale>

// The templates that <fmt/format.h> declares and leaves to a library.
using fmt::detail::locale_ref;
template locale_ref::locale_ref(const std::locale&);
template std::locale locale_ref::get<std::locale>() const;
template char fmt::detail::decimal_point_impl<char>(locale_ref);
template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl<char>(locale_ref);

namespace dragonbox = fmt::detail::dragonbox;
template dragonbox::decimal_fp<float> dragonbox::to_decimal<float>(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal<double>(double) noexcept;
