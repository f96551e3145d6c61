#include "ascdrift/extract/extract.h"

namespace ascdrift::extract {

void warmUp(const Options& /*options*/) {}

graph::KernelGraph extractOperator(const project::Operator& /*op*/,
                                   const project::FileSource& /*files*/,
                                   const Options& /*options*/) {
  return {};
}

}  // namespace ascdrift::extract
