#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ascdrift/forge/forge.h"

namespace ascdrift::forge {

/// Ends a text with the line by which the bot knows it again. The line is visible, because not
/// every forge is known to keep an HTML comment.
std::string withSignature(std::string_view text, std::string_view signature);
/// Empty if the last line is no signature. Anyone can paste one: check the author too.
std::string signatureOf(std::string_view body);

/// Forges trim bodies and change their line ends.
bool sameBody(std::string_view left, std::string_view right);

/// The account's name, which the forge must tell.
Reply<std::string> ownName(Forge& forge);

/// Runs `create`. If it is unsure whether that worked, asks `exists` before each further try.
Reply<> createOnce(Forge& forge, const std::function<Reply<>()>& create,
                   const std::function<Reply<bool>()>& exists);

}  // namespace ascdrift::forge
