# How operators and their documents lie in a repository. Patterns are globs, in lower case.

# Files that are compiled, and files that are included.
units: [.cpp, .cc, .cxx, .asc, .cce]
headers: [.h, .hpp, .hh, .inc, .cuh]

# A file that holds one of these defines a kernel, or assembles one from a library.
kernel_marks: [__global__, CATLASS_GLOBAL, catlass/gemm/kernel/, catlass/conv/kernel/, catlass/gemv/kernel/]

# A folder that has one of these is an operator.
kernel_folders: [op_kernel]
definition_files: ["*_def.cpp"]

# Parts of an operator, never operators themselves.
part_folders: [src, source, include, inc, impl, kernel, kernels, device, host, op_host, op_extension, "arch??", "ascend9*", "ascend3*"]

# Never searched, unless a PATH leads into them.
skipped_folders: [test, tests, ut, st, build, build_out, "cmake-build-*", third_party, 3rdparty, node_modules, __pycache__, _cpack_packages]

# Inside an operator, these hold none of its code.
aside_folders: [example, examples, doc, docs, scripts, tools, framework, op_kernel_aicpu]

# Beside a kernel folder, a kernel in one of these is a copy that is not built.
spare_folders: [backup, backups, bak, old, legacy, archive, deprecated, original, ref, reference]

# Where documents are looked for, beside the operator's own folder.
document_folders: [doc, docs, design, designs, 文档]
documents:
  - "readme*.md"
  - "*design*.md"
  - "*design*.markdown"
  - "*design*.yaml"
  - "*design*.yml"
  - "*设计*.md"
  - "*方案*.md"
  - "spec.md"
  - "*_spec.md"
  - "algorithm*.md"
  - "architecture*.md"
  - "implementation*.md"
  - "aclnn*.md"
# Taken only where the operator has no other document but a README.
fallback_documents: ["plan.md", "*_plan.md"]
# Full of API names, and no design.
not_documents: ["*review*", "*walkthrough*", "*report*", "*changelog*", "*template*", "test*", "*_test*", "*评审*", "*报告*", "*测试*", "*模板*"]
