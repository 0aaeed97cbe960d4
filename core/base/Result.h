#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace icr {

enum class ErrorKind {
    /// Or anything else that keeps the work from being done.
    BadInput,
    /// By a stop request.
    Cancelled,
    /// Someone else has changed the file that was to be replaced.
    ChangedOnDisk,
    /// The input can be read in more than one way, and the user must say which.
    OpenQuestion,
};

struct Diagnostic;

struct Error {
    /// In words for the user: the place, the value and the rule it breaks.
    std::string message;
    ErrorKind kind = ErrorKind::BadInput;
    /// The same as data, if it is about variables that a front end may have other words for.
    std::shared_ptr<const Diagnostic> cause;
};

template <class T>
using Result = tl::expected<T, Error>;

template <class... Arguments>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Arguments...> format,
                                         Arguments&&... arguments)
{
    return tl::unexpected(Error{fmt::format(format, std::forward<Arguments>(arguments)...)});
}

/// Passes an error on unchanged.
[[nodiscard]] inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected(std::move(error));
}

/// Passes an error on, with the enclosing place (a file, a row) in front.
[[nodiscard]] inline tl::unexpected<Error> failAt(std::string_view place, const Error& error)
{
    return fail(Error{fmt::format("{}: {}", place, error.message), error.kind});
}

/// Puts a place, such as a file or a flag, in front of the error, if there is one.
template <class T>
[[nodiscard]] Result<T> atPlace(std::string_view place, Result<T> result)
{
    return result ? std::move(result) : failAt(place, result.error());
}

[[nodiscard]] inline tl::unexpected<Error> failAsCancelled()
{
    return fail(Error{"cancelled", ErrorKind::Cancelled});
}

} // namespace icr

/// Returns from the calling function if the expression's result is an error.
#define ICR_TRY(expression)                                                                        \
    do {                                                                                           \
        if (const auto& triedResult = (expression); !triedResult) {                                \
            return tl::unexpected(triedResult.error());                                            \
        }                                                                                          \
    } while (false)
