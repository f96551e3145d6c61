- id: ascdrift
  name: ascdrift
  description: Stops a commit that makes an Ascend C operator and its design disagree
  entry: ascdrift check --since HEAD --trust-change --format concise
  language: system
  pass_filenames: false
  files: '\.(asc|cc|cpp|h|hpp|json|md|txt|ya?ml)$'
