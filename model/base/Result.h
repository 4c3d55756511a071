#pragma once

#include <tl/expected.hpp>

#include <string>
#include <utility>

namespace rafter {

/// What failed, where, and what to try.
struct Error {
    std::string cause;  ///< Lower case, with no full stop: "the file is empty".
    std::string advice; ///< The next step, as whole sentences. May be empty.
    std::string file;   ///< May be empty. The loader fills it in for importers.
    bool cancelled = false;

    /// "file: cause. advice"
    std::string message() const {
        return (file.empty() ? "" : file + ": ") + cause + (advice.empty() ? "" : ". " + advice);
    }
};

template <typename T>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(std::string cause, std::string advice = {},
                                  std::string file = {}) {
    return tl::unexpected(Error{std::move(cause), std::move(advice), std::move(file)});
}

inline tl::unexpected<Error> failCancelled() {
    return tl::unexpected(Error{.cause = "cancelled", .cancelled = true});
}

} // namespace rafter
