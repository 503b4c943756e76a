#pragma once

#include <string>
#include <string_view>
#include <utility>

// How text enters and leaves the library, which opens no file itself. Failures are thrown.
namespace ticksim {

class ByteSink {
public:
    virtual ~ByteSink() = default;
    virtual void write(std::string_view bytes) = 0;
};

class ByteSource {
public:
    virtual ~ByteSource() = default;

    // The next piece, valid until the next call. It is empty only at the end.
    virtual std::string_view read() = 0;
};

struct StringSink final : ByteSink {
    std::string text;

    void write(std::string_view bytes) override { text += bytes; }
};

class StringSource final : public ByteSource {
public:
    explicit StringSource(std::string_view text) : rest_(text) {}

    std::string_view read() override { return std::exchange(rest_, {}); }

private:
    std::string_view rest_;
};

}  // namespace ticksim
