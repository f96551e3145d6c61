#pragma once

#include <string>
#include <vector>

#include "ascdrift/project/file_source.h"
#include "ascdrift/project/settings.h"

namespace ascdrift::project {

/// The documents in the usual places of a folder.
std::vector<std::string> usualDocuments(const FileSource& files, const std::string& folder);

/// Those, and the ones that the settings map to the operator, without the excluded ones.
std::vector<std::string> documentsOf(const FileSource& files, const std::string& folder,
                                     const Settings& settings);

}  // namespace ascdrift::project
